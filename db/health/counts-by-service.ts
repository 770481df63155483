import type { CountMetric } from "@/metrics/definitions";
import type { Group } from "@/metrics/dimensions";
import type { TimeRange } from "@/metrics/time";
import type { Executor } from "../client";
import { queryMetrics } from "../metrics/query-metrics";

export const SERVICE_LABELS = ["environment", "service", "model"] as const;

type Values = Partial<Record<CountMetric, number | null>>;

export interface CountsByService {
  named: (Group & Values)[];
  /** The sum of the groups past the limit, if there are any. */
  rest?: Values;
}

/** The `limit` groups with the most calls. One snapshot serves both queries, so that the rest is exact. */
export function countsByService(
  db: Executor,
  range: TimeRange,
  metrics: readonly CountMetric[],
  limit: number,
): Promise<CountsByService> {
  const query = { ...range, filters: {}, metrics };
  return db.transaction(
    async (tx) => {
      const { rows: named, truncated } = await queryMetrics(tx, { ...query, groupBy: SERVICE_LABELS, limit });
      if (!truncated) return { named };
      const [all] = (await queryMetrics(tx, query)).rows;
      const rest = metrics.map((metric) => {
        const total = all?.[metric] ?? null;
        return [metric, total === null ? null : named.reduce((left, row) => left - (row[metric] ?? 0), total)];
      });
      return { named, rest: Object.fromEntries(rest) };
    },
    { isolationLevel: "repeatable read", accessMode: "read only" },
  );
}
