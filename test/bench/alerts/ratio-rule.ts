import { Timeline } from "@/alerts/detect/timeline";
import type { SeriesSource } from "@/domain/alerts/series";
import { DAY_MS, MINUTE_MS, type TimeRange } from "@/domain/time";

const WINDOW_MINUTES = 5;

/** The usual rule, for comparison: the 5-minute rate stays over three times the last day's for five minutes. */
export async function ratioRuleFirings(source: SeriesSource, { from, to }: TimeRange): Promise<number[]> {
  const edges = [];
  for (let time = from - DAY_MS - WINDOW_MINUTES * MINUTE_MS; time <= to; time += MINUTE_MS) edges.push(time);
  const counts = new Timeline(
    await source.traffic({ edges, groupBy: ["environment"], filters: {}, counters: ["calls", "prefix_dropped_calls"] }),
  );
  const rate = (start: number, end: number) =>
    counts.sum("prefix_dropped_calls", start, end) / counts.sum("calls", start, end);

  const firings = [];
  let minutesOver = 0;
  for (const now of edges.filter((time) => time > from)) {
    const start = now - WINDOW_MINUTES * MINUTE_MS;
    minutesOver = rate(start, now) > 3 * rate(start - DAY_MS, start) ? minutesOver + 1 : 0;
    if (minutesOver === WINDOW_MINUTES) firings.push(now);
  }
  return firings;
}
