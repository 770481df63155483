import type { CallRecord } from "../calls/record";
import { isSuccess } from "../calls/status";
import type { Cause, Outcome } from "../causes/causes";
import { thinkingErrorOf } from "../metrics/counters";

/** The labels that have few values. */
export type Source = Pick<CallRecord, "environment" | "service" | "release" | "route" | "model">;

/** What the diagnosis read from a call's outline. */
export interface Link {
  /** Equal for calls that continue one another. */
  history: number;
  ref: number;
  /** The `ref` and the time of the call whose answer it replays. */
  parentRef?: number;
  parentTime?: number;
  /** Its request is that call's request and answer with more added, thinking aside. */
  extendsParent?: boolean;
  system: number;
  tools: number;
  /** It continues a thread, and so sends neither `system` nor `tools`. */
  continuesThread?: boolean;
  sentThinking: number;
  /** Thinking blocks that it was the first to send, and those of them whose call was never seen. */
  replayedBlocks: number;
  unknownOriginBlocks: number;
}

/** With an environment and a service, it names a row of Causes. */
export interface CausePlace {
  cause: Cause;
  path: string | null;
}

export interface CallFinding extends CausePlace {
  outcome: Outcome;
  staleBlocks: number;
  strippedBlocks: number;
  /** The block was made under another release of the same service. */
  oneTime: boolean;
}

/** One attempt, with all that its conversation needs to know of it. */
export interface ConversationCall
  extends Pick<
    CallRecord,
    | "id"
    | "account"
    | "conversation"
    | "status"
    | "counts"
    | "content"
    | "trigger"
    | "thinking_type"
    | "thinking_display"
    | "prefix_mismatch_behavior"
    | "duration_ms"
    | "cut_off"
    | "time_estimated"
  > {
  time: number;
  /** Set for a call that arrived late. */
  arrivedAt?: number;
  source: Source;
  sourceId: string;
  /** The reasons of its mismatches, beside the prefix and the model. */
  otherReasons?: string[];
  link?: Link;
  finding?: CallFinding;
}

export interface CallMark {
  id: string;
  time: number;
}

export const markOf = ({ id, time }: CallMark): CallMark => ({ id, time });

export const keyOf = ({ id, time }: CallMark): string => `${time} ${id}`;

export function inCallOrder(a: CallMark, b: CallMark): number {
  return a.time - b.time || Number(a.id > b.id) - Number(a.id < b.id);
}

export const isAnswer = ({ status }: ConversationCall): boolean => isSuccess(status);

/** The one meaning of "refused over its thinking": a binding 400, or any other error about thinking. */
export function isRefused({ counts }: ConversationCall): boolean {
  return Boolean(counts.prefix_rejected_calls || (counts.failed_calls && thinkingErrorOf(counts)));
}

export function hasPrefixMismatch({ counts }: ConversationCall): boolean {
  return Boolean(counts.prefix_rejected_calls || counts.prefix_dropped_calls || counts.prefix_allowed_calls);
}

export function hasThought({ content }: ConversationCall): boolean {
  return content.some(({ type }) => type === "thinking" || type === "redacted_thinking");
}

export const isSameCause = (a: CausePlace, b: CausePlace): boolean => a.cause === b.cause && a.path === b.path;

/** The item that matches, or else a new one, which is added to the list. */
export function findOrAdd<Item>(list: Item[], matches: (item: Item) => boolean, make: () => Item): Item {
  const found = list.find(matches);
  if (found !== undefined) return found;
  const added = make();
  list.push(added);
  return added;
}

export function addOnce<Value>(list: Value[], value: Value): void {
  if (!list.includes(value)) list.push(value);
}
