import { type SQL, sql } from "drizzle-orm";
import type { AlertGroup } from "@/domain/alerts/alert";
import type { Impact } from "@/domain/alerts/incident";
import type { LabelFilters } from "@/domain/alerts/rule";
import type { CauseKey } from "@/domain/causes/status";
import type { Metric } from "@/domain/metrics/definitions";
import type { Dimension } from "@/domain/metrics/dimensions";
import type { QueryScope } from "@/domain/metrics/query";
import { DAY_MS, toIso } from "@/domain/time";
import { outside } from "../alerts/buckets";
import { IS_ONE_TIME } from "../causes/recurring";
import { ofCause, ofCauseIn } from "../causes/status";
import { analyticRows, type Executor } from "../client";
import { callsWithFault, faultyCalls, IS_UNLINKED } from "../conversations/faulty-calls";
import { inScope } from "../scope";
import { epochMs, isoTime } from "../sql/time";

/** Calls that count towards any of some metrics, or else the diagnosis's findings: of one cause, or of all. */
export type Fault = { metrics: readonly Metric[] } | { cause: CauseKey | null };

function affected(fault: Fault, scope: QueryScope): SQL {
  const labels = sql`time, account, model, service, release, environment, route, conversation`;
  if ("cause" in fault) {
    return sql`select call_id as id, ${labels} from labelled_findings
      where ${inScope(scope)} and ${fault.cause ? ofCause(fault.cause) : sql`true`}`;
  }
  return sql`select id, ${labels} from ${callsWithFault(fault.metrics)} where ${inScope(scope)}`;
}

export type AffectedRow = AlertGroup & { service: string; release: string; calls: number };

/** Affected calls for each group, service and release, most first. */
export function countAffected(
  db: Executor,
  fault: Fault,
  scope: QueryScope,
  groupBy: readonly Dimension[] = [],
  without: readonly LabelFilters[] = [],
): Promise<AffectedRow[]> {
  const labels = sql.raw([...new Set([...groupBy, "service", "release"])].join());
  return analyticRows(
    db,
    sql`select ${labels}, count(*)::int as calls from (${affected(fault, scope)}) as affected where ${outside(without)}
      group by ${labels} order by calls desc, max(time) desc`,
  );
}

/** Whether the cause has findings, and a deploy explains them all. */
export async function isOneTime(
  db: Executor,
  cause: CauseKey,
  scope: QueryScope,
  without: readonly LabelFilters[],
): Promise<boolean> {
  const [found] = await analyticRows<{ one_time: boolean | null }>(
    db,
    sql`select bool_and(${IS_ONE_TIME}) as one_time from labelled_findings
      where ${inScope(scope)} and ${ofCause(cause)} and ${outside(without)}`,
  );
  return found?.one_time ?? false;
}

/** The calls with a fault, less the silenced ones. `cause` narrows them to the conversations that have it. */
export interface Reach {
  fault: Fault;
  cause: CauseKey | null;
  scope: QueryScope;
  without: readonly LabelFilters[];
}

/** The `from` and `where` of those of them that are in a conversation. */
async function linkedHits(db: Executor, { fault, cause, scope, without }: Reach): Promise<SQL> {
  const counted = outside(without);
  if ("cause" in fault)
    return sql`from labelled_findings where ${inScope(scope)} and ${cause ? ofCause(cause) : sql`true`} and ${counted}`;
  const hasCause = cause
    ? sql`conversation_id in (select conversation_id from findings where ${await ofCauseIn(db, cause, scope)})`
    : sql`true`;
  return sql`from ${faultyCalls(fault.metrics, scope)} and ${hasCause} and ${counted}`;
}

export async function listReached(db: Executor, reach: Reach): Promise<string[]> {
  const query = sql`select distinct conversation_id as id ${await linkedHits(db, reach)} and conversation_id is not null`;
  return (await analyticRows<{ id: string }>(db, query)).map(({ id }) => id);
}

export async function countImpact(db: Executor, reach: Reach): Promise<Impact> {
  const { fault, cause, scope, without } = reach;
  const counted = outside(without);
  // Only an outline shows a cause, so a call without a conversation has none.
  const isLoose = "cause" in fault || cause ? sql`false` : IS_UNLINKED;
  const [found] = await analyticRows<Impact>(
    db,
    sql`with linked as materialized (select time, account, conversation_id ${await linkedHits(db, reach)}),
      others as materialized (
        select time, account, ${counted} as counted from (${affected(fault, scope)} and (${isLoose} or not ${counted})) as affected)
      select count(distinct conversation_id)::int as conversations,
        (select count(*)::int from others where counted) as unlinked_calls,
        count(distinct account)::int as accounts,
        (select count(*)::int from others where not counted) as silenced_calls,
        ${isoTime("min(time)")} as first_affected_at
      from (select * from linked union all select time, account, null from others where counted) as hits`,
  );
  return found as Impact;
}

/** After this long without a fault, the next one is no part of the same trouble. */
const LULL = sql`interval '10 minutes'`;

/**
 * Harm is done before any alert fires, most of all when calls arrive late. So this goes back from the start of the
 * scope to the last lull. A fault that has gone on for a day has no beginning to go back to.
 */
export async function faultsBegan(db: Executor, fault: Fault, scope: QueryScope): Promise<number> {
  const day = { ...scope, from: scope.from - DAY_MS, to: scope.from };
  const [found] = await analyticRows<{ time: number | null }>(
    db,
    sql`with faults as materialized (select time from (${affected(fault, day)}) as affected)
      select ${epochMs("max(time)")} as time from (
        select time, time - lag(time, 1, ${toIso(day.from)}::timestamptz) over (order by time) as gap
        from (select time from faults union all select ${toIso(day.to)}::timestamptz) as times) as gaps
      where gap > ${LULL}`,
  );
  return found?.time ?? scope.from;
}
