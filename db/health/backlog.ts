import { type SQL, sql } from "drizzle-orm";
import type { Backlog } from "@/metrics/health";
import { type Executor, rows } from "../client";

/** Seconds since the earliest time. Times stamped by a replica whose clock is ahead count as now. */
function longestWait(time: string): SQL {
  return sql.raw(`greatest(extract(epoch from now() - min(${time})), 0)::float8`);
}

/** Leaves out test messages, and notifications that are held back on purpose, to be grouped. */
export async function backlog(db: Executor, since: Date): Promise<Backlog> {
  const [found] = await rows<Backlog>(
    db,
    sql`select * from
        (select count(*)::float8 as diagnosis_waiting, ${longestWait("queued_at")} as diagnosis_lag_seconds
         from diagnosis_queue) as diagnosis,
        (select case when count(*) > 0 then ${longestWait("coalesce(evaluated_at, created_at)")} end as alert_lag_seconds
         from alert_rules where not definition @> '{"paused": true}') as rules,
        (select count(*)::float8 as notifications_waiting,
           ${longestWait("case when attempts = 0 then due_at else created_at end")} as notification_lag_seconds
         from alert_deliveries where status = 'pending' and (attempts > 0 or due_at <= now())) as pending,
        (select count(*)::float8 as notifications_failed
         from alert_deliveries where status = 'failed' and event_ids <> '{}' and attempted_at >= ${since.toISOString()}) as failed`,
  );
  return found as Backlog;
}
