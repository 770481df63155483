import { sql } from "drizzle-orm";
import { type Executor, rows } from "../client";

/** Gives up on the oldest outline in the queue, and names its call. */
export async function discardQueued(tx: Executor): Promise<string | undefined> {
  const [discarded] = await rows<{ call_id: string }>(
    tx,
    sql`delete from diagnosis_queue where position = (select min(position) from diagnosis_queue) returning call_id`,
  );
  return discarded?.call_id;
}
