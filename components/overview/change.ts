import { isRate, type Metric, type Metrics } from "@/metrics/definitions";
import { formatCount, formatRate } from "../ui/format";
import { read } from "./reading";

export interface Change {
  direction: "up" | "down" | "same";
  text: string;
}

/** Rates change by percentage points, and counts by a share of what they were. */
export function changeOf(metric: Metric, current: Metrics, previous: Metrics): Change | undefined {
  const [now, before] = [read(current, metric).value, read(previous, metric).value];
  if (now === null || before === null || previous.calls === 0) return undefined;
  if (now === before) return { direction: "same", text: "no change" };
  const direction = now > before ? "up" : "down";
  const difference = Math.abs(now - before);
  if (isRate(metric)) return { direction, text: formatRate(difference).replace("%", " pt") };
  return { direction, text: before === 0 ? formatCount(difference) : formatRate(difference / before) };
}
