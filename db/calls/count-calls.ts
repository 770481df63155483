import { sql } from "drizzle-orm";
import type { CallsQuery } from "@/domain/calls/record";
import { FLAG_COUNTERS } from "@/domain/metrics/counters";
import { countersOf } from "@/domain/metrics/definitions";
import { type Flag, partsOf } from "@/domain/metrics/facts";
import { QUERY_LIMITS } from "@/domain/metrics/query";
import { analyticRows, type Executor } from "../client";
import { queryMetrics } from "../metrics/query-metrics";
import { keptSince } from "../retention/periods";
import { isSelected } from "./list-calls";

/** The counters whose sum, less that of `less`, is the number of these calls, if there are such. */
function countersFor({
  metric,
  without = [],
  search,
  finding = {},
}: CallsQuery): { sum: Flag[]; less: Flag[] } | undefined {
  if (search || Object.values(finding).some(Boolean)) return undefined;
  const wanted = metric ? countersOf(metric) : ["calls", "failed_calls"];
  const sum = FLAG_COUNTERS.filter((counter) => wanted.includes(counter));
  const less = sum.flatMap(partsOf).filter((part) => without.includes(part));
  return sum.length === wanted.length && less.length === new Set(without).size ? { sum, less } : undefined;
}

/** How many calls a list has. Rollups give that for any number of calls; other lists are counted up to a limit. */
export async function countCalls(db: Executor, query: CallsQuery): Promise<{ count: number; capped: boolean }> {
  const counters = countersFor(query);
  if (counters) {
    const { sum, less } = counters;
    const from = Math.max(query.from, await keptSince(db, "calls"));
    const asked = { from, to: query.to, filters: query.filters, metrics: [...sum, ...less] };
    const [row] = from < query.to ? (await queryMetrics(db, asked)).rows : [];
    const total = (flags: Flag[]): number => flags.reduce((count, flag) => count + (row?.[flag] ?? 0), 0);
    return { count: total(sum) - total(less), capped: false };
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
