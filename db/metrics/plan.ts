import type { MetricsQuery } from "@/domain/metrics/query";
import { ceilTo, DAY_MS, floorTo, INTERVAL_MS, type TimeRange } from "@/domain/time";
import { activeFilters } from "../scope";
import { hasLabel, ROLLUPS, type Rollup } from "./rollups";

/** A stretch of the range, and the rollup that answers it; without one, the calls themselves do. */
export interface Segment extends TimeRange {
  rollup?: Rollup;
}

export interface Plan extends TimeRange {
  segments: Segment[];
}

/** Takes whole buckets from the coarsest rollup, and leaves its ragged edges to the finer ones. */
function split({ from, to }: TimeRange, [rollup, ...finer]: Rollup[]): Segment[] {
  if (from >= to) return [];
  if (!rollup) return [{ from, to }];
  const start = ceilTo(from, INTERVAL_MS[rollup.grain]);
  const end = floorTo(to, INTERVAL_MS[rollup.grain]);
  if (start >= end) return split({ from, to }, finer);
  return [...split({ from, to: start }, finer), { from: start, to: end, rollup }, ...split({ from: end, to }, finer)];
}

export function planQuery(query: MetricsQuery, callsKeptSince: number): Plan {
  const labels = [...(query.groupBy ?? []), ...activeFilters(query.filters).map(([label]) => label)];
  const [daily, hourly] = (["day", "hour"] as const).map((grain) =>
    ROLLUPS.find((rollup) => rollup.grain === grain && labels.every((label) => hasLabel(rollup, label))),
  );
  const bucket = INTERVAL_MS[query.interval ?? "day"];
  const usable = [daily, hourly].filter((rollup): rollup is Rollup => !!rollup && INTERVAL_MS[rollup.grain] <= bucket);
  const kept = { from: Math.max(query.from, callsKeptSince), to: Math.max(query.to, callsKeptSince) };
  if (query.from >= callsKeptSince || !daily) return { ...kept, segments: split(kept, usable) };

  const older = { from: floorTo(query.from, DAY_MS), to: ceilTo(Math.min(query.to, callsKeptSince), DAY_MS) };
  return {
    from: older.from,
    to: Math.max(older.to, query.to),
    segments: [{ ...older, rollup: daily }, ...split(kept, usable)],
  };
}
