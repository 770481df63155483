/** An error's own kind, but for `count_tokens`: that is a binding 400 given to a request to count tokens. */
export const THINKING_ERROR_KINDS = [
  "signature",
  "thinking_modified",
  "thinking_missing",
  "beta_stripped",
  "beta_refused",
  "thread",
  "thinking_other",
  "count_tokens",
] as const;
export type ThinkingErrorKind = (typeof THINKING_ERROR_KINDS)[number];
export const THINKING_ERROR_COUNTERS = THINKING_ERROR_KINDS.map((kind) => `${kind}_error_calls` as const);

/** Why a call did not report, where its sender knows. `ignored`: the beta was sent, and no array came back. */
export const UNREPORTED_REASONS = ["ignored", "off", "thread", "signed", "refused"] as const;
export type UnreportedReason = (typeof UNREPORTED_REASONS)[number];
export const UNREPORTED_COUNTERS = UNREPORTED_REASONS.map((reason) => `unreported_${reason}_calls` as const);

/** Counters to which one call adds 0 or 1. */
export const FLAG_COUNTERS = [
  "calls",
  "failed_calls",
  "reporting_calls",
  "outlined_calls",
  "outlined_failed_calls",
  "prefix_rejected_calls",
  "prefix_dropped_calls",
  "prefix_allowed_calls",
  "model_mismatch_calls",
  "other_mismatch_calls",
  "tool_call_responses",
  "swallowed_responses",
  "swallowed_confirmed_responses",
  "swallowed_hidden_responses",
  "undetermined_responses",
  "fingerprint_responses",
  ...THINKING_ERROR_COUNTERS,
  ...UNREPORTED_COUNTERS,
  "rescue_known_calls",
  "rescued_calls",
] as const;
export const DROPPED_COUNTERS = ["prefix_dropped_blocks", "model_dropped_blocks", "other_dropped_blocks"] as const;
export const BLOCK_COUNTERS = [...DROPPED_COUNTERS, "rescue_lost_blocks"] as const;

/** Also 0 or 1. They say whether a person got an answer, and calls stored by release 0.1.0 lack them. */
export const REPLY_COUNTERS = [
  "trigger_known_calls",
  "interjections",
  "swallowed_replies",
  "content_known_calls",
  "empty_responses",
] as const;

/** What the API tells only in `input_transformations`. For a call without that array they are unknown, not 0. */
export const REPORTED_COUNTERS = [
  "prefix_dropped_calls",
  "prefix_allowed_calls",
  "model_mismatch_calls",
  "other_mismatch_calls",
  ...DROPPED_COUNTERS,
] as const;

/** Fixed when a call is stored, so they add up across calls and rollups alike. */
export const CALL_COUNTERS = [...FLAG_COUNTERS, ...BLOCK_COUNTERS, ...REPLY_COUNTERS] as const;

/** Sums of `usage`. Unlike the other counters they store 0 as 0, so that null means "not reported". */
export const TOKEN_COUNTERS = [
  "input_tokens",
  "output_tokens",
  "cache_read_input_tokens",
  "cache_creation_input_tokens",
  "cache_creation_5m_input_tokens",
  "cache_creation_1h_input_tokens",
] as const;
export type TokenCounter = (typeof TOKEN_COUNTERS)[number];

export function isTokenCounter(name: string): name is TokenCounter {
  return (TOKEN_COUNTERS as readonly string[]).includes(name);
}

/** The columns that `calls` and every rollup share. */
export const ROLLUP_COUNTERS = [...CALL_COUNTERS, ...TOKEN_COUNTERS] as const;

/** Come from the diagnosis, which a late event can revise, so they never enter a rollup. */
export const FINDING_COUNTERS = ["breaks", "newly_stale_blocks", "stripped_blocks"] as const;
export type FindingCounter = (typeof FINDING_COUNTERS)[number];

export function isFindingCounter(name: string): name is FindingCounter {
  return (FINDING_COUNTERS as readonly string[]).includes(name);
}

export const COUNTERS = [...ROLLUP_COUNTERS, ...FINDING_COUNTERS] as const;
export type Counter = (typeof COUNTERS)[number];

/** A counter that is left out is 0, or unknown if it counts tokens. */
export type Counts = Partial<Record<Counter, number>>;

export const PREFIX_REASON = "prefix_binding_mismatch";
export const MODEL_REASON = "model_binding_mismatch";
export const DROPPED = "thinking_dropped";
export const ALLOWED = "thinking_mismatch_allowed";

export interface Entry {
  type: string;
  path?: string;
  reason?: string;
}

/** The kind of thinking error that a failed attempt was counted under. */
export function thinkingErrorOf(counts: Counts): ThinkingErrorKind | undefined {
  return THINKING_ERROR_KINDS.find((kind) => counts[`${kind}_error_calls`]);
}

/** Adds `counts` into `total`, and returns it. */
export function addCounts(total: Counts, counts: Counts): Counts {
  for (const counter of COUNTERS) {
    const count = counts[counter];
    if (count != null) total[counter] = (total[counter] ?? 0) + count;
  }
  return total;
}
