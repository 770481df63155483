import { sql } from "drizzle-orm";
import type { CountMetric } from "@/domain/metrics/definitions";
import type { Group } from "@/domain/metrics/dimensions";
import type { QueryScope } from "@/domain/metrics/query";
import { hasLabelsOfSource } from "../calls/sources";
import { analyticRows, type Executor, rows } from "../client";
import { queryMetrics } from "../metrics/query-metrics";
import { inRange } from "../scope";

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
  scope: QueryScope,
  metrics: readonly CountMetric[],
  limit: number,
): Promise<CountsByService> {
  const query = { ...scope, metrics };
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

export async function findingsByCause(
  db: Executor,
  scope: QueryScope,
): Promise<{ environment: string; service: string; cause: string; findings: number }[]> {
  return analyticRows(
    db,
    sql`select environment, service, cause, sum(count)::float8 as findings
      from (select source_id, cause, count(*) from findings
        where ${inRange(scope)} and ${await hasLabelsOfSource(db, scope.filters)} group by 1, 2) as counted
      join sources on id = source_id group by 1, 2, 3 order by 4 desc, 1, 2, 3`,
  );
}

export interface ReasonTotal {
  side: "refusal" | "loss";
  reason: string;
  count: number;
}

/** Refusals and losses summed over all services, with no limit on rows. */
export function totalsByReason(db: Executor, since: Date): Promise<ReasonTotal[]> {
  return rows<ReasonTotal>(
    db,
    sql`select 'refusal' as side, reason, sum(count)::float8 as count
        from ingest_refusals where hour >= ${since.toISOString()} group by reason
        union all
        select 'loss', reason, sum(count)::float8 from senders where last_seen >= ${since.toISOString()} group by reason`,
  );
}
