import { DAY_MS, floorTo, HOUR_MS, INTERVAL_MS, type Interval, MINUTE_MS, type TimeRange } from "@/domain/time";
import { bucketsOf, within } from "../filters/range";
import { formatClock, formatDay, formatTime, formatUtcDay, wallClock, zoneName } from "../ui/format";

export interface Point {
  /** The bucket's start, in Unix milliseconds. */
  time: number;
  /** `null` is a gap, and so is a bucket without a point. */
  value: number | null;
  /** Replaces the formatted value in the tooltip. */
  text?: string;
  /** Follows the value in the tooltip, such as the counts behind a rate. */
  detail?: string;
}

export interface Series {
  label: string;
  color: string;
  points: readonly Point[];
  dashed?: boolean;
}

export interface Marker {
  time: number;
  label: string;
  kind: "release" | "alert";
}

export interface Bucket {
  time: number;
  /** One for each series, in their order. */
  points: (Point | undefined)[];
  markers: Marker[];
}

export function toBuckets(
  series: readonly Series[],
  markers: readonly Marker[],
  range: TimeRange,
  interval: Interval,
  step = INTERVAL_MS[interval],
): Bucket[] {
  const byTime = series.map(({ points }) => new Map(points.map((point) => [point.time, point])));
  const buckets = new Map<number, Bucket>(
    bucketsOf(range, interval, step).map((time) => [
      time,
      { time, points: byTime.map((points) => points.get(time)), markers: [] },
    ]),
  );
  for (const marker of markers) buckets.get(floorTo(marker.time, step))?.markers.push(marker);
  return [...buckets.values()];
}

const TICK_STEPS = [
  ...[1, 5, 10, 15, 30].map((minutes) => minutes * MINUTE_MS),
  ...[1, 2, 3, 6, 12].map((hours) => hours * HOUR_MS),
  ...[1, 2, 4, 7, 14, 30, 90, 365].map((days) => days * DAY_MS),
];

/** At most `most` of the buckets: those that come first after a round time. */
export function timeTicks(buckets: readonly Bucket[], step: number, most: number): number[] {
  const times = buckets.map(({ time }) => time);
  const reading = step === DAY_MS ? Number : wallClock;
  const choices = TICK_STEPS.map((round) => times.filter((time) => reading(time) % round < step));
  return choices.find((ticks) => ticks.length <= most) ?? [];
}

export function tickLabel(time: number, step: number): string {
  if (step === DAY_MS) return formatUtcDay(time);
  return wallClock(time) % DAY_MS < step ? formatDay(time) : formatClock(time);
}

/** The time that a point counts. The first and last count only the part of their bucket that is in the range. */
export function spanLabel(time: number, step: number, range: TimeRange): string {
  const { from, to } = within(range, { from: time, to: time + step });
  if (to - from === DAY_MS) return `${formatUtcDay(time)} UTC`;
  const precision = { seconds: from % MINUTE_MS !== 0 || to % MINUTE_MS !== 0 };
  return `${formatTime(from, precision)}–${formatClock(to, precision)} ${zoneName(from)}`;
}
