import type { CauseKey } from "./causes/status";
import type { ReleaseCount, ReleaseKey } from "./releases/comparison";
import { type TimeRange, toIso } from "./time";

/** The page of one cause, with its edit and its fix. */
export function causeLink({ environment, service, cause, path }: CauseKey, range?: TimeRange): string {
  const params = new URLSearchParams({
    environment,
    service,
    ...(path && { path }),
    ...(range && { from: toIso(range.from), to: toIso(range.to) }),
  });
  return `/causes/${cause}?${params}`;
}

/** A conversation is addressed by any of its calls, so the link holds when a late event joins two into one. */
export function conversationLink({ id, time }: { id: string; time?: string }): string {
  return `/conversations/timeline?${new URLSearchParams({ call: id, ...(time && { time }) })}`;
}

export function incidentConversationsLink({ id, environment }: { id: string; environment: string }): string {
  return `/conversations?${new URLSearchParams({ environment, incident: id })}`;
}

/** The conversations in one of a release's counts, or in that of one of its causes. */
export function releaseConversationsLink(
  { environment, service, release }: ReleaseKey,
  count: ReleaseCount,
  { cause, path }: Partial<CauseKey> = {},
): string {
  const params = {
    environment,
    service,
    release,
    release_count: count,
    ...(cause && { cause }),
    ...(path && { path }),
  };
  return `/conversations?${new URLSearchParams(params)}`;
}

export function releasesLink({ environment, service }: { environment: string; service: string }): string {
  return `/releases?${new URLSearchParams({ environment, service })}`;
}
