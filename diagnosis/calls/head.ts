import { countMarks, MARK } from "../judge/marks";
import { type Call, type CallKey, type CallVerdict, isBefore, type RemovalHint } from "./call";

/** What is known of a lineage without reading its calls. */
export interface Head {
  id: number;
  first: CallKey & { sourceId: string; account: string };
  last: CallKey;
  /** A conversation label that one of its calls has. The calls without one take it. */
  label?: string;
  calls: number;
  /** Distinct thinking blocks that were sent back. */
  replayedBlocks: number;
  /** Those of them that were never compared with the call that made them. */
  unknownOriginBlocks: number;
  staleBlocks: number;
  hintCalls: number;
  latestHint?: CallKey & RemovalHint;
}

/** Adds a verdict to the counts, or with the sign -1 takes it out. */
export function count(head: Head, { marks, hint }: CallVerdict, sign: 1 | -1): void {
  const replayed = countMarks(marks, MARK.replayed);
  head.calls += sign;
  head.replayedBlocks += sign * replayed;
  head.unknownOriginBlocks += sign * (replayed - countMarks(marks, MARK.checked));
  head.staleBlocks += sign * countMarks(marks, MARK.stale);
  if (hint) head.hintCalls += sign;
}

/** The head with one more call, whose labels have been read. It may change the one that it is given. */
export function withCall(head: Head | undefined, call: Call): Head {
  const { id, time, labels, verdict } = call;
  const first = { id, time, sourceId: call.source.id, account: labels?.account ?? "" };
  const counts = { calls: 0, replayedBlocks: 0, unknownOriginBlocks: 0, staleBlocks: 0, hintCalls: 0 };
  const grown: Head = head ?? { id: call.lineage, first, last: { id, time }, ...counts };
  if (isBefore(call, grown.first)) grown.first = first;
  if (isBefore(grown.last, call)) grown.last = { id, time };
  const label = labels?.conversation;
  if (label !== undefined && (grown.label === undefined || label < grown.label)) grown.label = label;
  if (verdict.hint && !(grown.latestHint && isBefore(call, grown.latestHint))) {
    grown.latestHint = { id, time, ...verdict.hint };
  }
  count(grown, verdict, 1);
  return grown;
}
