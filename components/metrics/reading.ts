import {
  FINDING_COUNTERS,
  REPORTED_COUNTERS,
  UNREPORTED_COUNTERS,
  UNREPORTED_REASONS,
} from "@/domain/metrics/counters";
import { type CountMetric, isRate, type Metric, type Metrics, RATES } from "@/domain/metrics/definitions";
import { REPORTING_REMEDY, UNREPORTED } from "@/domain/metrics/descriptions";
import type { Params } from "../api/types";
import { formatCount, formatRate, formatShare } from "../ui/format";

/** A metric as a page may state it. */
export interface Reading {
  /** `null` when there is no evidence; `text` then says why. */
  value: number | null;
  text: string;
  /** For a rate, the counts behind it. */
  detail?: string;
  lowerBound: boolean;
}

export const NOT_REPORTED = "not reported";

/** What the API says only when it is asked to report, by the rate that is `null` when it never did. */
const REPORTED_RATE: Partial<Record<Metric, "prefix_mismatch_rate" | "model_mismatch_rate">> = {
  prefix_mismatch_rate: "prefix_mismatch_rate",
  prefix_mismatch_calls: "prefix_mismatch_rate",
  model_mismatch_rate: "model_mismatch_rate",
  dropped_blocks: "model_mismatch_rate",
  ...Object.fromEntries(REPORTED_COUNTERS.map((counter) => [counter, "model_mismatch_rate"])),
};

export function isFinding(metric: Metric): boolean {
  return FINDING_COUNTERS.some((counter) => counter === metric);
}

/** The count behind a metric: for a rate, its numerator. */
export function countBehind(metric: Metric): CountMetric {
  return isRate(metric) ? RATES[metric].part : metric;
}

/** Every metric that `read` looks at for these, so that a long list need carry no others. */
export function neededFor(metrics: readonly Metric[]): Metric[] {
  const needed = metrics.flatMap((metric): Metric[] => {
    const rate = REPORTED_RATE[metric];
    return [
      metric,
      ...(isRate(metric) ? [RATES[metric].part, RATES[metric].whole] : []),
      ...(rate ? [rate, "reporting_calls" as const, ...UNREPORTED_COUNTERS] : []),
      ...(isFinding(metric) ? ["outlined_calls" as const] : []),
    ];
  });
  return [...new Set<Metric>(["calls", ...needed])];
}

function whyUnknown(row: Metrics, metric: Metric): string {
  if (row.calls === 0) return "no calls";
  if (isFinding(metric)) return "no outlines";
  if (metric === "swallowed_reply_rate" && row.interjections === 0) return "no interjections";
  if (REPORTED_RATE[metric]) return NOT_REPORTED;
  return isRate(metric) && RATES[metric].whole === "tool_call_responses" ? "no tool calls" : "not sent";
}

/** Where the API did not report, a count is null like its rate: 0 would claim that nothing mismatched. */
export function numberIn(row: Metrics, metric: Metric): number | null {
  const rate = REPORTED_RATE[metric];
  return rate && row[rate] === null ? null : row[metric];
}

export function read(row: Metrics, metric: Metric): Reading {
  const value = numberIn(row, metric);
  if (value === null) return { value, text: whyUnknown(row, metric), lowerBound: false };

  const lowerBound = REPORTED_RATE[metric]
    ? row.reporting_calls < row.calls
    : isFinding(metric) && row.outlined_calls < row.calls;
  const mark = lowerBound ? "≥\u202f" : "";
  if (!isRate(metric)) return { value, text: mark + formatCount(value), lowerBound };
  const { part, whole } = RATES[metric];
  return { value, text: mark + formatRate(value), detail: formatShare(row[part] ?? 0, row[whole] ?? 0), lowerBound };
}

/** Why the API's report is missing from these calls, and which calls show it. */
export function whyNotReported(row: Metrics): { reason: string; calls: Params } {
  if (row.reporting_calls === row.calls) {
    const reason = "Each of these calls got the 400 for a changed history, and a 400 lists no blocks.";
    return { reason, calls: { metric: "prefix_rejected_calls" } };
  }
  const known = UNREPORTED_REASONS.filter((reason) => row[`unreported_${reason}_calls`] > 0);
  const reasons = known.map((reason) => `${UNREPORTED[reason].meaning} ${UNREPORTED[reason].remedy}`);
  return {
    reason: `The API did not say whether thinking was lost. ${reasons.join(" ") || REPORTING_REMEDY}`,
    calls: { metric: "calls", without: "reporting_calls" },
  };
}

/** Below this, a figure is too small to measure another against. */
const FEWEST_COMPARED = 50;
/** A period with under a tenth of the calls mostly lies before monitoring began. */
const MOST_GROWTH = 10;

export function isComparable(current: Metrics, previous: Metrics): boolean {
  return previous.calls >= Math.max(FEWEST_COMPARED, current.calls / MOST_GROWTH);
}

const NOTABLE_COVERAGE_LOSS = 0.01;

export interface Change {
  direction: "up" | "down" | "same";
  text: string;
  /** A fall that may only mean that fewer calls report. */
  doubtful?: true;
}

/** Rates change by percentage points, and counts by a share of what they were. */
export function changeOf(metric: Metric, current: Metrics, previous: Metrics): Change | undefined {
  const [now, before] = [read(current, metric).value, read(previous, metric).value];
  if (now === null || before === null || !isComparable(current, previous)) return undefined;
  if (isRate(metric) && (previous[RATES[metric].whole] ?? 0) < FEWEST_COMPARED) return undefined;
  if (now === before) return { direction: "same", text: "no change" };
  const direction = now > before ? "up" : "down";
  const difference = Math.abs(now - before);
  const share = before < FEWEST_COMPARED ? formatCount(difference) : formatRate(difference / before);
  const text = isRate(metric) ? formatRate(difference).replace("%", " pt") : share;
  const coverageFell = (current.coverage ?? 0) < (previous.coverage ?? 0) - NOTABLE_COVERAGE_LOSS;
  const doubtful = direction === "down" && coverageFell && read(current, metric).lowerBound;
  return { direction, text, ...(doubtful && { doubtful }) };
}
