import { sql } from "drizzle-orm";
import { type TimeRange, toIso } from "@/domain/time";
import { type Executor, rows } from "../client";
import { epochMs } from "../sql/time";

export const NOTE_UPTIME_EVERY_MS = 10_000;
/** A longer pause between two notes, from any replica, is an outage. */
const LONGEST_PAUSE_MS = 3 * NOTE_UPTIME_EVERY_MS;

/** Notes that the server is up: it extends the present stretch of uptime, or begins one. */
export async function noteUptime(db: Executor, now: number): Promise<void> {
  await db.execute(sql`
    with extended as (
      update uptime set until = greatest(until, ${toIso(now)}) where until >= ${toIso(now - LONGEST_PAUSE_MS)}
      returning since)
    insert into uptime select ${toIso(now)}, ${toIso(now)} where not exists (select from extended)
    on conflict do nothing`);
}

/** The gaps in the server's uptime that ended after `since`, oldest first. */
export function readOutages(db: Executor, since: number): Promise<TimeRange[]> {
  return rows<TimeRange>(
    db,
    sql`select ${epochMs("stopped")} as from, ${epochMs("since")} as to
      from (
        select since, max(until) over (order by since rows between unbounded preceding and 1 preceding) as stopped
        from uptime) as starts
      where stopped < since and since > ${toIso(since)}
      order by since`,
  );
}
