import { type SQL, sql } from "drizzle-orm";
import { type CallsQuery, type CallsResult, toCursor } from "@/domain/calls/record";
import { isFindingCounter } from "@/domain/metrics/counters";
import type { Metric } from "@/domain/metrics/definitions";
import { QUERY_LIMITS } from "@/domain/metrics/query";
import { analyticRows, type Executor } from "../client";
import { countsTowards } from "../metrics/counts-towards";
import { inScope } from "../scope";
import { toCallRecord } from "./call-row";

/** Like `countsTowards`, but also for the diagnosis's counters, which are in `findings`. */
function addsTo(metric: Metric, query: CallsQuery): SQL {
  if (isFindingCounter(metric)) {
    return sql`exists (select from (select * from findings where ${inScope({ ...query, filters: {} })}) as findings
      where (call_id, findings.time) = (labelled_calls.id, labelled_calls.time) and ${sql.identifier(metric)} > 0)`;
  }
  return countsTowards(metric);
}

function hasFinding({ finding = {}, from, to }: CallsQuery): SQL[] {
  const wanted = Object.entries({ cause: finding.cause, place: finding.path, outcome: finding.outcome })
    .filter(([, value]) => value !== undefined)
    .map(([column, value]) => sql`${sql.identifier(column)} = ${value}`);
  if (wanted.length === 0) return [];
  const conditions = sql.join([inScope({ from, to, filters: {} }), ...wanted], sql` and `);
  return [sql`(id, time) in (select call_id, time from findings where ${conditions})`];
}

/** The condition that a row of `labelled_calls` is among the calls asked for. */
export function isSelected(query: CallsQuery): SQL {
  const { metric, without = [], search, after } = query;
  const conditions = [inScope(query), ...hasFinding(query)];
  if (metric) conditions.push(addsTo(metric, query));
  for (const excluded of without) conditions.push(sql`not ${addsTo(excluded, query)}`);
  if (search) conditions.push(sql`${search} in (id, request_id, conversation, end_user, trace_id)`);
  if (after) conditions.push(sql`time <= ${after.time} and (time, id) < (${after.time}, ${after.id})`);
  return sql.join(conditions, sql` and `);
}

export async function listCalls(db: Executor, query: CallsQuery): Promise<CallsResult> {
  const { search, limit = QUERY_LIMITS.defaultCalls } = query;
  // A search matches few rows, so it must find them by index first, and not walk through time looking for them.
  const found = await analyticRows<{ call: Record<string, unknown> }>(
    db,
    sql`with matching as ${sql.raw(search ? "materialized" : "not materialized")} (
        select * from labelled_calls where ${isSelected(query)})
      select row_to_json(page) as call
      from (select * from matching order by time desc, id desc limit ${limit + 1}) as page
      order by time desc, id desc`,
    { byIndex: Boolean(search) },
  );
  const page = found.slice(0, limit).map(({ call }) => toCallRecord(call));
  const last = page.at(-1);
  return { rows: page, next_cursor: last && found.length > limit ? toCursor(last) : null };
}
