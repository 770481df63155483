import type { Executor } from "../client";
import { apiKeys } from "../schema/keys";

export async function insertKey(db: Executor, key: typeof apiKeys.$inferInsert): Promise<void> {
  await db.insert(apiKeys).values(key);
}
