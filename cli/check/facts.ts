/** What the responses themselves show, whether or not a cause was found. */

import { type Counter, THINKING_ERROR_KINDS, type ThinkingErrorKind } from "@/domain/metrics/counters";
import type { Metrics } from "@/domain/metrics/definitions";
import { THINKING_ERRORS } from "@/domain/metrics/descriptions";
import { describePlace } from "@/logs/record";
import { count, figure } from "../print";
import type { CheckResult } from "./check-files";
import type { Failure } from "./failures";

/** The counter that must have risen, and what to say then. */
type Fact = [Counter, (metrics: Metrics) => string];

const calls = (amount: number): string => count(amount, "call");
const responses = (amount: number | null): string => count(amount ?? 0, "response");
const dropped = (blocks: number, on: number): string => `${count(blocks, "block")} dropped on ${calls(on)}`;

/** The diagnosis explains the other kinds. The names of these need a sentence. */
const SELF_EXPLAINED: ThinkingErrorKind[] = ["beta_stripped", "beta_refused", "thread", "thinking_other"];

const errorFact = (kind: ThinkingErrorKind): Fact => [
  `${kind}_error_calls`,
  (m) => {
    const meaning = SELF_EXPLAINED.includes(kind) ? `. ${THINKING_ERRORS[kind].meaning.replace(/\.$/, "")}` : "";
    return `${count(m[`${kind}_error_calls`], "attempt")} refused with an error of the kind ${kind}${meaning}`;
  },
];

function swallowedText({
  swallowed_responses,
  swallowed_hidden_responses: hidden,
  tool_call_responses,
}: Metrics): string {
  const share = `${figure(swallowed_responses)} of ${count(tool_call_responses, "tool-call response")}`;
  const left = hidden > 0 ? `${figure(hidden)} of them left no summary to read` : "each left a summary to read";
  return `The API swallowed text in ${share}, and ${left}`;
}

const FACTS: Fact[] = [
  ["prefix_rejected_calls", (m) => `${calls(m.prefix_rejected_calls)} rejected with a 400 for a changed history`],
  ...THINKING_ERROR_KINDS.filter((kind) => kind !== "count_tokens").map(errorFact),
  [
    "count_tokens_error_calls",
    (m) => `${count(m.count_tokens_error_calls ?? 0, "request")} to count tokens rejected for a changed history`,
  ],
  [
    "rescued_calls",
    (m) =>
      `${calls(m.rescued_calls ?? 0)} mended by rescue, and answered without ${count(m.rescue_lost_blocks ?? 0, "block")}`,
  ],
  ["prefix_dropped_calls", (m) => `${dropped(m.prefix_dropped_blocks, m.prefix_dropped_calls)} for a changed history`],
  [
    "prefix_allowed_calls",
    (m) => `${calls(m.prefix_allowed_calls)} let pass with a changed history, losing nothing yet`,
  ],
  [
    "model_mismatch_calls",
    (m) => `${dropped(m.model_dropped_blocks, m.model_mismatch_calls)} after a change of model, which is no edit`,
  ],
  [
    "other_mismatch_calls",
    (m) =>
      `${dropped(m.other_dropped_blocks, m.other_mismatch_calls)} for another reason, such as a change of organisation`,
  ],
  ["swallowed_responses", swallowedText],
  [
    "swallowed_replies",
    (m) =>
      `The API swallowed the reply to ${figure(m.swallowed_replies ?? 0)} of ${count(m.interjections ?? 0, "message")} sent in mid-task`,
  ],
  [
    "undetermined_responses",
    (m) =>
      `${responses(m.undetermined_responses)} with a lone thinking block before a tool call, where normal reasoning and swallowed text look alike`,
  ],
  ["empty_responses", (m) => `${responses(m.empty_responses)} with only thinking, or no content at all`],
];

const ABOUT_SWALLOWED_TEXT =
  "Swallowed text is a note between tool calls that came back as thinking. It comes from the model, not from an edit.";

function otherFailure({ status, count: amount, first }: Failure): string {
  const how = status === 0 ? "got no answer" : `failed with the status ${status}, and no error about thinking`;
  return `${count(amount, "attempt")} ${how} (first at ${describePlace(first)}).`;
}

export function factLines({ metrics, firstPlaces, failures }: CheckResult): string[] {
  const lines = FACTS.flatMap(([counter, say]) => {
    const place = firstPlaces.get(counter);
    return place ? `${say(metrics)} (first at ${describePlace(place)}).` : [];
  });
  return [
    ...failures.filter(({ kind }) => kind === "other").map(otherFailure),
    ...lines,
    ...(metrics.swallowed_responses > 0 ? [ABOUT_SWALLOWED_TEXT] : []),
  ];
}
