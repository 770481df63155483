import type { MetricsQuery } from "@/domain/metrics/query";
import { ceilTo, DAY_MS, floorTo, INTERVAL_MS, type Stretch, splitRange, type TimeRange } from "@/domain/time";
import { activeFilters } from "../scope";
import { hasLabel, ROLLUPS, type Rollup } from "./rollups";

/** A stretch of the range, and the rollup that answers it; without one, the calls themselves do. */
export type Segment = Stretch<Rollup>;

export interface Plan extends TimeRange {
  segments: Segment[];
}

export function planQuery(query: MetricsQuery, callsKeptSince: number): Plan {
  const labels = [...(query.groupBy ?? []), ...activeFilters(query.filters).map(([label]) => label)];
  const [daily, hourly] = (["day", "hour"] as const).map((grain) =>
    ROLLUPS.find((rollup) => rollup.grain === grain && labels.every((label) => hasLabel(rollup, label))),
  );
  const bucket = INTERVAL_MS[query.interval ?? "day"];
  const usable = [daily, hourly].filter((rollup): rollup is Rollup => !!rollup && INTERVAL_MS[rollup.grain] <= bucket);
  const kept = { from: Math.max(query.from, callsKeptSince), to: Math.max(query.to, callsKeptSince) };
  if (query.from >= callsKeptSince || !daily) return { ...kept, segments: splitRange(kept, usable) };

  const older = { from: floorTo(query.from, DAY_MS), to: ceilTo(Math.min(query.to, callsKeptSince), DAY_MS) };
  return {
    from: older.from,
    to: Math.max(older.to, query.to),
    segments: [{ ...older, rollup: daily }, ...splitRange(kept, usable)],
  };
}
