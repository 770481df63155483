import { setImmediate as yieldToOthers } from "node:timers/promises";
import { TooManyBucketsError } from "@/db/alerts/buckets";
import { seriesSource } from "@/db/alerts/series-source";
import type { Executor } from "@/db/client";
import type { Firing, Tracked } from "@/domain/alerts/alert";
import type { RuleDefinition } from "@/domain/alerts/rule";
import type { SeriesSource } from "@/domain/alerts/series";
import { ApiError } from "@/domain/errors";
import { floorTo, MINUTE_MS, type TimeRange, toIso } from "@/domain/time";
import type { Watch } from "../detect/detector";
import { watchRule } from "../detect/watch";
import { advance, isOpen } from "../state-machine";

/** Every whole minute after `from`, and `to` itself. */
function evaluationTimes({ from, to }: TimeRange): number[] {
  const times = [];
  for (let time = floorTo(from, MINUTE_MS) + MINUTE_MS; time < to; time += MINUTE_MS) times.push(time);
  return [...times, to];
}

async function replayGroup(rule: RuleDefinition, watch: Watch, times: readonly number[]): Promise<Firing[]> {
  const firings: Firing[] = [];
  let current: Tracked | undefined;
  let quietUntil = 0;
  for (const now of times) {
    if (!current && now < quietUntil) continue;
    const next = await advance(rule, watch, current, now);
    const latest = firings.at(-1);
    if (next && isOpen(next) && !isOpen(current)) {
      firings.push({ time: toIso(now), group: watch.group, ended_at: null, reading: next.reading });
    } else if (latest && isOpen(current) && !isOpen(next)) latest.ended_at = toIso(now);
    current = next;
    quietUntil = watch.quietUntil(now);
  }
  return firings;
}

/** When a rule would have fired, had it been made at the start of the range. */
export async function replay(rule: RuleDefinition, source: SeriesSource, range: TimeRange): Promise<Firing[]> {
  const times = evaluationTimes(range);
  const firings: Firing[][] = [];
  for (const watch of await watchRule(rule, { source, times, tracked: [] })) {
    firings.push(await replayGroup(rule, watch, times));
    // Ingest runs on this thread too, and must not wait for a long replay.
    await yieldToOthers();
  }
  return firings.flat().sort((a, b) => a.time.localeCompare(b.time));
}

export async function backtest(
  db: Executor,
  rule: RuleDefinition,
  { from, to }: TimeRange,
  now = Date.now(),
): Promise<Firing[]> {
  // The future has no calls, which a no-calls rule would take for an outage.
  if (from >= now) return [];
  try {
    return await replay(rule, seriesSource(db), { from, to: Math.min(to, now) });
  } catch (error) {
    throw error instanceof TooManyBucketsError ? new ApiError(422, "too_large", error.message) : error;
  }
}
