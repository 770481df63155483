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
import { INTERVAL_MS, toIso } from "@/domain/time";
import { hasLabelsOfSource } from "../calls/sources";
import { analyticRows, type Executor } from "../client";
import { keptSince } from "../retention/periods";
import { inRanges, inScope } from "../scope";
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

const bucketOf = ({ interval }: MetricsQuery): string[] =>
  interval ? [`date_bin('${INTERVAL_MS[interval]} ms', time, 'epoch') as bucket`] : [];

/** Only names from the vocabulary reach the SQL's text. */
function sumBy(keys: readonly string[], sums: readonly string[], from: string, condition: SQL): SQL {
  const positions = keys.map((_, index) => String(index + 1));
  return sql`select ${sql.raw(`${[...keys, ...sums]} from ${from}`)} where ${condition} ${groupedBy(positions)}`;
}

const sumsOf = (counters: readonly Counter[]): string[] => counters.map((name) => `sum(${name})::bigint as ${name}`);

/** Queries of a bucket, the group's labels and the counters: one for each rollup, one for the calls and one for findings. */
async function partsOf(db: Executor, query: MetricsQuery, plan: Plan, counters: Counter[]): Promise<SQL[]> {
  const { groupBy = [], filters, interval } = query;
  const [ofCalls, ofFindings] = [counters.filter((name) => !isFindingCounter(name)), counters.filter(isFindingCounter)];
  function part(summed: SQL, own: Counter[], join = ""): SQL {
    const padded = counters.map((name) => (own.includes(name) ? name : `null::bigint as ${name}`));
    const columns = [...(interval ? ["bucket"] : []), ...groupBy, ...padded];
    return sql`select ${sql.raw(columns.join())} from (${summed}) as summed ${sql.raw(join)}`;
  }
  const parts = plan.segments.flatMap(({ rollup, ...range }) => {
    if (!rollup) return [];
    const from = `${rollup.table} ${rollup.keys.includes("source_id") ? WITH_SOURCE : ""}`;
    return part(
      sumBy([...bucketOf(query), ...groupBy], sumsOf(ofCalls), from, inScope({ ...range, filters })),
      ofCalls,
    );
  });

  // These two are summed before they get their labels, so that Citus need not send `sources` to its workers.
  const edges = plan.segments.filter(({ rollup }) => !rollup);
  const keys = new Set(groupBy.map((name) => (name === "account" ? name : "source_id")));
  let labels: SQL | undefined;
  for (const [table, ranges, own] of [["calls", edges, ofCalls] as const, ["findings", [plan], ofFindings] as const]) {
    if (ranges.length === 0 || own.length === 0) continue;
    labels ??= await hasLabelsOfSource(db, filters);
    const summed = sumBy([...bucketOf(query), ...keys], sumsOf(own), table, sql`${inRanges(ranges)} and ${labels}`);
    parts.push(part(summed, own, keys.has("source_id") ? WITH_SOURCE : ""));
  }
  return parts;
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
  const parts = await partsOf(db, query, plan, counters);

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
