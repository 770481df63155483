import { type SQL, sql } from "drizzle-orm";
import type { CallsQuery } from "@/domain/calls/record";
import { FLAG_COUNTERS } from "@/domain/metrics/counters";
import { countersOf } from "@/domain/metrics/definitions";
import { type Flag, partsOf } from "@/domain/metrics/facts";
import { QUERY_LIMITS } from "@/domain/metrics/query";
import { analyticRows, type Executor } from "../client";
import { queryMetrics } from "../metrics/query-metrics";
import { asksForFinding, isOfFindings, isSelected, isSelectedFinding, withinRetention } from "./selection";

/** The counters whose sum, less that of `less`, is the number of these calls, if there are such. */
function countersFor(query: CallsQuery): { sum: Flag[]; less: Flag[] } | undefined {
  const { metric, without = [], search } = query;
  if (search || asksForFinding(query)) return undefined;
  const wanted = metric ? countersOf(metric) : ["calls", "failed_calls"];
  const sum = FLAG_COUNTERS.filter((counter) => wanted.includes(counter));
  const less = sum.flatMap(partsOf).filter((part) => without.includes(part));
  return sum.length === wanted.length && less.length === new Set(without).size ? { sum, less } : undefined;
}

async function countRows(db: Executor, table: SQL, byIndex = false): Promise<number> {
  const [found] = await analyticRows<{ count: number }>(db, sql`select count(*)::int from ${table}`, { byIndex });
  return found?.count ?? 0;
}

/** How many calls a list has. Rollups or findings give that for any number of calls; other lists are counted up to a limit. */
export async function countCalls(db: Executor, asked: CallsQuery): Promise<{ count: number; capped: boolean }> {
  const query = await withinRetention(db, asked);
  const { from, to, filters } = query;
  const counters = countersFor(query);
  if (counters) {
    const { sum, less } = counters;
    const [row] = from < to ? (await queryMetrics(db, { from, to, filters, metrics: [...sum, ...less] })).rows : [];
    const total = (flags: Flag[]): number => flags.reduce((count, flag) => count + (row?.[flag] ?? 0), 0);
    return { count: total(sum) - total(less), capped: false };
  }
  if (isOfFindings(query)) {
    const selected = await isSelectedFinding(db, query, query.metric);
    return { count: await countRows(db, sql`findings where ${selected}`), capped: false };
  }
  const most = QUERY_LIMITS.countedCalls;
  const counted = sql`(select 1 from calls where ${await isSelected(db, query)} limit ${most + 1}) as counted`;
  const count = await countRows(db, counted, Boolean(query.search));
  return { count: Math.min(count, most), capped: count > most };
}
