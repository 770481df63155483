import type { AlertGroup } from "@/domain/alerts/alert";
import type { LabelFilters, RuleOf } from "@/domain/alerts/rule";
import type { SeriesQuery } from "@/domain/alerts/series";
import { floorTo } from "@/domain/time";
import { CLUMP_BUCKET_MS, type Clumps, clumpSize } from "./baseline";
import { baselineStart, distinctGroups, type Evaluation, edgesFor, groupingOf, type Watch } from "./detector";
import {
  type Firing,
  judgeOpen,
  judgeQuiet,
  LONGEST_MS,
  RECENT_MS,
  SHORTEST_MS,
  SPIKE_EDGES_MS,
  type Starts,
} from "./spike-judge";
import { denominatorsOf, SpikeSeries, TRAFFIC } from "./spike-series";
import { Timelines } from "./timeline";

function environmentOf({ environment }: AlertGroup): AlertGroup {
  return { environment };
}

function clumpEdges(from: number, to: number): number[] {
  return Array.from({ length: Math.ceil((to - from) / CLUMP_BUCKET_MS) }, (_, index) => from + index * CLUMP_BUCKET_MS);
}

/** Remembers each answer, because a replay asks again every minute and for every group. */
function clumpSizes(): (wider: SpikeSeries, environment: string | undefined, now: number) => Clumps {
  const known = new Map<string, Clumps>();
  return (wider, environment, now) => {
    const [from, to] = [baselineStart(now), floorTo(now - RECENT_MS, CLUMP_BUCKET_MS)];
    const isNew = !wider.hasEvidence(from, now - LONGEST_MS);
    if (wider.onsets.sum("unlinked_calls", from, to) === 0) return clumpSize(wider.onsets, to, to, isNew);
    const key = `${from} ${to} ${isNew} ${environment}`;
    const size = known.get(key) ?? clumpSize(wider.onsets, from, to, isNew);
    known.set(key, size);
    return size;
  };
}

const EVERYTHING = { groupBy: ["environment"], filters: {} } as const;

/** Counting conversations takes every call of the baseline, so it is put off until a group is about to fire. */
function startsOnDemand(
  { source, times }: Evaluation,
  scope: Omit<SeriesQuery, "edges">,
): (group: AlertGroup, now: number) => Promise<Starts> {
  const known = new Map<number, Record<keyof Starts, Timelines<"starts">>>();
  return async (group, now) => {
    const from = baselineStart(now);
    let starts = known.get(from);
    if (!starts) {
      const sameBaseline = times.filter((time) => baselineStart(time) === from);
      const edges = edgesFor(sameBaseline, SPIKE_EDGES_MS, [from]);
      const own = new Timelines(await source.starts({ ...scope, edges }));
      starts = { own, wider: new Timelines(await source.starts({ ...EVERYTHING, edges })) };
      known.set(from, starts);
    }
    return { own: starts.own.of(group), wider: starts.wider.of(environmentOf(group)) };
  };
}

export async function watchSpikes(rule: RuleOf<"spike">, evaluation: Evaluation): Promise<Watch[]> {
  const { source, times, tracked, timesOf = () => times } = evaluation;
  const [first = 0, last = 0] = [times[0], times.at(-1)];
  const historyFrom = baselineStart(first);
  const groupBy = groupingOf(rule);
  const onsetQuery = {
    metric: rule.metric,
    includeIntended: rule.include_intended,
    stuckOnly: rule.stuck_only,
    edges: edgesFor(times, SPIKE_EDGES_MS, clumpEdges(historyFrom, last)),
  };
  const onsetBuckets = await source.onsets({ ...onsetQuery, groupBy, filters: rule.filters });
  const onsets = new Timelines(onsetBuckets);

  // Faults are cheap to read and traffic is not, so traffic is read only for groups that could fire.
  const suspects = onsets.groups.filter((group) => {
    const [from = first, to = last] = [timesOf(group)[0], timesOf(group).at(-1)];
    const since = (window: number): number =>
      onsets.of(group).sumAll(["conversations", "unlinked_calls"], from - window, to);
    return since(SHORTEST_MS) > 0 && since(LONGEST_MS) >= rule.min_conversations;
  });
  const groups = distinctGroups(suspects, tracked);
  if (groups.length === 0) return [];

  const filters: LabelFilters = { ...rule.filters };
  if (groupBy.includes("account")) filters.account = [...new Set(groups.flatMap((group) => group.account ?? []))];
  const trafficQuery = { counters: TRAFFIC, edges: edgesFor(times, SPIKE_EDGES_MS), historyFrom };
  const traffic = new Timelines(await source.traffic({ ...trafficQuery, groupBy, filters }));

  const isFiltered = Object.keys(rule.filters).some((label) => label !== "environment");
  const allOnsets = isFiltered ? await source.onsets({ ...onsetQuery, ...EVERYTHING }) : onsetBuckets;
  const widerOnsets = new Timelines(allOnsets, environmentOf);
  const widerTraffic = new Timelines(await source.traffic({ ...trafficQuery, ...EVERYTHING }));

  const denominators = denominatorsOf(rule.metric);
  const clumpAt = clumpSizes();
  const startsAt = startsOnDemand(evaluation, { groupBy, filters });
  return groups.map((group) => {
    const environment = environmentOf(group);
    const own = new SpikeSeries(onsets.of(group), traffic.of(group), denominators);
    const wider = new SpikeSeries(widerOnsets.of(environment), widerTraffic.of(environment), denominators);
    return {
      group,
      quietUntil: (now) => own.onsets.next(now - SHORTEST_MS),
      async judge(now, { open, memory }) {
        const spike = { rule, own, wider, now };
        const firing = memory as Firing | undefined;
        if (open && firing) return judgeOpen(spike, firing);
        const clump = clumpAt(wider, group.environment, now);
        const assessment = judgeQuiet(spike, clump, firing);
        return assessment.kind === "breach" ? judgeQuiet(spike, clump, firing, await startsAt(group, now)) : assessment;
      },
    };
  });
}
