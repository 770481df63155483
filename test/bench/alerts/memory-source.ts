import { type AlertGroup, groupKey } from "@/metrics/alert";
import type { Bucket, SeriesQuery, SeriesSource } from "@/metrics/alert-series";
import { countersOf } from "@/metrics/definitions";
import { DAY_MS, floorTo } from "@/metrics/time";
import type { Conversation } from "./traffic";

function edgeAt(edges: readonly number[], time: number) {
  let [low, high] = [0, edges.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((edges[middle] ?? 0) <= time) low = middle + 1;
    else high = middle;
  }
  return low < edges.length ? edges[low - 1] : undefined;
}

function tally<Name extends string>({ groupBy, filters }: SeriesQuery) {
  const groups = new Map<string, Map<number, Bucket<Name>>>();
  const wanted = Object.entries(filters).map(([label, values]) => [label as keyof AlertGroup, new Set(values)] as const);
  return {
    buckets: () => [...groups.values()].flatMap((buckets) => [...buckets.values()]),
    /** Gives a function that adds one to some counts, or nothing if the labels are filtered out. */
    adderFor(labels: AlertGroup) {
      if (!wanted.every(([label, values]) => values.has(labels[label] ?? ""))) return undefined;
      const group = Object.fromEntries(groupBy.map((label) => [label, labels[label]]));
      const buckets = groups.get(groupKey(group)) ?? new Map<number, Bucket<Name>>();
      groups.set(groupKey(group), buckets);
      return (time: number | undefined, ...names: Name[]) => {
        if (time === undefined) return;
        const bucket: Bucket<Name> = buckets.get(time) ?? { group, time, counts: {} };
        buckets.set(time, bucket);
        for (const name of names) bucket.counts[name] = (bucket.counts[name] ?? 0) + 1;
      };
    },
  };
}

/** Counts simulated conversations as the database counts stored ones. A test holds the two together. */
export function memorySource(all: readonly Conversation[], { linked = true } = {}): SeriesSource {
  return {
    async traffic(query) {
      const { edges, historyFrom = Number.POSITIVE_INFINITY } = query;
      const counts = tally<Conversation["fault"]>(query);
      for (const { group, times, brokenFrom, fault } of all) {
        const add = counts.adderFor(group);
        for (const [index, time] of add ? times.entries() : []) {
          const edge = time >= historyFrom && time < (edges[0] ?? 0) ? floorTo(time, DAY_MS) : edgeAt(edges, time);
          if (index < brokenFrom) add?.(edge, "calls", "reporting_calls");
          else if (fault.endsWith("_error_calls")) add?.(edge, "failed_calls", fault);
          else add?.(edge, "calls", "reporting_calls", fault);
        }
      }
      return counts.buckets();
    },
    async onsets(query) {
      const counts = tally<"conversations" | "unlinked_calls" | "affected_calls">(query);
      for (const { group, times, brokenFrom, fault } of all) {
        if (brokenFrom >= times.length || !countersOf(query.metric).includes(fault)) continue;
        const add = counts.adderFor(group);
        for (const [index, time] of times.slice(brokenFrom).entries()) {
          const onset = linked ? (index === 0 ? (["conversations"] as const) : []) : (["unlinked_calls"] as const);
          add?.(edgeAt(query.edges, time), "affected_calls", ...onset);
        }
      }
      return counts.buckets();
    },
    causes: () => Promise.reject(new Error("Simulated conversations have no outlines, and so no causes")),
  };
}
