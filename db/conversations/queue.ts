import { type SQL, sql } from "drizzle-orm";
import type { CallMark } from "@/domain/conversations/call";
import { toIso } from "@/domain/time";
import { type Executor, rows } from "../client";
import { epochMs } from "../sql/time";

/** A step of the statement that stores calls. One with an outline is taken in with its diagnosis. */
export const QUEUE_LABELLED_CALLS: SQL = sql`add_labelled as (
  insert into conversation_queue (call_time, call_id)
  select time, id from inserted
  where conversation is not null and outlined_calls is null and outlined_failed_calls is null order by time, id)`;

/** Has the conversations of these keys made anew, each no sooner than its time. */
export async function queueRemakes(tx: Executor, remakes: readonly { key: string; dueAt: number }[]): Promise<void> {
  if (remakes.length === 0) return;
  const entries = JSON.stringify(remakes.map(({ key, dueAt }) => ({ key, due_at: toIso(dueAt) })));
  await tx.execute(sql`insert into conversation_queue (key, due_at)
    select key, due_at from json_populate_recordset(null::conversation_queue, ${entries}::json)`);
}

const isDue = (): SQL => sql`(due_at is null or due_at <= ${toIso(Date.now())})`;

/** The ordinal of the newest entry that is due. */
export async function lastDue(db: Executor): Promise<string | undefined> {
  const [last] = await rows<{ ordinal: string }>(
    db,
    sql`select ordinal from conversation_queue where ${isDue()} order by ordinal desc limit 1`,
  );
  return last?.ordinal;
}

export interface Taken {
  calls: CallMark[];
  /** `from` is set where only that call and later ones have changed, and none has moved to another history. */
  remakes: { key: string; isUrgent: boolean; from?: CallMark }[];
}

/** Takes the oldest entries that are due, up to an ordinal. */
export async function takeQueued(tx: Executor, until: string, most: number): Promise<Taken> {
  const taken = await rows<CallMark & { key: string | null }>(
    tx,
    sql`delete from conversation_queue where ordinal = any(array(
        select ordinal from conversation_queue where ordinal <= ${until} and ${isDue()} order by ordinal limit ${most}))
      returning call_id as id, ${epochMs("call_time")} as time, key`,
  );
  return {
    calls: taken.filter(({ key }) => key === null),
    remakes: taken.flatMap(({ key }) => (key === null ? [] : { key, isUrgent: true })),
  };
}
