/** Which calls a list holds. */

import { type SQL, sql } from "drizzle-orm";
import type { CallsQuery } from "@/domain/calls/record";
import { isFindingCounter } from "@/domain/metrics/counters";
import type { Metric } from "@/domain/metrics/definitions";
import type { TimeRange } from "@/domain/time";
import type { Executor } from "../client";
import { countsTowards } from "../metrics/counts-towards";
import { keptSince } from "../retention/periods";
import { activeFilters, inRange } from "../scope";
import { hasLabelsOfSource, spanOfSources } from "./sources";

/** Rollups and findings outlive the calls, and a day's calls are dropped a little after their retention. */
export async function withinRetention(db: Executor, query: CallsQuery): Promise<CallsQuery> {
  return { ...query, from: Math.max(query.from, await keptSince(db, "calls")) };
}

/** A condition on `findings`: it is of a call in the scope, whatever its conversation, and is the kind asked for. */
export async function isSelectedFinding(db: Executor, query: CallsQuery, metric?: Metric): Promise<SQL> {
  const { cause, path: place, outcome } = query.finding ?? {};
  const wanted = Object.entries({ cause, place, outcome })
    .filter(([, value]) => value !== undefined)
    .map(([column, value]) => sql`${sql.identifier(column)} = ${value}`);
  if (metric) wanted.push(sql`${sql.identifier(metric)} > 0`);
  const labels = await hasLabelsOfSource(db, { ...query.filters, conversation: undefined }, { byIndex: true });
  return sql.join([inRange(query), labels, ...wanted], sql` and `);
}

export const asksForFinding = ({ finding = {} }: CallsQuery): boolean =>
  Object.values(finding).some((value) => value !== undefined);

/** Whether the findings alone tell which calls these are. A finding's conversation need not be its call's label. */
export function isOfFindings(query: CallsQuery): boolean {
  const { metric, without = [], search, filters } = query;
  if (search || without.length > 0 || filters.conversation?.length) return false;
  return metric ? isFindingCounter(metric) : asksForFinding(query);
}

const hasFinding = async (db: Executor, query: CallsQuery, metric?: Metric): Promise<SQL> => sql`exists (
  select from findings where (call_id, time) = (calls.id, calls.time) and ${await isSelectedFinding(db, query, metric)})`;

/** Like `countsTowards`, but also for the diagnosis's counters, which are in `findings`. */
const addsTo = async (db: Executor, metric: Metric, query: CallsQuery): Promise<SQL> =>
  isFindingCounter(metric) ? hasFinding(db, query, metric) : countsTowards(metric);

/** No index leads to a release's calls, so the range is cut to the time in which such calls were made. */
async function rangeOf(db: Executor, { from, to, filters, search }: CallsQuery): Promise<TimeRange> {
  const { account: _account, conversation: _conversation, ...ofSource } = filters;
  const span = search || activeFilters(ofSource).length === 0 ? { from, to } : await spanOfSources(db, ofSource);
  return span ? { from: Math.max(from, span.from), to: Math.min(to, span.to) } : { from, to: from };
}

/** The condition that a row of `calls` is among those asked for. */
export async function isSelected(db: Executor, query: CallsQuery): Promise<SQL> {
  const { metric, without = [], search, filters } = query;
  const conditions = [inRange(await rangeOf(db, query)), await hasLabelsOfSource(db, filters)];
  if (asksForFinding(query)) conditions.push(await hasFinding(db, query));
  if (metric) conditions.push(await addsTo(db, metric, query));
  for (const excluded of without) conditions.push(sql`not ${await addsTo(db, excluded, query)}`);
  if (search) conditions.push(sql`${search} in (id, request_id, conversation, end_user, trace_id)`);
  return sql.join(conditions, sql` and `);
}
