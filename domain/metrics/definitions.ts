import {
  COUNTERS,
  type Counter,
  type Counts,
  DROPPED_COUNTERS,
  type FindingCounter,
  isFindingCounter,
  isTokenCounter,
  THINKING_ERROR_COUNTERS,
  TOKEN_COUNTERS,
  type TokenCounter,
} from "./counters";

/** Metrics that are the sum of several counters. */
const SUMS = {
  thinking_error_calls: THINKING_ERROR_COUNTERS,
  prefix_mismatch_calls: ["prefix_rejected_calls", "prefix_dropped_calls", "prefix_allowed_calls"],
  dropped_blocks: DROPPED_COUNTERS,
} as const satisfies Record<string, readonly Counter[]>;
type Sum = keyof typeof SUMS;

export type CountMetric = Counter | Sum;

export const RATES = {
  coverage: { part: "reporting_calls", whole: "calls" },
  prefix_mismatch_rate: { part: "prefix_mismatch_calls", whole: "calls" },
  model_mismatch_rate: { part: "model_mismatch_calls", whole: "calls" },
  swallowed_rate: { part: "swallowed_responses", whole: "tool_call_responses" },
  swallowed_hidden_rate: { part: "swallowed_hidden_responses", whole: "tool_call_responses" },
  swallowed_reply_rate: { part: "swallowed_replies", whole: "interjections" },
} as const satisfies Record<string, { part: CountMetric; whole: CountMetric }>;
export type RateMetric = keyof typeof RATES;

/** Counts that are unknown, and not 0, unless some call had what it takes to tell. */
const KNOWN_BY = {
  interjections: "trigger_known_calls",
  swallowed_replies: "trigger_known_calls",
  empty_responses: "content_known_calls",
  rescued_calls: "rescue_known_calls",
  rescue_lost_blocks: "rescue_known_calls",
} as const satisfies Partial<Record<Counter, Counter>>;

export type Metric = CountMetric | RateMetric;
type MaybeUnknown = RateMetric | FindingCounter | TokenCounter | keyof typeof KNOWN_BY;
export type Metrics = Record<Exclude<Metric, MaybeUnknown>, number> & Record<MaybeUnknown, number | null>;

export const COUNT_METRICS = [...COUNTERS, ...Object.keys(SUMS)] as readonly CountMetric[];
export const RATE_METRICS = Object.keys(RATES) as readonly RateMetric[];
export const METRICS: readonly Metric[] = [...COUNT_METRICS, ...RATE_METRICS];

/** These measure the traffic, or what is known of it. More of them is no fault. */
export const VOLUME_METRICS: readonly Metric[] = [
  "calls",
  "reporting_calls",
  "outlined_calls",
  "coverage",
  "tool_call_responses",
  "trigger_known_calls",
  "content_known_calls",
  "rescue_known_calls",
  "interjections",
  ...TOKEN_COUNTERS,
];

export function isRate(metric: Metric): metric is RateMetric {
  return metric in RATES;
}

/** The counters behind a metric; for a rate, those of its numerator. */
export function countersOf(metric: Metric): readonly Counter[] {
  if (isRate(metric)) return countersOf(RATES[metric].part);
  return metric in SUMS ? SUMS[metric as Sum] : [metric as Counter];
}

/** Every counter that `deriveMetrics` reads to give this metric. */
export function countersNeeded(metric: Metric): readonly Counter[] {
  if (isRate(metric)) {
    return [...countersOf(metric), RATES[metric].whole, "reporting_calls", "prefix_rejected_calls"];
  }
  if (metric in KNOWN_BY) return [...countersOf(metric), KNOWN_BY[metric as keyof typeof KNOWN_BY]];
  return isFindingCounter(metric) ? [metric, "calls", "outlined_calls", "outlined_failed_calls"] : countersOf(metric);
}

export function deriveMetric(counts: Counts, metric: Metric): number | null {
  const total = (of: Metric): number => countersOf(of).reduce((sum, name) => sum + (counts[name] ?? 0), 0);
  // Null where no call reported or had an outline, because 0 would claim that none mismatched or broke.
  if (metric === "prefix_mismatch_rate" && total("reporting_calls") === 0) return null;
  if (metric === "model_mismatch_rate" && total("reporting_calls") === total("prefix_rejected_calls")) return null;
  if (isFindingCounter(metric) && total(total("calls") > 0 ? "outlined_calls" : "outlined_failed_calls") === 0)
    return null;
  if (metric in KNOWN_BY && total(KNOWN_BY[metric as keyof typeof KNOWN_BY]) === 0) return null;
  if (isTokenCounter(metric)) return counts[metric] ?? null;
  if (!isRate(metric)) return total(metric);
  const whole = total(RATES[metric].whole);
  return whole === 0 ? null : total(metric) / whole;
}

export function deriveMetrics(counts: Counts): Metrics {
  return Object.fromEntries(METRICS.map((metric) => [metric, deriveMetric(counts, metric)])) as Metrics;
}
