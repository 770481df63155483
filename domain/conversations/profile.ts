/**
 * A profile is all that the pages ask of a conversation, less its name, account, times and counts. Many conversations
 * share one, so every page is a sum over profiles, and every list is the conversations of some profiles.
 */
import type { Cause } from "../causes/causes";
import type { Filters } from "../metrics/dimensions";
import type { Source } from "./call";
import type { ConversationState, ConversationView } from "./conversation";
import type { Conversation, Share } from "./follow";
import type { ReadinessVerdict } from "./readiness";
import type { ReleasePart } from "./release-part";
import { type ServiceVerdict, verdictOf } from "./service-part";

export interface Profile extends Pick<Source, "environment" | "service"> {
  /** Of its turns. Helper calls alone have none, and so are in no count. */
  sources: Source[];
  state: ConversationState;
  cause: Cause | null;
  views: ConversationView[];
  services: ServiceVerdict[];
  releases: ReleasePart[];
  /** Only where several services made its calls: the views that each one's own turns are in. */
  shares?: {
    service: string;
    views: ConversationView[];
    /** Set where other services answered after its 400s: for each of those 400s, which ones did. */
    endedBy?: string[][];
  }[];
}

/** How many conversations have a profile. */
export interface Counted {
  profile: Profile;
  conversations: number;
}

export function stateOf({ counts, refusals }: Conversation): ConversationState {
  if (refusals.length > 0) return "stuck";
  if (counts.rejected) return "recovered";
  if (counts.breaks || counts.prefix_mismatches) return "broken";
  if (counts.other_dropped_blocks) return "dropped";
  if (counts.stripped_blocks) return "stripped";
  return counts.outlined || counts.reporting ? "intact" : "not_reported";
}

function viewsOf(conversation: Pick<Conversation, "notable" | "refusals">): ConversationView[] {
  const { fault, hidden } = conversation.notable;
  const views = [fault && "broken", conversation.refusals.length > 0 && "stuck", hidden && "silent"] as const;
  return ["all", ...views.filter((view) => typeof view === "string")];
}

/** In one order whatever the order of the calls, so that fewer profiles differ. */
function sorted<Item>(items: Item[]): Item[] {
  return items.length < 2 ? items : items.toSorted((a, b) => (JSON.stringify(a) < JSON.stringify(b) ? -1 : 1));
}

function plainPart(part: ReleasePart): ReleasePart {
  const { environment, service, release, causes, began, continued, diagnosed } = part;
  const { refused, mismatched, spanning, thought, stripping } = part;
  const faults = { causes: sorted(causes), refused, mismatched, spanning, stripping: stripping || undefined };
  return { environment, service, release, began, continued, diagnosed, thought, ...faults };
}

function plainShare(share: Share): NonNullable<Profile["shares"]>[number] {
  const endedBy = share.refusals.flatMap((refusal) => (refusal.endedBy ? [refusal.endedBy] : []));
  const isEnded = endedBy.length > 0 && endedBy.length === share.refusals.length;
  return { service: share.service, views: viewsOf(share), ...(isEnded && { endedBy: sorted(endedBy) }) };
}

export function profileOf(conversation: Conversation): Profile {
  const { first, sources, cause, services, releases, shares } = conversation;
  return {
    environment: first.source.environment,
    service: first.source.service,
    sources: sorted(Object.values(sources)),
    state: stateOf(conversation),
    cause: cause?.cause ?? null,
    views: viewsOf(conversation),
    services: sorted(services.filter(({ calls }) => calls > 0).map(verdictOf)),
    releases: sorted(releases.map(plainPart)),
    ...(shares.length > 1 && { shares: sorted(shares.map(plainShare)) }),
  };
}

const SOURCE_LABELS = ["environment", "service", "release", "route", "model"] as const;

export function isMatch(source: Partial<Source>, filters: Filters): boolean {
  return SOURCE_LABELS.every((label) => !filters[label]?.length || filters[label].includes(source[label] as string));
}

/** Whether one of its turns has these labels. The account and the conversation's own label are not a profile's. */
export function hasTurn({ sources }: Profile, filters: Filters): boolean {
  return sources.some((source) => isMatch(source, filters));
}

/** Each service that has a turn with these labels, and its verdict. `checking` holds each way known to check. */
export function verdictsIn(profile: Profile, filters: Filters, checking: ReadonlySet<string>): ServiceVerdict[] {
  const matching = profile.sources.filter((source) => isMatch(source, filters));
  return profile.services
    .filter(({ environment, service }) =>
      matching.some((of) => of.environment === environment && of.service === service),
    )
    .map((part) => {
      const verdict: ReadinessVerdict | null = part.reliesOn.every((way) => checking.has(way))
        ? part.verdict
        : "cannot_tell";
      return { ...part, verdict };
    });
}

export function sumOf(counted: readonly Counted[], holds: (profile: Profile) => unknown = () => true): number {
  return counted.reduce((sum, { profile, conversations }) => (holds(profile) ? sum + conversations : sum), 0);
}
