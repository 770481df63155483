import { sql } from "drizzle-orm";
import type { CallsQuery } from "@/domain/calls/record";
import { FLAG_COUNTERS } from "@/domain/metrics/counters";
import { countersOf } from "@/domain/metrics/definitions";
import { QUERY_LIMITS } from "@/domain/metrics/query";
import { analyticRows, type Executor } from "../client";
import { queryMetrics } from "../metrics/query-metrics";
import { keptSince } from "../retention/periods";
import { isSelected } from "./list-calls";

/** The counters whose sum is the number of these calls, if there are such. */
function countersFor({ metric, without, search, finding = {} }: CallsQuery): (typeof FLAG_COUNTERS)[number][] {
  if (without?.length || search || Object.values(finding).some(Boolean)) return [];
  const wanted = metric ? countersOf(metric) : ["calls", "failed_calls"];
  const flags = FLAG_COUNTERS.filter((counter) => wanted.includes(counter));
  return flags.length === wanted.length ? flags : [];
}

/** How many calls a list has. Rollups give that for any number of calls; other lists are counted up to a limit. */
export async function countCalls(db: Executor, query: CallsQuery): Promise<{ count: number; capped: boolean }> {
  const metrics = countersFor(query);
  if (metrics.length > 0) {
    const from = Math.max(query.from, await keptSince(db, "calls"));
    const rows =
      from < query.to ? (await queryMetrics(db, { from, to: query.to, filters: query.filters, metrics })).rows : [];
    return { count: metrics.reduce((sum, metric) => sum + (rows[0]?.[metric] ?? 0), 0), capped: false };
  }
  const most = QUERY_LIMITS.countedCalls;
  const [found] = await analyticRows<{ count: number }>(
    db,
    sql`select count(*)::int as count from (select 1 from labelled_calls where ${isSelected(query)} limit ${most + 1}) as counted`,
    { byIndex: Boolean(query.search) },
  );
  const count = found?.count ?? 0;
  return { count: Math.min(count, most), capped: count > most };
}
