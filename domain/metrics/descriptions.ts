import type { ThinkingErrorKind, UnreportedReason } from "./counters";
import type { Metric } from "./definitions";

export interface Description {
  name: string;
  meaning: string;
}

export const BETA = "thinking-binding-controls-2026-08-01";

export const THINKING_ERRORS: Record<ThinkingErrorKind, Description & { remedy: string }> = {
  signature: {
    name: "Signature refused",
    meaning:
      "The API did not accept a thinking block's signature. It may have been changed, or be intact after an edit or on another route.",
    remedy: "Causes says which. Store and replay each thinking block whole, and keep a conversation on one route.",
  },
  thinking_modified: {
    name: "Last turn refused",
    meaning: "The API says that the latest assistant message is not as it returned it.",
    remedy: "Replay the response's content as it came, empty thinking blocks too.",
  },
  thinking_missing: {
    name: "Thinking missing",
    meaning: "The API found no thinking at the start of an open tool turn.",
    remedy: "Keep the turn's thinking blocks when you send its tool results.",
  },
  beta_stripped: {
    name: "Beta stripped",
    meaning: "The request set block_binding, but its beta did not reach the API.",
    remedy: `Send the beta ${BETA}, and let your gateway pass the anthropic-beta header on.`,
  },
  beta_refused: {
    name: "Beta refused",
    meaning: "The endpoint does not accept the reporting beta.",
    remedy: "Stop sending that beta on this route, or use an endpoint that takes it.",
  },
  thread: {
    name: "Thread changed",
    meaning: "A thread was continued with other betas, another model or another thinking setting.",
    remedy: "Keep those as they were when the thread was created, or start a new thread.",
  },
  thinking_other: {
    name: "Other thinking error",
    meaning: "The API refused a thinking block or the thinking setting, in words that fit no other kind.",
    remedy: "Causes says what was found. The message itself is in your own logs, under the request id.",
  },
  count_tokens: {
    name: "Token count rejected",
    meaning: "A request to count tokens got the 400 for a changed history, as a call with that history would.",
    remedy: "Causes names the edit. An application that counts before it calls is stuck here.",
  },
};

export const REPORTING_REMEDY = `A report needs the beta ${BETA} in the request. If you send it, check that no gateway strips it, and that your events carry the response's input_transformations.`;

export const UNREPORTED: Record<UnreportedReason, Description & { remedy: string }> = {
  ignored: {
    name: "Beta sent, no report",
    meaning: "The reporting beta was sent, and no input_transformations came back.",
    remedy: "Let your gateway pass on the anthropic-beta header and the response's input_transformations.",
  },
  off: {
    name: "Beta turned off",
    meaning: "The hook was told not to add the reporting beta.",
    remedy: `Let the hook add it, or send ${BETA} yourself.`,
  },
  thread: {
    name: "Betas that must not change",
    meaning: "A thread, a resumption and a fallback credit fix their betas at the start, so the hook never adds one.",
    remedy: `Add ${BETA} to betas yourself, for new threads only, or from the first request that can earn a token.`,
  },
  signed: {
    name: "Signed without the beta",
    meaning: "The request was already signed when the hook saw it, so it could not be changed.",
    remedy: `Add ${BETA} to the request yourself, or use the hook as middleware, which runs before signing.`,
  },
  refused: {
    name: "Endpoint refuses the beta",
    meaning: "The endpoint refused the reporting beta, so the hook sends calls without it.",
    remedy: "Use an endpoint that takes the beta. Causes are still found without it.",
  },
};

