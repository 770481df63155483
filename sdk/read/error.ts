import type { ErrorHint, ErrorKind, EventError } from "../event";

// Gateways nest the message in other JSON and lose its backticks, so no pattern relies on quoting.
const KIND_PATTERNS: readonly [ErrorKind, RegExp][] = [
  ["prefix_binding", /bound to a different conversation/],
  ["thread", /thread_fingerprint_mismatch/],
  ["signature", /Invalid \W{0,4}(?:signature\W{0,4} in \W{0,4}|data\W{0,4} in \W{0,4}redacted_)thinking\W{0,4} block/],
  ["signature", /thinking\.(?:signature|data): Field required/],
  ["thinking_modified", /blocks in the latest assistant message cannot be modified/],
  ["thinking_modified", /thinking\.thinking: Field required|the first block must be \W{0,4}thinking/],
  ["thinking_missing", /Expected \W{0,4}thinking\W{0,4} or \W{0,4}redacted_thinking\W{0,4}, but found/],
  ["beta_stripped", /block_binding(?:\.\w{1,64})?: Extra inputs are not permitted/],
  [
    "beta_refused",
    /(?:Unexpected value\(s\)|Unsupported beta)[^.]{0,500}thinking-binding-controls-|invalid beta flag/i,
  ],
];

const HINT_PATTERNS: readonly [ErrorHint, RegExp][] = [
  ["system_and_tools_changed", /list both (?:differ from when|were rewritten since) /],
  ["system_changed", /system\W{0,4} prompt (?:differs from|was rewritten since) /],
  ["tools_changed", /tools\W{0,4} list (?:differs from|was rewritten since) /],
  [
    "content_changed",
    /(?:differs from when|was rewritten since) (?:it|this block) was created(?:, first at \W{0,4}(messages\.\d{1,9}(?:\.content\.\d{1,9})?))?/,
  ],
  ["content_missing", /missing from this request, starting at \W{0,4}(messages\.\d{1,9}(?:\.content\.\d{1,9})?)/],
  ["predecessor_missing", /block that preceded this one when it was created is missing/],
];

/** A word of its own, so not a part of the name of a model, a beta or a tool. Gateways and Bedrock have their own. */
const NAMES_THINKING =
  /(?<![\w/@-]|\w:)(?:(?:redacted_)?thinking(?:_blocks)?|reasoning[ _]?(?:content|details)|budget_tokens|block_binding)(?![\w-])/i;

/** Where the word stands in an error about something else: a list of all block types, or an echo of the request. */
const IN_PASSING =
  /expected tags:[^.]{0,2000}|["']type\W{2,20}(?:redacted_)?thinking|["']\w{1,32}\\{0,7}["']: ?|thinking (?:about|of|that)\b/gi;

/** The kinds that refuse a thinking block. Their message opens with its place, unless it is about the setting. */
export const REFUSAL_KINDS = ["signature", "thinking_modified", "thinking_missing", "thinking_other"] as const;
const PLACE = /messages\.\d{1,9}(?:\.content\.\d{1,9})?/;

function kindOf(text: string, status: number | undefined): ErrorKind {
  const known = KIND_PATTERNS.find(([, pattern]) => pattern.test(text))?.[0];
  return known ?? (status === 400 && NAMES_THINKING.test(text.replace(IN_PASSING, " ")) ? "thinking_other" : "other");
}

/**
 * Reduces an error's text to fixed words. The text itself can echo a prompt, so it is never kept.
 * A known wording needs no `status`. A new one counts as a thinking error only in a 400.
 */
export function classifyError(text: string, status?: number): EventError {
  const kind = kindOf(text, status);
  if (REFUSAL_KINDS.some((known) => known === kind)) return { kind, hint_path: PLACE.exec(text)?.[0] };
  if (kind !== "prefix_binding") return { kind };
  for (const [hint, pattern] of HINT_PATTERNS) {
    const match = pattern.exec(text);
    if (match) return { kind, hint, hint_path: match[1] };
  }
  return { kind };
}
