import { DAY_MS, HOUR_MS, MINUTE_MS, parseTime, type TimeRange, toIso } from "@/domain/time";

/** Unix milliseconds or ISO text. */
type Time = number | string;

const COUNT = new Intl.NumberFormat("en-US");
const COMPACT = new Intl.NumberFormat("en-US", { notation: "compact", maximumSignificantDigits: 3 });
const PERCENT = new Intl.NumberFormat("en-US", { style: "percent", maximumFractionDigits: 1 });
const SMALL_PERCENT = new Intl.NumberFormat("en-US", { style: "percent", maximumSignificantDigits: 2 });
const DAY = new Intl.DateTimeFormat("en-US", { month: "short", day: "numeric", timeZone: "UTC" });

export function formatCount(count: number): string {
  return COUNT.format(count);
}

export function formatCompact(count: number): string {
  return COMPACT.format(count);
}

/** Never rounds something to 0%, or less than everything to 100%. */
export function formatRate(rate: number): string {
  if (rate > 0 && rate < 0.0001) return "<0.01%";
  if (rate > 0.999 && rate < 1) return ">99.9%";
  return (rate < 0.01 ? SMALL_PERCENT : PERCENT).format(rate);
}

export function formatShare(part: number, whole: number): string {
  return `${formatCount(part)} of ${formatCount(whole)}`;
}

export function plural(count: number, one: string, many = `${one}s`): string {
  return `${formatCount(count)} ${count === 1 ? one : many}`;
}

/** As the overview counts them: an attempt that failed is no call. */
export function formatAttempts(calls: number, failures: number): string {
  return plural(calls, "call") + (failures > 0 ? ` and ${plural(failures, "failure")}` : "");
}

let local = false;

/** For `InTimeZone` alone. */
export function showLocalTime(on: boolean): void {
  local = on;
}

/** The time whose reading in UTC is this time's reading in the zone that is shown. */
export function wallClock(time: Time): number {
  const date = new Date(time);
  return date.getTime() - (local ? date.getTimezoneOffset() * MINUTE_MS : 0);
}

/** Reads the value of a `datetime-local` field, in the zone that is shown. */
export function parseWallClock(text: string): number | undefined {
  const utc = parseTime(text);
  return local && utc !== undefined ? Date.parse(text) : utc;
}

/** Such as `UTC`, `PST` or `GMT+1`. Summer time makes it depend on the date. */
export function zoneName(time: Time): string {
  if (!local) return "UTC";
  const parts = new Intl.DateTimeFormat("en-US", { timeZoneName: "short" }).formatToParts(new Date(time));
  return parts.find(({ type }) => type === "timeZoneName")?.value ?? "local time";
}

/** For whole days, which are counted in UTC in every zone. Another year than the present one is named. */
export function formatUtcDay(time: Time): string {
  const date = new Date(time);
  const year = date.getUTCFullYear();
  return year === new Date().getUTCFullYear() ? DAY.format(date) : `${DAY.format(date)} ${year}`;
}

export function formatDay(time: Time): string {
  return formatUtcDay(wallClock(time));
}

export function formatClock(time: Time, { seconds = false } = {}): string {
  return toIso(wallClock(time)).slice(11, seconds ? 19 : 16);
}

export function formatTime(time: Time, options?: { seconds?: boolean }): string {
  return `${formatDay(time)}, ${formatClock(time, options)}`;
}

/** A time with its zone, for a sentence. */
export function formatMoment(time: Time, options?: { seconds?: boolean }): string {
  return `${formatTime(time, options)} ${zoneName(time)}`;
}

export function formatRange({ from, to }: TimeRange): string {
  return `${formatTime(from)} – ${formatDay(from) === formatDay(to) ? formatClock(to) : formatTime(to)} ${zoneName(to)}`;
}

export function formatDuration(ms: number): string {
  if (ms < 1000) return `${Math.round(ms)} ms`;
  if (ms < MINUTE_MS) return `${(ms / 1000).toFixed(1)} s`;
  if (ms < HOUR_MS) return `${Math.floor(ms / MINUTE_MS)} min`;
  return ms < 2 * DAY_MS ? `${Math.floor(ms / HOUR_MS)} h` : `${Math.floor(ms / DAY_MS)} days`;
}

export function formatAgo(time: Time, now: number): string {
  const ms = now - new Date(time).getTime();
  return ms < MINUTE_MS ? "just now" : `${formatDuration(ms)} ago`;
}
