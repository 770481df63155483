/** What a metric says of the calls that it counts. */

import {
  type Counter,
  FLAG_COUNTERS,
  REPLY_COUNTERS,
  REPORTED_COUNTERS,
  THINKING_ERROR_COUNTERS,
  UNREPORTED_REASONS,
} from "./counters";
import { countersOf, type Metric } from "./definitions";

const PREFIX: readonly Counter[] = [
  "prefix_rejected_calls",
  "prefix_dropped_calls",
  "prefix_allowed_calls",
  "prefix_dropped_blocks",
];
const RESCUED: readonly Counter[] = ["rescued_calls", "rescue_lost_blocks"];

const FACTS = {
  /** The attempt was not answered, so it is not among `calls`. */
  failed: ["failed_calls", "outlined_failed_calls", ...THINKING_ERROR_COUNTERS],
  /** The API answered 400 over the thinking. */
  refused: ["prefix_rejected_calls", ...THINKING_ERROR_COUNTERS],
  /** Only one of the `reporting_calls` can have it. */
  reported: ["prefix_rejected_calls", ...REPORTED_COUNTERS],
  /** Only one of the `tool_call_responses` can have it. */
  beforeToolCall: [
    "swallowed_responses",
    "swallowed_confirmed_responses",
    "swallowed_hidden_responses",
    "undetermined_responses",
  ],
  /** An edit to the history can explain it. */
  fromEdit: [...PREFIX, ...RESCUED, ...THINKING_ERROR_COUNTERS],
  /** Its cause can be marked as intended. */
  canBeIntended: [...PREFIX, ...RESCUED],
} satisfies Record<string, readonly Counter[]>;

type Fact = keyof typeof FACTS;

const holds =
  (fact: Fact) =>
  (counter: Counter): boolean =>
    (FACTS[fact] as readonly Counter[]).includes(counter);

export const countsAny = (metric: Metric, fact: Fact): boolean => countersOf(metric).some(holds(fact));

export const countsOnly = (metric: Metric, fact: Fact): boolean => countersOf(metric).every(holds(fact));

/** The counters to which a call adds 0 or 1. */
export const FLAGS = [...FLAG_COUNTERS, ...REPLY_COUNTERS];
export type Flag = (typeof FLAGS)[number];

const PARTS: Partial<Record<Flag, Flag[]>> = {
  calls: ["reporting_calls", ...UNREPORTED_REASONS.map((reason) => `unreported_${reason}_calls` as const)],
  swallowed_responses: ["swallowed_hidden_responses"],
};

/** Flags that only a call with this one can have, and no call has two of. */
export const partsOf = (flag: Flag): Flag[] => PARTS[flag] ?? [];
