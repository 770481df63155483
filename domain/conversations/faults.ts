/** The calls by which alerts and incidents tell which conversations a fault has reached. */
import type { Counter, Counts } from "../metrics/counters";
import { floorTo, HOUR_MS, MINUTE_MS } from "../time";
import { type ConversationCall, hasPrefixMismatch, isAnswer } from "./call";

/** Every counter that a spike rule can watch. Stored rows hold positions in this list, so only add to its end, up to 39. */
export const FAULTS = [
  "failed_calls",
  "prefix_rejected_calls",
  "prefix_dropped_calls",
  "prefix_allowed_calls",
  "model_mismatch_calls",
  "other_mismatch_calls",
  "prefix_dropped_blocks",
  "model_dropped_blocks",
  "other_dropped_blocks",
  "swallowed_responses",
  "swallowed_confirmed_responses",
  "swallowed_hidden_responses",
  "undetermined_responses",
  "fingerprint_responses",
  "swallowed_replies",
  "empty_responses",
  "signature_error_calls",
  "thinking_modified_error_calls",
  "thinking_missing_error_calls",
  "thinking_other_error_calls",
  "beta_stripped_error_calls",
  "beta_refused_error_calls",
  "thread_error_calls",
  "count_tokens_error_calls",
  "unreported_ignored_calls",
  "unreported_off_calls",
  "unreported_thread_calls",
  "unreported_signed_calls",
  "unreported_refused_calls",
  "rescued_calls",
  "rescue_lost_blocks",
] as const satisfies readonly Counter[];

/** One bit for each of the faults. */
export function faultBits(has: (fault: Counter) => unknown): number {
  return FAULTS.reduce((bits, fault, position) => (has(fault) ? bits + 2 ** position : bits), 0);
}

/** How soon after a failed call an answer counts as its retry. */
export const RETRY_WAIT_MS = MINUTE_MS;
/** A fault that only goes on, such as swallowed text, is noted this often. */
const NOTE_EVERY_MS = 10 * MINUTE_MS;
/** A group is stored anew with each call that joins it. */
const MOST = { callsInGroup: 32, openGroups: 50 };

export interface FaultyCall {
  time: number;
  faults: number;
  /** It was answered, or the conversation was within a minute. */
  answered: boolean;
  /** The service's calls up to this one were all on one release. */
  onFirstRelease: boolean;
}

/** Faulty calls of one hour, with the same labels. */
export interface FaultGroup {
  /** Its first call's place among the conversation's, from 1. */
  number: number;
  hour: number;
  /** When they arrived, if that was late. */
  arrivedAt?: number;
  sourceId: string;
  account: string;
  calls: FaultyCall[];
}

export interface FaultNotes {
  /** The faults noted since `since`, for one source and account. */
  recent?: { since: number; sender: string; counts: Counts };
  /** The latest group, and those whose calls may yet be retried. */
  open: FaultGroup[];
}

function isNews(notes: FaultNotes, { time, sourceId, account, counts }: ConversationCall): boolean {
  const sender = `${sourceId} ${account}`;
  if (notes.recent?.sender !== sender || time - notes.recent.since > NOTE_EVERY_MS) {
    notes.recent = { since: time, sender, counts: {} };
  }
  const noted = notes.recent.counts;
  const fresh = FAULTS.filter((fault) => counts[fault] && !noted[fault]);
  for (const fault of fresh) noted[fault] = 1;
  return fresh.length > 0;
}

const mayBeRetried = (failed: FaultyCall, time: number): boolean =>
  !failed.answered && time - failed.time <= RETRY_WAIT_MS;

function groupFor(notes: FaultNotes, call: ConversationCall, number: number): FaultGroup {
  const { time, arrivedAt, sourceId, account } = call;
  const hour = floorTo(time, HOUR_MS);
  const last = notes.open.at(-1);
  const isAlike =
    last?.hour === hour && last.arrivedAt === arrivedAt && last.sourceId === sourceId && last.account === account;
  if (isAlike && last.calls.length < MOST.callsInGroup) return last;
  const group = { number, hour, arrivedAt, sourceId, account, calls: [] };
  const awaiting = notes.open.filter(({ calls }) => calls.some((failed) => mayBeRetried(failed, time)));
  notes.open = [...awaiting, group].slice(-MOST.openGroups);
  return group;
}

/**
 * Notes every failure and prefix mismatch, and any other fault once in a while, and gives the call's group. An estimated
 * time fires no alert.
 */
export function noteFault(
  notes: FaultNotes,
  call: ConversationCall,
  { number, onFirstRelease, isHelper }: { number: number; onFirstRelease: boolean; isHelper: boolean },
): FaultGroup | undefined {
  const faults = faultBits((fault) => call.counts[fault]);
  if (faults === 0 || call.time_estimated) return undefined;
  if (isAnswer(call) && !hasPrefixMismatch(call) && !isNews(notes, call)) return undefined;
  const group = groupFor(notes, call, number);
  group.calls.push({ time: call.time, faults, answered: isAnswer(call) || isHelper, onFirstRelease });
  return group;
}

/** Marks the failed calls to which an answer at this time is the retry, and gives their groups. */
export function noteAnswer({ open }: FaultNotes, time: number): FaultGroup[] {
  return open.filter(({ calls }) => {
    const retried = calls.filter((failed) => mayBeRetried(failed, time));
    for (const failed of retried) failed.answered = true;
    return retried.length > 0;
  });
}
