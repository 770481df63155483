/** The calls by which alerts and incidents tell which conversations a fault has reached. */
import type { Counter, Counts } from "../metrics/counters";
import { MINUTE_MS } from "../time";
import { type ConversationCall, hasPrefixMismatch, isAnswer } from "./call";

/** Every counter that a spike rule can watch. Stored rows hold positions in this list, so only add to its end. */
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
const MOST_AWAITING = 50;

export interface FaultyCall {
  /** Its place among the conversation's calls, from 1. */
  number: number;
  time: number;
  /** When it arrived, if that was late. */
  arrivedAt?: number;
  sourceId: string;
  account: string;
  faults: number;
  /** It was answered, or the conversation was within a minute. */
  answered: boolean;
  /** The service's calls up to this one were all on one release. */
  onFirstRelease: boolean;
}

export interface FaultNotes {
  /** The faults noted since `since`, for one source and account. */
  recent?: { since: number; sender: string; counts: Counts };
  /** The failed calls of the last minute. */
  awaiting: FaultyCall[];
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

/** Gives every failure and prefix mismatch, and any other fault once in a while. An estimated time fires no alert. */
export function noteFault(
  notes: FaultNotes,
  call: ConversationCall,
  place: Pick<FaultyCall, "number" | "onFirstRelease"> & { isHelper: boolean },
): FaultyCall | undefined {
  const { time, arrivedAt, sourceId, account, counts } = call;
  const faults = faultBits((fault) => counts[fault]);
  if (faults === 0 || call.time_estimated) return undefined;
  if (isAnswer(call) && !hasPrefixMismatch(call) && !isNews(notes, call)) return undefined;
  const { number, onFirstRelease, isHelper } = place;
  const answered = isAnswer(call) || isHelper;
  const noted = { number, time, arrivedAt, sourceId, account, faults, answered, onFirstRelease };
  if (!answered && notes.awaiting.push(noted) > MOST_AWAITING) notes.awaiting.shift();
  return noted;
}

/** Gives the failed calls to which an answer at this time is the retry. */
export function noteAnswer(notes: FaultNotes, time: number): FaultyCall[] {
  const retried = notes.awaiting.filter((failed) => time - failed.time <= RETRY_WAIT_MS);
  notes.awaiting = [];
  return retried.map((failed) => ({ ...failed, answered: true }));
}
