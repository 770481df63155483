import { ceilTo, DAY_MS, floorTo, HOUR_MS, INTERVAL_MS, type Interval, MINUTE_MS, type TimeRange } from "@/domain/time";

/**
 * A preset is a day of the calendar, or else whole steps, the last of them still running, so that long ranges are
 * answered from daily rollups.
 */
export const PRESETS = {
  today: { label: "Today", daysAgo: 0 },
  yesterday: { label: "Yesterday", daysAgo: 1 },
  "1h": { label: "Last hour", span: HOUR_MS, step: MINUTE_MS },
  "6h": { label: "Last 6 hours", span: 6 * HOUR_MS, step: MINUTE_MS },
  "24h": { label: "Last 24 hours", span: DAY_MS, step: HOUR_MS },
  "7d": { label: "Last 7 days", span: 7 * DAY_MS, step: DAY_MS },
  "14d": { label: "Last 14 days", span: 14 * DAY_MS, step: DAY_MS },
  "30d": { label: "Last 30 days", span: 30 * DAY_MS, step: DAY_MS },
  "90d": { label: "Last 90 days", span: 90 * DAY_MS, step: DAY_MS },
} as const;
export type Preset = keyof typeof PRESETS;
export const PRESET_NAMES = Object.keys(PRESETS) as Preset[];
export const DEFAULT_PRESET: Preset = "7d";

/** Summer time makes some local days longer or shorter than others. */
function midnight(now: number, daysAgo: number, local: boolean): number {
  if (!local) return floorTo(now, DAY_MS) - daysAgo * DAY_MS;
  const date = new Date(now);
  return new Date(date.getFullYear(), date.getMonth(), date.getDate() - daysAgo).getTime();
}

/** With `local`, a day of the calendar is the browser's, and not that of UTC. */
export function presetRange(preset: Preset, now: number, local = false): TimeRange {
  const period = PRESETS[preset];
  if ("daysAgo" in period) {
    return { from: midnight(now, period.daysAgo, local), to: midnight(now, period.daysAgo - 1, local) };
  }
  const to = floorTo(now, period.step) + period.step;
  return { from: to - period.span, to };
}

/** What the totals of a range count. Before `callsKeptSince`, only whole days are known. */
export function countedRange({ from, to }: TimeRange, callsKeptSince: number): TimeRange {
  return {
    from: from < callsKeptSince ? floorTo(from, DAY_MS) : from,
    to: to < callsKeptSince ? ceilTo(to, DAY_MS) : to,
  };
}

/** The part of a span that lies in the range. */
export function within(range: TimeRange, { from, to }: TimeRange): TimeRange {
  return { from: Math.max(from, range.from), to: Math.min(to, range.to) };
}

/** Longer than this, and a chart would have too many days to draw. */
const LONGEST_RANGE_DAYS = 3_660;

export function rangeProblem(from: number | null | undefined, to: number | null | undefined): string | undefined {
  if (from == null || to == null) return "A range needs a start and an end, from 1970 on.";
  if (from >= to) return "The end must come after the start.";
  return to - from > LONGEST_RANGE_DAYS * DAY_MS ? "A range can be ten years at most." : undefined;
}

/** Twice as long, around the same middle as far as the present allows. */
export function zoomOut({ from, to }: TimeRange, now: number): TimeRange {
  const span = Math.min(2 * (to - from), LONGEST_RANGE_DAYS * DAY_MS);
  const end = Math.max(to, ceilTo(Math.min(to + span / 4, now), MINUTE_MS));
  return { from: Math.max(0, end - span), to: end };
}

/** Before `callsKeptSince`, only whole days are known. */
export function intervalFor({ from, to }: TimeRange, callsKeptSince = 0): Interval {
  if (from < callsKeptSince) return "day";
  if (to - from <= 6 * HOUR_MS) return "minute";
  return to - from <= 14 * DAY_MS ? "hour" : "day";
}

/** The period before, cut to as much as has passed of this one: half of today is held against half a day. */
export function previousRange({ from, to }: TimeRange, now: number): TimeRange | undefined {
  const span = to - from;
  const end = Math.min(to, ceilTo(now, MINUTE_MS));
  return end > from && from >= span ? { from: from - span, to: end - span } : undefined;
}

/** The start of each bucket that the range touches. */
export function bucketsOf({ from, to }: TimeRange, interval: Interval, step = INTERVAL_MS[interval]): number[] {
  const first = floorTo(from, step);
  return Array.from({ length: Math.max(0, Math.ceil((to - first) / step)) }, (_, index) => first + index * step);
}
