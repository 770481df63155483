import { type Block, isToolCall, progressUpdates, type ThinkingMode } from "../calls/progress-updates";
import { isSuccess } from "../calls/status";
import {
  ALLOWED,
  type Counts,
  DROPPED,
  type Entry,
  MODEL_REASON,
  PREFIX_REASON,
  THINKING_ERROR_KINDS,
  UNREPORTED_REASONS,
} from "./counters";

export interface CountableCall {
  status: number;
  errorKind?: string;
  entries?: readonly Entry[];
  /** Absent when the sender did not say. */
  content?: readonly Block[];
  cutOff?: boolean;
  trigger?: string;
  thinking: ThinkingMode;
  reportingBeta?: string;
  outlined: boolean;
  countTokens?: boolean;
  rescue?: string;
  rescueStrippedBlocks?: number;
}

function countEntries(entries: readonly Entry[], counts: Counts): void {
  let allowed = false;
  for (const { type, reason } of entries) {
    const family = reason === PREFIX_REASON ? "prefix" : reason === MODEL_REASON ? "model" : "other";
    if (type === DROPPED) counts[`${family}_dropped_blocks`] = (counts[`${family}_dropped_blocks`] ?? 0) + 1;
    if (family !== "prefix") counts[`${family}_mismatch_calls`] = 1;
    else if (type === ALLOWED) allowed = true;
  }
  if (counts.prefix_dropped_blocks) counts.prefix_dropped_calls = 1;
  else if (allowed) counts.prefix_allowed_calls = 1;
}

const THINKING_TYPES = ["thinking", "redacted_thinking"];

function countContent({ content, thinking, cutOff }: CountableCall, counts: Counts): void {
  if (!content) return;
  counts.content_known_calls = 1;
  if (!cutOff && content.every((block) => THINKING_TYPES.includes(block.type))) counts.empty_responses = 1;
  const thinkingBlocks = content.filter((block) => block.type === "thinking").length;
  if (thinkingBlocks >= 2 && !content.some((block) => block.type === "text")) counts.fingerprint_responses = 1;
  if (!content.some(isToolCall)) return;
  counts.tool_call_responses = 1;

  const candidates = progressUpdates(content, thinking);
  const updates = candidates.filter((update) => update.certainty !== "undetermined");
  if (updates.length === 0) {
    if (candidates.length > 0) counts.undetermined_responses = 1;
    return;
  }
  counts.swallowed_responses = 1;
  if (updates.some((update) => update.certainty === "confirmed")) counts.swallowed_confirmed_responses = 1;
  if (!updates.some((update) => update.hasText)) counts.swallowed_hidden_responses = 1;
}

function countRescue({ rescue, rescueStrippedBlocks = 0 }: CountableCall, counts: Counts): void {
  if (!rescue) return;
  counts.rescued_calls = 1;
  const lost = rescueStrippedBlocks + (counts.prefix_dropped_blocks ?? 0);
  if (lost > 0) counts.rescue_lost_blocks = lost;
}

/** What one attempt adds to each counter. Every count in the product starts here. */
export function countCall(call: CountableCall): Counts {
  const rejected = call.errorKind === "prefix_binding";
  if (call.countTokens || (!rejected && !isSuccess(call.status))) {
    const kind = rejected ? "count_tokens" : THINKING_ERROR_KINDS.find((known) => known === call.errorKind);
    const failure: Counts = { failed_calls: 1, rescue_known_calls: 1 };
    if (kind) failure[`${kind}_error_calls`] = 1;
    if (call.outlined) failure.outlined_failed_calls = 1;
    return failure;
  }

  const counts: Counts = { calls: 1, rescue_known_calls: 1 };
  if (call.outlined) counts.outlined_calls = 1;
  if (call.trigger) counts.trigger_known_calls = 1;
  if (call.trigger === "interjection") counts.interjections = 1;
  if (rejected) return { ...counts, reporting_calls: 1, prefix_rejected_calls: 1 };

  if (call.entries) {
    counts.reporting_calls = 1;
    countEntries(call.entries, counts);
  } else {
    const reason =
      call.reportingBeta === "sent" ? "ignored" : UNREPORTED_REASONS.find((known) => known === call.reportingBeta);
    if (reason) counts[`unreported_${reason}_calls`] = 1;
  }
  countContent(call, counts);
  countRescue(call, counts);
  if (counts.interjections && counts.swallowed_responses) counts.swallowed_replies = 1;
  return counts;
}