/** Each metric in a reader's words. */
export const DESCRIPTIONS: Record<Metric, Description> = {
  calls: { name: "Calls", meaning: "Attempts that were answered: a 2xx status, or the 400 for a changed history." },
  failed_calls: { name: "Failed calls", meaning: "Every other attempt. These count in no rate." },
  prefix_mismatch_rate: {
    name: "Prefix mismatch rate",
    meaning:
      "The share of calls that replayed thinking after the history before it had changed: a bug in the application.",
  },
  prefix_mismatch_calls: {
    name: "Prefix mismatches",
    meaning: "Calls with a prefix_binding_mismatch, whether the API rejected, dropped or allowed it.",
  },
  prefix_rejected_calls: { name: "Rejected calls", meaning: "The history had changed, and the API answered 400." },
  prefix_dropped_calls: {
    name: "Calls with a prefix drop",
    meaning: "The history had changed, and the model answered without that thinking.",
  },
  prefix_allowed_calls: {
    name: "Allowed mismatches",
    meaning: "The history had changed, and the model saw the thinking anyway. Newer models answer 400.",
  },
  model_mismatch_rate: {
    name: "Model mismatch rate",
    meaning: "The share of calls that went to a model that may not read another model's thinking: routing, not a bug.",
  },
  model_mismatch_calls: { name: "Model mismatches", meaning: "Calls with a model_binding_mismatch." },
  other_mismatch_calls: {
    name: "Other mismatches",
    meaning: "Calls with any other reason, such as thinking made under another organisation or end user.",
  },
  dropped_blocks: {
    name: "Dropped blocks",
    meaning: "Thinking blocks that the model did not see. A block counts again on every call that replays it.",
  },
  prefix_dropped_blocks: { name: "Blocks dropped for prefix", meaning: "Dropped because the history had changed." },
  model_dropped_blocks: { name: "Blocks dropped for model", meaning: "Dropped because another model made them." },
  other_dropped_blocks: { name: "Blocks dropped for other reasons", meaning: "Dropped for any other reason." },
  breaks: {
    name: "Breaks",
    meaning:
      "Calls that were the first to carry some stale block. Each edit counts once, however often it is replayed.",
  },
  newly_stale_blocks: { name: "Newly stale blocks", meaning: "Thinking blocks found stale for the first time." },
  stripped_blocks: {
    name: "Blocks left out",
    meaning: "Thinking that the client left out of a replayed turn. The API accepts this loss and does not report it.",
  },
  rescued_calls: {
    name: "Rescued calls",
    meaning: "Calls that were answered after the hook mended their thinking. The fault is still there.",
  },
  rescue_lost_blocks: {
    name: "Blocks lost in rescues",
    meaning: "Thinking blocks that rescued calls went without. A block counts again on every call that replays it.",
  },
  swallowed_hidden_rate: {
    name: "Hidden text rate",
    meaning:
      "The share of tool-call responses whose note between tool calls came back as empty thinking: the user saw nothing.",
  },
  swallowed_rate: {
    name: "Swallowed text rate",
    meaning:
      "The share of tool-call responses whose note between tool calls came back as thinking, empty or summarised.",
  },
  swallowed_responses: {
    name: "Swallowed responses",
    meaning: "Responses with a confirmed or probable progress update.",
  },
  swallowed_hidden_responses: { name: "Hidden responses", meaning: "Swallowed responses in which no update has text." },
  swallowed_confirmed_responses: {
    name: "Confirmed swallowed responses",
    meaning: "Responses whose thinking setting proves that a block is a progress update.",
  },
  undetermined_responses: {
    name: "Undetermined responses",
    meaning:
      "A lone thinking block stands before a tool call, and its display setting cannot tell reasoning from an update.",
  },
  fingerprint_responses: {
    name: "Published fingerprint",
    meaning:
      "Responses with two or more thinking blocks and no text. It misses lone updates, and misfires on server tools.",
  },
  swallowed_reply_rate: {
    name: "Swallowed reply rate",
    meaning: "The share of messages sent in mid-task whose reply was swallowed.",
  },
  swallowed_replies: {
    name: "Swallowed replies",
    meaning: "A person spoke in mid-task, and the reply came back as a progress update in place of text.",
  },
  interjections: { name: "Interjections", meaning: "Calls that answer a person who spoke in mid-task." },
  empty_responses: {
    name: "Empty responses",
    meaning: "Complete answers that hold nothing, or nothing but thinking.",
  },
  tool_call_responses: { name: "Tool-call responses", meaning: "Calls whose response calls a tool." },
  coverage: {
    name: "Coverage",
    meaning:
      "The share of calls on which the API said whether thinking was lost. Below 100%, mismatch figures are lower bounds.",
  },
  reporting_calls: { name: "Reporting calls", meaning: "Calls on which the API said whether thinking was lost." },
  outlined_calls: { name: "Outlined calls", meaning: "Calls with a history outline, which finding breaks needs." },
  outlined_failed_calls: { name: "Outlined failures", meaning: "Failed attempts with a history outline." },
  trigger_known_calls: { name: "Calls with a trigger", meaning: "Calls whose sender said what they answer." },
  content_known_calls: { name: "Calls with a shape", meaning: "Answers whose sender listed their blocks." },
  rescue_known_calls: { name: "Attempts since 0.3.0", meaning: "Attempts stored since rescues are counted." },
  thinking_error_calls: {
    name: "Other thinking errors",
    meaning: "Failed calls and token counts that the API refused over their thinking. They count in no rate.",
  },
  signature_error_calls: THINKING_ERRORS.signature,
  thinking_modified_error_calls: THINKING_ERRORS.thinking_modified,
  thinking_missing_error_calls: THINKING_ERRORS.thinking_missing,
  beta_stripped_error_calls: THINKING_ERRORS.beta_stripped,
  beta_refused_error_calls: THINKING_ERRORS.beta_refused,
  thread_error_calls: THINKING_ERRORS.thread,
  thinking_other_error_calls: THINKING_ERRORS.thinking_other,
  count_tokens_error_calls: THINKING_ERRORS.count_tokens,
  unreported_ignored_calls: UNREPORTED.ignored,
  unreported_off_calls: UNREPORTED.off,
  unreported_thread_calls: UNREPORTED.thread,
  unreported_signed_calls: UNREPORTED.signed,
  unreported_refused_calls: UNREPORTED.refused,
  input_tokens: {
    name: "Input tokens",
    meaning: "Input tokens that were neither read from the cache nor written to it.",
  },
  output_tokens: { name: "Output tokens", meaning: "Output tokens, thinking included." },
  cache_read_input_tokens: { name: "Cache reads", meaning: "Input tokens read from the prompt cache." },
  cache_creation_input_tokens: { name: "Cache writes", meaning: "Input tokens written to the prompt cache." },
  cache_creation_5m_input_tokens: { name: "5-minute cache writes", meaning: "Cache writes that last five minutes." },
  cache_creation_1h_input_tokens: { name: "1-hour cache writes", meaning: "Cache writes that last an hour." },
};

const ONLY_EVIDENCE = ["outlined_failed_calls", "trigger_known_calls", "content_known_calls", "rescue_known_calls"];

/** The metrics worth offering, in the order in which to offer them. */
export const DESCRIBED_METRICS = Object.keys(DESCRIPTIONS).filter((name) => !ONLY_EVIDENCE.includes(name)) as Metric[];
