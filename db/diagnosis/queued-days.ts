import { sql } from "drizzle-orm";
import { type Executor, rows } from "../client";
import { epochMs } from "../epoch-ms";

/** The UTC days of the next outlines in the queue. None when it is empty. */
export async function queuedDays(db: Executor, limit: number): Promise<number[]> {
  const days = await rows<{ day: number }>(
    db,
    sql`select distinct ${epochMs("date_trunc('day', call_time, 'UTC')")} as day
      from (select call_time from diagnosis_queue order by position limit ${limit}) as next`,
  );
  return days.map(({ day }) => day);
}
