import { sql } from "drizzle-orm";
import type { Executor } from "../client";

/** Skips a locked row: whoever holds the lock is recording the same thing. */
export async function touchKey(db: Executor, id: string): Promise<void> {
  await db.execute(sql`
    update api_keys set last_used_at = now()
    where id = (select id from api_keys where id = ${id} for update skip locked)`);
}
