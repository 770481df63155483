import { type SQL, sql } from "drizzle-orm";
import { type Bucket, ONSET_GAP_MS, type OnsetCount, type OnsetQuery } from "@/domain/alerts/series";
import { faultBits, RETRY_WAIT_MS } from "@/domain/conversations/faults";
import { countsAny } from "@/domain/metrics/facts";
import { toIso } from "@/domain/time";
import type { Executor } from "../client";
import { callsWithFault, faultyCalls, IS_UNLINKED } from "../conversations/faulty-calls";
import { succeeded } from "../metrics/counts-towards";
import { inScope } from "../scope";
import { scopeOf, sumBuckets } from "./buckets";
import { MARKED_FINDINGS } from "./causes";

/** After this long without its diagnosis a call counts by itself, so a stuck diagnosis cannot hold alerts back. */
const IS_OVERDUE = sql`(id, time) in (
  with overdue as materialized (select call_id, call_time from diagnosis_queue where queued_at < now() - interval '5 minutes')
  select * from overdue)`;

const UNANSWERED = faultBits((fault) => fault === "failed_calls" || fault === "prefix_rejected_calls");

/** A late call's retry is as late, so the wait for it runs from the call's arrival. */
function awaitsRetry({ stuckOnly }: OnsetQuery, now: number): SQL {
  if (!stuckOnly) return sql`false`;
  return sql`case when arrived_at <= ${toIso(now)} then arrived_at else time end > ${toIso(now - RETRY_WAIT_MS)}`;
}

/** The conversations whose every break has a cause marked as intended. */
function isIntended({ metric, includeIntended }: OnsetQuery, from: number): SQL {
  if (includeIntended || !countsAny(metric, "canBeIntended")) return sql`false`;
  return sql`conversation_id in (
    select conversation_id from ${MARKED_FINDINGS}
    where exists (select 1 from cause_marks where mark = 'intended')
      and breaks > 0 and conversation_id is not null and time >= ${toIso(from)}
    group by conversation_id having bool_and(mark is not distinct from 'intended'))`;
}

/**
 * Counts affected calls, and among them the onsets: those with which a conversation became affected. A call that waits
 * for its diagnosis or its retry is no onset yet, but is affected, or waiting would look like recovery.
 */
export async function readOnsets(
  db: Executor,
  query: OnsetQuery,
  counted: SQL,
  now = scopeOf(query).to,
): Promise<Bucket<OnsetCount>[]> {
  const { metric, stuckOnly, edges, groupBy } = query;
  const scope = scopeOf(query);
  const waits = awaitsRetry(query, now);
  const calls = sql`
    select *, 1 as affected_calls, ((${IS_UNLINKED} or ${IS_OVERDUE}) and not ${waits})::int as unlinked_calls
    from ${callsWithFault([metric])}
    where ${inScope(scope)} and ${counted} and ${stuckOnly ? sql`not ${succeeded("call")}` : sql`true`}`;

  // Reads from before the range, to see which conversations were affected already.
  const earliest = scope.from - ONSET_GAP_MS;
  const steps = sql`with marked as materialized (
    select *, ${isIntended(query, earliest)} or (${stuckOnly}::boolean and answered) as is_left_out
    from ${faultyCalls([metric], { ...scope, from: earliest })} and ${counted})`;
  // A call that was answered itself is not among those counted above, so there is nothing to take back.
  const wasCounted = stuckOnly ? sql`(faults & ${UNANSWERED}) <> 0` : sql`true`;
  const onsets = sql`
    select *, -(is_left_out and ${wasCounted})::int as affected_calls,
      (not is_left_out and not ${waits} and coalesce(gap > ${ONSET_GAP_MS} * interval '1 ms', true))::int as conversations
    from (
      select *, time - lag(time) over (partition by conversation_id, service collate "C", is_left_out order by time, number) as gap
      from marked) as gaps
    where time >= ${toIso(scope.from)}`;
  return [
    ...(await sumBuckets<OnsetCount>(db, calls, edges, groupBy, ["affected_calls", "unlinked_calls"])),
    ...(await sumBuckets<OnsetCount>(db, onsets, edges, groupBy, ["affected_calls", "conversations"], steps)),
  ];
}
