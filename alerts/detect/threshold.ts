import type { RuleOf } from "@/domain/alerts/rule";
import type { Counter } from "@/domain/metrics/counters";
import { countersNeeded, countersOf, deriveMetric, isRate, RATES } from "@/domain/metrics/definitions";
import { MINUTE_MS } from "@/domain/time";
import {
  type Assessment,
  ATTEMPTS,
  distinctGroups,
  type Evaluation,
  edgesFor,
  firesOnAbsence,
  groupingOf,
  isoRange,
  NO_DATA,
  STEADY,
  type Watch,
} from "./detector";
import { CATCH_UP_MS, touchesOutage } from "./outages";
import { type Timeline, Timelines } from "./timeline";

/** A value that stays within this share of the threshold must hold for a while before it resolves an alert. */
const MARGIN = 0.2;
const SETTLE_MS = 5 * MINUTE_MS;

function volumeCounters({ metric }: RuleOf<"threshold">): readonly Counter[] {
  return isRate(metric) ? countersOf(RATES[metric].whole) : ATTEMPTS;
}

function countersFor(rule: RuleOf<"threshold">): Counter[] {
  return [...new Set([...countersNeeded(rule.metric), ...ATTEMPTS])];
}

const RECENT_MS = 5 * MINUTE_MS;
/** The newest calls show a recovery only if the window's rate would have brought this many faults among them. */
const TELLING_FAULTS = 5;

function trendOf(
  rule: RuleOf<"threshold">,
  traffic: Timeline<Counter>,
  { count, calls }: { count: number; calls: number },
  now: number,
): { calmFrom?: number; faultyFrom?: number } {
  const { metric, above, window_minutes } = rule;
  const from = now - RECENT_MS;
  if (above === undefined || window_minutes * MINUTE_MS <= RECENT_MS) return {};
  const recentCalls = traffic.sumAll(volumeCounters(rule), from, now);
  const allowed = above * (isRate(metric) ? recentCalls : RECENT_MS / (window_minutes * MINUTE_MS));
  const faults = traffic.sumAll(countersOf(metric), from, now);
  if (faults > allowed) return { faultyFrom: from };
  const isTelling = recentCalls >= rule.min_calls && (recentCalls * count) / calls >= TELLING_FAULTS;
  return isTelling && faults <= allowed / 2 ? { calmFrom: from } : {};
}

function judge(
  rule: RuleOf<"threshold">,
  counters: Counter[],
  traffic: Timeline<Counter>,
  now: number,
  open: boolean,
): Assessment {
  const { metric, above, below } = rule;
  const from = now - rule.window_minutes * MINUTE_MS;
  const calls = traffic.sumAll(volumeCounters(rule), from, now);
  if (calls < Math.max(rule.min_calls, 1)) return NO_DATA;
  const value = deriveMetric(Object.fromEntries(counters.map((name) => [name, traffic.sum(name, from, now)])), metric);
  if (value === null) return NO_DATA;

  const limit = above ?? below ?? 0;
  const excess = above === undefined ? limit - value : value - limit;
  if (excess <= 0 && !open) return STEADY;
  const count = traffic.sumAll(countersOf(metric), from, now);
  const reading = { kind: "threshold", ...isoRange(from, now), metric, value, count, calls, above, below } as const;
  if (excess > 0) return { kind: "breach", reading, ...(open && trendOf(rule, traffic, reading, now)) };

  // When traffic stops, faults drain out of the window by themselves, and that is no recovery.
  if (count > 0 && traffic.sumAll(ATTEMPTS, now - MINUTE_MS, now) === 0) return STEADY;
  return { kind: "clear", reading, settleMs: -excess < MARGIN * limit ? SETTLE_MS : 0 };
}

export async function watchThresholds(
  rule: RuleOf<"threshold">,
  { source, times, tracked }: Evaluation,
): Promise<Watch[]> {
  const window = rule.window_minutes * MINUTE_MS;
  const counters = countersFor(rule);
  const edges = edgesFor(times, [MINUTE_MS, Math.min(RECENT_MS, window), window]);
  const traffic = new Timelines(
    await source.traffic({ groupBy: groupingOf(rule), filters: rule.filters, counters, edges }),
  );
  const outages = firesOnAbsence(rule) ? await source.outages((edges[0] ?? 0) - CATCH_UP_MS) : [];
  return distinctGroups(traffic.groups, tracked).map((group) => {
    const own = traffic.of(group);
    return {
      group,
      quietUntil: (now) => own.next(now - window),
      judge(now, { open }) {
        const assessment = judge(rule, counters, own, now, open);
        return assessment.kind === "breach" && touchesOutage(outages, now - window, now) ? STEADY : assessment;
      },
    };
  });
}
