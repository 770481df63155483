import type { Reading } from "@/domain/alerts/alert";
import type { NoCallsRule } from "@/domain/alerts/rule";
import type { Counter } from "@/domain/metrics/counters";
import { DAY_MS, MINUTE_MS, type TimeRange } from "@/domain/time";
import {
  type Assessment,
  ATTEMPTS,
  baselineStart,
  distinctGroups,
  type Evaluation,
  edgesFor,
  groupingOf,
  isoRange,
  NO_DATA,
  type Past,
  STEADY,
  type Watch,
} from "./detector";
import { touchesOutage, uptimeStart } from "./outages";
import { type Timeline, Timelines } from "./timeline";

/** Coverage fires below the first share of its baseline, and resolves at the second. */
const COVERAGE_LOST = 0.5;
const COVERAGE_BACK = 0.8;
/** Below this, a group never had coverage to lose. */
const MIN_BASELINE_COVERAGE = 0.2;

/** Outages this recent can stretch a window. */
const OUTAGES_WITHIN_MS = 7 * DAY_MS;

type Judge = (rule: NoCallsRule, traffic: Timeline<Counter>, now: number, past: Past) => Assessment;

/** The starts of the window and of the one before it. Bindwatch's own outages do not count towards their length. */
function windowStarts(rule: NoCallsRule, outages: readonly TimeRange[], now: number): [number, number] {
  const window = rule.window_minutes * MINUTE_MS;
  return [uptimeStart(outages, now, window), uptimeStart(outages, now, 2 * window)];
}

const judgeTraffic =
  (outages: readonly TimeRange[]): Judge =>
  (rule, traffic, now, { open, memory }) => {
    const [from, earlier] = windowStarts(rule, outages, now);
    const calls = traffic.sumAll(ATTEMPTS, from, now);
    // An alert that is pending or open keeps the level from before the calls stopped.
    const before = memory?.before ?? traffic.sumAll(ATTEMPTS, earlier, from);
    const reading: Reading = { kind: "traffic", ...isoRange(from, now), calls, previous_calls: before };
    if (calls > 0) return open ? { kind: "clear", reading, memory: {} } : STEADY;
    if (before < rule.min_calls || touchesOutage(outages, now, now + 1)) return STEADY;
    return { kind: "breach", reading, memory: { before } };
  };

const judgeCoverage: Judge = (rule, traffic, now, { open, memory }) => {
  const window = rule.window_minutes * MINUTE_MS;
  const from = now - window;
  const calls = traffic.sum("calls", from, now);
  if (calls < rule.min_calls) return NO_DATA;

  const start = baselineStart(now, window);
  const earlier = traffic.sum("calls", start, from);
  const learned = earlier >= rule.min_calls ? traffic.sum("reporting_calls", start, from) / earlier : 0;
  const baseline = memory?.baseline ?? learned;
  if (baseline < MIN_BASELINE_COVERAGE) return STEADY;

  const reporting = traffic.sum("reporting_calls", from, now);
  const reading: Reading = { kind: "coverage", ...isoRange(from, now), reporting_calls: reporting, calls, baseline };
  if (reporting / calls < baseline * (open ? COVERAGE_BACK : COVERAGE_LOST)) {
    return { kind: "breach", reading, memory: { baseline } };
  }
  return open ? { kind: "clear", reading } : STEADY;
};

export async function watchNoCalls(rule: NoCallsRule, { source, times, tracked }: Evaluation): Promise<Watch[]> {
  const window = rule.window_minutes * MINUTE_MS;
  const isCoverage = rule.metric === "coverage";
  const outages = isCoverage ? [] : await source.outages((times[0] ?? 0) - OUTAGES_WITHIN_MS);
  const starts = isCoverage ? [] : times.flatMap((time) => windowStarts(rule, outages, time));
  const buckets = await source.traffic({
    groupBy: groupingOf(rule),
    filters: rule.filters,
    counters: [...ATTEMPTS, "reporting_calls"],
    edges: edgesFor(times, [window], starts),
    historyFrom: isCoverage ? baselineStart(times[0] ?? 0, window) : undefined,
  });
  const traffic = new Timelines(buckets);
  const judge = isCoverage ? judgeCoverage : judgeTraffic(outages);
  return distinctGroups(traffic.groups, tracked).map((group) => {
    const own = traffic.of(group);
    return {
      group,
      quietUntil: (now) => own.next(uptimeStart(outages, now, 2 * window)),
      judge: (now, past) => judge(rule, own, now, past),
    };
  });
}
