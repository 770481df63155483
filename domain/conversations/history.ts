import type { OpenRun, SilentRun } from "../calls/silent-runs";
import type { CausePlace, ConversationCall } from "./call";

/** A run has the labels of its last call. */
export type StoredRun = SilentRun & Pick<ConversationCall, "sourceId" | "account">;

/** Calls that continue one another. A conversation has several after a summary, or with sub-agents. */
export interface History {
  /** Null for the calls without an outline. */
  id: number | null;
  /** Null where its first call is not known. */
  beganAt: number | null;
  /** The first break whose stale thinking it may still hold, and the service that made it. */
  stale?: CausePlace & { service: string };
  /** Some thinking has been left out since the last break, so the stale blocks may be gone. */
  isThinned?: boolean;
  /** Once it is long enough to be stored, it is all of its row. */
  run?: (OpenRun & { last?: undefined }) | StoredRun;
}

const REMEMBERED = 30;

/** Brings a turn's history up to date, and gives it. `histories` holds those used last, the latest at its end. */
export function enterHistory(histories: History[], { link, finding, time, source }: ConversationCall): History {
  const id = link?.history ?? null;
  const at = histories.findIndex((history) => history.id === id);
  const [history = { id, beganAt: link?.parentRef === undefined ? time : null }] =
    at < 0 ? [] : histories.splice(at, 1);
  if (histories.push(history) > REMEMBERED) histories.shift();

  if (finding?.staleBlocks) {
    history.stale ??= { service: source.service, cause: finding.cause, path: finding.path };
    history.isThinned = undefined;
  } else if (link?.sentThinking === 0) history.stale = undefined;
  else if (finding?.strippedBlocks) history.isThinned = true;
  return history;
}
