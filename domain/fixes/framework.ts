import type { Cause } from "../causes/causes";

export const LANGUAGES = ["typescript", "python"] as const;
export type Language = (typeof LANGUAGES)[number];

/** A fix in a framework's own terms. Names from its API are between backticks. */
export interface FrameworkFix {
  causes: readonly Cause[];
  /** The likely culprit among its settings, and what to do instead. */
  text: string;
  /** One whole turn of a conversation. It uses nothing that a platform or model lacks. Absent without a safe way. */
  code?: string;
}

export interface Framework {
  title: string;
  language: Language;
  /** The package that the hooks report, and the version in which the tests run the fixes. */
  name: string;
  version: string;
  fixes: readonly FrameworkFix[];
}

export const SHORTENED: readonly Cause[] = ["rolling_truncation", "tail_kept", "compaction_summary"];
export const CONTEXT_EDITED: readonly Cause[] = ["first_message_rewritten", "history_block_stripped", "block_inserted"];
export const NOT_REPLAYED: readonly Cause[] = [
  "text_rewritten",
  "predecessor_missing",
  "predecessor_reordered",
  "thinking_stripped",
  "signature_changed",
  "turn_rebuilt",
];

export const SUMMARY_PROMPT = '"Summarise our conversation, with every fact needed to go on."';
export const START_FROM_SUMMARY =
  "When the history grows too long, replace all of it with a summary, and keep no turn.";
export const REFUSE_IN_TOOL = "Offer the same tools on every call, and let a tool refuse while it is not allowed.";
export const KEEP_PROMPT = "Store each conversation's prompt once, and send what changes with the newest question.";
