/** What a limited reader may know of a conversation that spans services. */
import { allows, type Limit } from "../access/limit";
import type { Profile } from "./profile";

export function spansLimit({ shares }: Profile, within: Limit | undefined): boolean {
  return shares?.some(({ service }) => !allows(within?.services, service)) ?? false;
}

/** The profile as lists and counts may use it. Its state, cause and first service are still the whole's, so a row is made from the calls. */
export function profileWithin(profile: Profile, within: Limit | undefined): Profile {
  if (!spansLimit(profile, within)) return profile;
  const isOwn = ({ service }: { service: string }): boolean => allows(within?.services, service);
  const views = profile.shares?.filter(isOwn).flatMap(({ views: own, endedBy }) => {
    const isAnswered = endedBy?.every((services) => services.some((service) => isOwn({ service })));
    return isAnswered ? own.filter((view) => view !== "stuck") : own;
  });
  return {
    ...profile,
    sources: profile.sources.filter(isOwn),
    views: [...new Set(views)],
    services: profile.services
      .filter(isOwn)
      .map(({ cause, ...part }) => ({ ...part, cause: cause && isOwn(cause) ? cause : undefined })),
  };
}
