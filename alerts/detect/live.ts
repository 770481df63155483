import { type AlertGroup, groupKey } from "@/domain/alerts/alert";
import type { RuleDefinition } from "@/domain/alerts/rule";
import { type Arrival, MAX_DELAY_MS, type SeriesSource } from "@/domain/alerts/series";
import { MINUTE_MS } from "@/domain/time";
import { type Assessment, firesOnAbsence, groupingOf, NO_DATA, type Past, STEADY, type Watch } from "./detector";
import { PATIENCE_MS, type Stream, streamsOf } from "./late-streams";
import { watchRule } from "./watch";

/** A rule that waits for calls to stop must go on following a late sender after they have. */
function patienceOf(rule: RuleDefinition): number {
  return PATIENCE_MS + (firesOnAbsence(rule) ? (rule.window_minutes + rule.for_minutes) * MINUTE_MS : 0);
}

/** The times at which to judge a group, ascending. */
function momentsOf(rule: RuleDefinition, streams: readonly Stream[], now: number): number[] {
  // Calls that are on their way are not missing, so absence is judged only where all have arrived.
  if (firesOnAbsence(rule)) return [Math.min(now, ...streams.flatMap((late) => (late.recurs ? late.complete : [])))];
  return [...new Set([now, ...streams.map(({ reached }) => reached)])].sort((a, b) => a - b);
}

/** The moments at which an alert may start: not within a backlog that is still arriving, nor before its last recovery. */
function openingMoments(rule: RuleDefinition, streams: readonly Stream[], now: number, past: Past): number[] {
  const settled = past.pending ? streams : streams.filter((stream) => stream.settled);
  if (firesOnAbsence(rule) && settled.length < streams.length) return [];
  return momentsOf(rule, settled, now).filter((moment) => moment >= (past.judgedUntil ?? 0) || past.pending);
}

/**
 * A breach at any moment counts, unless its window reaches back past a recovery that an earlier moment shows.
 * Otherwise the earliest moment with data decides, since all senders have reached it.
 */
async function judgeAt(watch: Watch, moments: readonly number[], past: Past): Promise<Assessment> {
  let assessment = NO_DATA;
  let clearFrom = 0;
  for (const moment of moments) {
    const found = await watch.judge(moment, past);
    if (found.kind === "breach") {
      if (Date.parse(found.reading.from) >= clearFrom) return found;
    } else if (assessment.kind === "no_data") {
      if (found.kind === "clear") clearFrom = Date.parse(found.reading.from);
      // The calm before a breach is no recovery from it.
      assessment = found.kind === "clear" && moment < (past.judgedUntil ?? 0) ? STEADY : found;
    }
  }
  return assessment;
}

/**
 * Watches a rule as of now. Windows go by each call's own time, so a group whose calls arrive late or early is also
 * judged at the time that each such sender has reached. A backtest finds the same calls at that time.
 */
export async function watchLive(
  rule: RuleDefinition,
  source: SeriesSource,
  now: number,
  tracked: readonly AlertGroup[],
): Promise<Watch[]> {
  const groupBy = groupingOf(rule);
  const patienceMs = patienceOf(rule);
  const keyOf = (group: AlertGroup): string => groupKey(Object.fromEntries(groupBy.map((name) => [name, group[name]])));
  const arrivals = new Map<string, Arrival[]>();
  const arrived = { from: now - MAX_DELAY_MS - patienceMs, to: now };
  for (const arrival of await source.arrivals({ ...arrived, groupBy, filters: rule.filters })) {
    const key = keyOf(arrival.group);
    arrivals.set(key, [...(arrivals.get(key) ?? []), arrival]);
  }
  const streams = new Map([...arrivals].map(([key, own]) => [key, streamsOf(own, now, patienceMs)]));
  const streamsIn = (group: AlertGroup): Stream[] => streams.get(keyOf(group)) ?? [];

  const moments = [...streams.values()].flatMap((own) => momentsOf(rule, own, now));
  const times = [...new Set([now, ...moments])].sort((a, b) => a - b);
  const timesOf = (group: AlertGroup): number[] => momentsOf(rule, streamsIn(group), now);
  return (await watchRule(rule, { source, times, timesOf, tracked })).map((watch) => ({
    ...watch,
    judge(_, past) {
      const { group } = watch;
      return judgeAt(watch, past.open ? timesOf(group) : openingMoments(rule, streamsIn(group), now, past), past);
    },
  }));
}
