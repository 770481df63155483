import { sql } from "drizzle-orm";
import type { CallsQuery } from "@/domain/calls/record";
import { countersOf } from "@/domain/metrics/definitions";
import { FLAGS, type Flag, partsOf } from "@/domain/metrics/facts";
import { readBreakdown } from "../breakdowns/read";
import { AMOUNTS } from "../breakdowns/topics";
import { analyticRows, type Executor } from "../client";
import { queryMetrics } from "../metrics/query-metrics";
import { asksForFinding, isOfFindings, isSelected, isSelectedFinding, withinRetention } from "./selection";

/** The counters whose sum, less that of `less`, is the number of these calls, if there are such. */
function countersFor(query: CallsQuery): { sum: Flag[]; less: Flag[] } | undefined {
  const { metric, without = [], search } = query;
  if (search || asksForFinding(query)) return undefined;
  const wanted = metric ? countersOf(metric) : ["calls", "failed_calls"];
  const sum = FLAGS.filter((counter) => wanted.includes(counter));
  const less = sum.flatMap(partsOf).filter((part) => without.includes(part));
  return sum.length === wanted.length && less.length === new Set(without).size ? { sum, less } : undefined;
}

/** How many calls a list has. The calls themselves are counted only where no total gives that. */
export async function countCalls(db: Executor, asked: CallsQuery): Promise<{ count: number }> {
  const query = await withinRetention(db, asked);
  const { from, to, filters, metric, without = [], search } = query;
  const counters = countersFor(query);
  if (counters) {
    const { sum, less } = counters;
    const [row] = from < to ? (await queryMetrics(db, { from, to, filters, metrics: [...sum, ...less] })).rows : [];
    const total = (flags: Flag[]): number => flags.reduce((count, flag) => count + (row?.[flag] ?? 0), 0);
    return { count: total(sum) - total(less) };
  }
  if (metric && AMOUNTS.includes(metric) && without.length === 0 && !search && !asksForFinding(query)) {
    const [row] = await readBreakdown(db, { from, to, filters }, "amounts");
    return { count: row?.counts[metric] ?? 0 };
  }
  const selected = isOfFindings(query)
    ? sql`findings where ${await isSelectedFinding(db, query, metric)}`
    : sql`calls where ${await isSelected(db, query)}`;
  const counting = sql`select count(*)::int from ${selected}`;
  const [found] = await analyticRows<{ count: number }>(db, counting, { byIndex: Boolean(search) });
  return { count: found?.count ?? 0 };
}
