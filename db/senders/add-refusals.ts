import { sql } from "drizzle-orm";
import type { Executor } from "../client";
import { ingestRefusals } from "../schema/senders";

export type RefusalCount = typeof ingestRefusals.$inferInsert;

export async function addRefusals(db: Executor, refusals: RefusalCount[]): Promise<void> {
  await db
    .insert(ingestRefusals)
    .values(refusals)
    .onConflictDoUpdate({
      target: [ingestRefusals.hour, ingestRefusals.reason, ingestRefusals.service],
      set: { count: sql`${ingestRefusals.count} + excluded.count` },
    });
}
