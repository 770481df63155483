export const MINUTE_MS = 60_000;
export const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;

export const INTERVALS = ["minute", "hour", "day"] as const;
export type Interval = (typeof INTERVALS)[number];
export const INTERVAL_MS: Record<Interval, number> = { minute: MINUTE_MS, hour: HOUR_MS, day: DAY_MS };

/** Unix milliseconds; `from` is inclusive and `to` exclusive. */
export interface TimeRange {
  from: number;
  to: number;
}

export function floorTo(time: number, step: number): number {
  return Math.floor(time / step) * step;
}

export function ceilTo(time: number, step: number): number {
  return Math.ceil(time / step) * step;
}

export interface Stretch<Rollup> extends TimeRange {
  rollup?: Rollup;
}

/** Takes whole buckets from the coarsest rollup, and leaves its ragged edges to the finer ones, or else to none. */
export function splitRange<Rollup extends { grain: Interval }>(
  { from, to }: TimeRange,
  [rollup, ...finer]: readonly Rollup[],
): Stretch<Rollup>[] {
  if (from >= to) return [];
  if (!rollup) return [{ from, to }];
  const start = ceilTo(from, INTERVAL_MS[rollup.grain]);
  const end = floorTo(to, INTERVAL_MS[rollup.grain]);
  if (start >= end) return splitRange({ from, to }, finer);
  const [before, after] = [splitRange({ from, to: start }, finer), splitRange({ from: end, to }, finer)];
  return [...before, { from: start, to: end, rollup }, ...after];
}

export function toIso(time: number): string {
  return new Date(time).toISOString();
}

const ISO_TIME =
  /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d)(?::(\d\d)(?:[.,](\d+))?)? ?(?:Z|UTC|([+-]\d\d)(?::?(\d\d))?)?)?$/i;
const UNIX_TIME = /^\d{9,}(\.\d+)?$/;
/** As seconds this is the year 5138, and as milliseconds 1973, so the two cannot be confused. */
const FIRST_UNIX_MILLISECONDS = 1e11;
export const END_OF_TIME = Date.UTC(9999, 0, 1);

function parseIso(text: string): number {
  const [, day, clock = "00:00", seconds = "00", fraction = "", offsetHours, offsetMinutes = "00"] =
    ISO_TIME.exec(text) ?? [];
  // Date.parse alone would read 30 February as 2 March.
  if (!day || new Date(day).getUTCDate() !== Number(day.slice(8))) return Number.NaN;
  const offset = offsetHours ? `${offsetHours}:${offsetMinutes}` : "Z";
  return Date.parse(`${day}T${clock}:${seconds}.${fraction.padEnd(3, "0").slice(0, 3)}${offset}`);
}

function parseUnix(value: number): number {
  // Rounding to microseconds first keeps 1.001 s from becoming 1000.9999 ms.
  return Math.floor(value < FIRST_UNIX_MILLISECONDS ? Math.round(value * 1e6) / 1e3 : value);
}

/** Reads ISO 8601 (no offset means UTC), or Unix seconds or milliseconds, to the millisecond. */
export function parseTime(value: string | number): number | undefined {
  const text = String(value).trim();
  const time = typeof value === "number" || UNIX_TIME.test(text) ? parseUnix(Number(text)) : parseIso(text);
  return time >= 0 && time <= END_OF_TIME ? time : undefined;
}

export const TIME_FORMATS = "ISO 8601, or Unix seconds or milliseconds";
