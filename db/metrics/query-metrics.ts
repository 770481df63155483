import { type SQL, sql } from "drizzle-orm";
import { type Counter, type Counts, isFindingCounter } from "@/domain/metrics/counters";
import {
  countersNeeded,
  countersOf,
  deriveMetric,
  isRate,
  METRICS,
  type Metric,
  RATES,
} from "@/domain/metrics/definitions";
import type { Group } from "@/domain/metrics/dimensions";
import { type MetricsQuery, type MetricsResult, type MetricsRow, QUERY_LIMITS } from "@/domain/metrics/query";
import { INTERVAL_MS, type TimeRange, toIso } from "@/domain/time";
import { analyticRows, type Executor } from "../client";
import { keptSince } from "../retention/periods";
import { inScope } from "../scope";
import { epochMs } from "../sql/time";
import { type Plan, planQuery } from "./plan";

type SummedRow = Group & Partial<Record<Counter, number | null>> & { bucket?: number };

const WITH_SOURCE = "left join sources on sources.id = source_id";

function total(metric: Metric): string {
  return countersOf(metric)
    .map((counter) => `coalesce(sum(${counter}), 0)`)
    .join(" + ");
}

function rank(metric: Metric): string {
  return isRate(metric) ? `(${total(metric)})::float8 / nullif(${total(RATES[metric].whole)}, 0)` : total(metric);
}

function groupedBy(keys: readonly string[]): SQL {
  return sql.raw(keys.length > 0 ? `group by ${keys}` : "");
}

/** Sums one table over one stretch of time. Only names from the vocabulary reach the SQL's text. */
function sumPart(query: MetricsQuery, range: TimeRange, from: string, sums: string[]): SQL {
  const bucket = query.interval && `date_bin('${INTERVAL_MS[query.interval]} ms', time, 'epoch') as bucket`;
  const keys = [...(bucket ? [bucket] : []), ...(query.groupBy ?? [])];
  const positions = keys.map((_, index) => String(index + 1));
  return sql`select ${sql.raw(`${[...keys, ...sums]} from ${from}`)}
    where ${inScope({ ...range, filters: query.filters })} ${groupedBy(positions)}`;
}

function toMetricsRow(row: SummedRow, { groupBy = [], metrics = METRICS }: MetricsQuery): MetricsRow {
  const derived: Record<string, unknown> = {};
  for (const dimension of groupBy) derived[dimension] = row[dimension];
  if (row.bucket !== undefined) derived.time = toIso(row.bucket);
  for (const metric of metrics) derived[metric] = deriveMetric(row as Counts, metric);
  return derived as MetricsRow;
}

/** One statement, so that rollups, calls and findings are read as of one moment. */
export async function runPlan(
  db: Executor,
  query: MetricsQuery,
  plan: Plan,
): Promise<Pick<MetricsResult, "rows" | "truncated">> {
  const { groupBy = [], interval, limit = QUERY_LIMITS.defaultRows, metrics = METRICS, sort = "calls" } = query;
  const counters = [...new Set([...metrics, sort, "calls" as const, "failed_calls" as const].flatMap(countersNeeded))];
  const sums = (ofFindings: boolean): string[] =>
    counters.map((name) => `${isFindingCounter(name) === ofFindings ? `sum(${name})` : "null"}::bigint as ${name}`);
  const parts = plan.segments.map(({ rollup, ...range }) => {
    const join = !rollup || rollup.keys.includes("source_id") ? WITH_SOURCE : "";
    return sumPart(query, range, `${rollup?.table ?? "calls"} ${join}`, sums(false));
  });
  if (counters.some(isFindingCounter)) parts.push(sumPart(query, plan, `findings ${WITH_SOURCE}`, sums(true)));

  const bucket = interval ? ["bucket"] : [];
  const columns = [
    ...bucket.map(() => sql`${epochMs("bucket")} as bucket`),
    ...groupBy.map((name) => sql.raw(name)),
    ...counters.map((name) => sql.raw(`sum(${name})::float8 as ${name}`)),
  ];
  const order = [
    ...bucket,
    `${rank(sort)} desc nulls last`,
    `${total("calls")} desc`,
    ...groupBy.map((name) => `${name} collate "C"`),
  ];
  const summed =
    plan.segments.length === 0
      ? []
      : await analyticRows<SummedRow>(
          db,
          sql`select ${sql.join(columns, sql`,`)} from (${sql.join(parts, sql` union all `)}) as parts
            ${groupedBy([...bucket, ...groupBy])}
            having ${sql.raw(`${total("calls")} + ${total("failed_calls")}`)} > 0
            order by ${sql.raw(order.join())} limit ${limit + 1}`,
        );

  return { rows: summed.slice(0, limit).map((row) => toMetricsRow(row, query)), truncated: summed.length > limit };
}

export async function queryMetrics(db: Executor, query: MetricsQuery): Promise<MetricsResult> {
  const callsKeptSince = await keptSince(db, "calls");
  const plan = planQuery(query, callsKeptSince);
  const answer = await runPlan(db, query, plan);
  return { from: toIso(plan.from), to: toIso(plan.to), ...answer, calls_kept_since: toIso(callsKeptSince) };
}
