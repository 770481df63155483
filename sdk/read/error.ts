import type { ErrorHint, ErrorKind, EventError } from "../event";

// Gateways nest the message in other JSON and lose its backticks, so no pattern relies on quoting.
const KIND_PATTERNS: readonly [ErrorKind, RegExp][] = [
  ["prefix_binding", /bound to a different conversation/],
  ["thread", /thread_fingerprint_mismatch/],
  ["signature", /Invalid \W{0,4}signature\W{0,4} in \W{0,4}thinking\W{0,4} block/],
  ["thinking_modified", /blocks in the latest assistant message cannot be modified/],
  ["thinking_missing", /Expected \W{0,4}thinking\W{0,4} or \W{0,4}redacted_thinking\W{0,4}, but found/],
  ["beta_stripped", /block_binding: Extra inputs are not permitted/],
  [
    "beta_refused",
    /(?:Unexpected value\(s\)|Unsupported beta)[^.]{0,500}thinking-binding-controls-|invalid beta flag/i,
  ],
];

const HINT_PATTERNS: readonly [ErrorHint, RegExp][] = [
  ["system_and_tools_changed", /list both differ from when this block was created/],
  ["system_changed", /prompt differs from the one this block was created with/],
  ["tools_changed", /list differs from the one this block was created with/],
  ["content_changed", /differs from when it was created, first at \W{0,4}(messages\.\d{1,9}(?:\.content\.\d{1,9})?)/],
  ["content_missing", /missing from this request, starting at \W{0,4}(messages\.\d{1,9}(?:\.content\.\d{1,9})?)/],
  ["predecessor_missing", /block that preceded this one when it was created is missing/],
];

/** Reduces an error's text to fixed words. The text itself can echo a prompt, so it is never kept. */
export function classifyError(text: string): EventError {
  const kind = KIND_PATTERNS.find(([, pattern]) => pattern.test(text))?.[0] ?? "other";
  if (kind !== "prefix_binding") return { kind };
  for (const [hint, pattern] of HINT_PATTERNS) {
    const match = pattern.exec(text);
    if (match) return { kind, hint, hint_path: match[1] };
  }
  return { kind };
}
