import { sql } from "drizzle-orm";
import type { Executor } from "../client";

/** The worker only ever looks rows up, but in today's partition, which grows faster than its statistics. */
export async function preferIndexes(tx: Executor): Promise<void> {
  await tx.execute(sql`set local enable_seqscan = off`);
}
