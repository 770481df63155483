import { FINDING_COUNTERS } from "@/domain/metrics/counters";
import { type CountMetric, isRate, type Metric, type Metrics } from "@/domain/metrics/definitions";
import { DESCRIPTIONS } from "@/domain/metrics/descriptions";
import type { Params } from "../api/types";
import { COLORS } from "../charts/colors";
import { formatRate, formatShare } from "../ui/format";
import { countBehind, type Reading, read } from "./reading";

/** A number on a page: how it is read from a row, drawn, and followed to its calls. */
export interface Figure {
  id: string;
  label: string;
  meaning: string;
  color: string;
  unit: "rate" | "count";
  /** What ranks the groups of a split chart, and what an alert would watch. */
  metric: Metric;
  read: (row: Metrics) => Reading;
  /** Selects its calls on the Calls page. */
  calls: Params;
}

const SIGNALS: Partial<Record<keyof typeof COLORS, readonly CountMetric[]>> = {
  rejected: ["prefix_rejected_calls"],
  allowed: ["prefix_allowed_calls"],
  prefix: ["prefix_mismatch_calls", "prefix_dropped_calls", "prefix_dropped_blocks"],
  model: ["model_mismatch_calls", "model_dropped_blocks"],
  hidden: ["swallowed_responses", "swallowed_confirmed_responses", "swallowed_hidden_responses", "swallowed_replies"],
  coverage: ["reporting_calls"],
  breaks: FINDING_COUNTERS,
  calls: ["calls"],
};

export function colorOf(metric: Metric): string {
  const [signal = "other"] = Object.entries(SIGNALS).find(([, counts]) => counts.includes(countBehind(metric))) ?? [];
  return COLORS[signal as keyof typeof COLORS];
}

export function figureOf(metric: Metric, label = DESCRIPTIONS[metric].name): Figure {
  return {
    id: metric,
    label,
    meaning: DESCRIPTIONS[metric].meaning,
    color: colorOf(metric),
    unit: isRate(metric) ? "rate" : "count",
    metric,
    read: (row) => read(row, metric),
    calls: { metric: countBehind(metric) },
  };
}

export const SUMMARISED: Figure = {
  ...figureOf("swallowed_rate", "Summarised"),
  id: "summarised",
  meaning:
    "The share of tool-call responses whose note came back as a summary in a thinking block, and not as written.",
  color: COLORS.summarised,
  read: (row) => {
    const whole = row.tool_call_responses;
    if (whole === 0) return read(row, "swallowed_rate");
    const part = row.swallowed_responses - row.swallowed_hidden_responses;
    return { value: part / whole, text: formatRate(part / whole), detail: formatShare(part, whole), lowerBound: false };
  },
  calls: { metric: "swallowed_responses", without: "swallowed_hidden_responses" },
};
