import type { Reading } from "@/domain/alerts/alert";
import type { RuleOf } from "@/domain/alerts/rule";
import { MINUTE_MS, type TimeRange } from "@/domain/time";
import {
  type Assessment,
  baselineStart,
  distinctGroups,
  type Evaluation,
  edgesFor,
  groupingOf,
  isoRange,
  NO_DATA,
  STEADY,
  type Watch,
} from "./detector";
import { LONGEST_MS, SPIKE_EDGES_MS } from "./spike-judge";
import { denominatorsOf, SpikeSeries, TRAFFIC } from "./spike-series";
import { Timelines } from "./timeline";

/** A few long conversations can hold a rate up by themselves. */
const MIN_CONVERSATIONS = 20;
/** As many affected calls with no known conversation stand for one. */
const CLUMP = 15;

/** The day or two before a spike's longest window, or before the rule's own if that is longer. */
function historyOf(now: number, windowMs: number): TimeRange {
  const recent = Math.max(windowMs, LONGEST_MS);
  return { from: baselineStart(now, recent), to: now - recent };
}

function judge(rule: RuleOf<"threshold">, series: SpikeSeries, now: number, open: boolean): Assessment {
  const { metric, above = 0 } = rule;
  const window = rule.window_minutes * MINUTE_MS;
  const { from, affected, calls } = series.span(now - window, now, CLUMP);
  if (calls < Math.max(rule.min_calls, 1) || !series.hasEvidence(from, now)) return NO_DATA;
  const value = affected / calls;
  const reading: Reading = { kind: "threshold", ...isoRange(from, now), metric, value, count: affected, calls, above };
  if (value <= above) return open && value <= above / 2 ? { kind: "clear", reading } : STEADY;

  const earlier = historyOf(now, window);
  const history = series.span(earlier.from, earlier.to, CLUMP);
  // A rate that has doubled is a rise, which is a spike rule's to report.
  const wasAsHigh = history.affected / history.calls > Math.max(above, value / 2);
  return open || (wasAsHigh && history.onsets >= MIN_CONVERSATIONS) ? { kind: "breach", reading } : STEADY;
}

/** A threshold for a fault that has been high all along. A spike rule takes such a rate as the group's normal one. */
export async function watchStanding(
  rule: RuleOf<"threshold">,
  { source, times, tracked }: Evaluation,
): Promise<Watch[]> {
  const [first = 0, last = 0] = [times[0], times.at(-1)];
  const window = rule.window_minutes * MINUTE_MS;
  const scope = { groupBy: groupingOf(rule), filters: rule.filters };
  const historyFrom = historyOf(first, window).from;
  // With a spike's own edges, the default rules share one read of the traffic.
  const edges = edgesFor(times, [...SPIKE_EDGES_MS, window]);
  const faults = { ...scope, metric: rule.metric, includeIntended: false, stuckOnly: false };
  const starts = times.map((time) => historyOf(time, window).from);
  const onsets = new Timelines(await source.onsets({ ...faults, edges: edgesFor(edges, [], starts) }));
  const suspects = onsets.groups.filter((group) => onsets.of(group).sum("affected_calls", first - window, last) > 0);
  const groups = distinctGroups(suspects, tracked);
  if (groups.length === 0) return [];

  const traffic = new Timelines(await source.traffic({ counters: TRAFFIC, edges, historyFrom, ...scope }));
  const denominators = denominatorsOf(rule.metric);
  return groups.map((group) => {
    const series = new SpikeSeries(onsets.of(group), traffic.of(group), denominators);
    return {
      group,
      quietUntil: (now) => series.onsets.next(now - window),
      judge: (now, { open }) => judge(rule, series, now, open),
    };
  });
}
