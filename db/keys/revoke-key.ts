import { eq, sql } from "drizzle-orm";
import type { Executor } from "../client";
import { apiKeys } from "../schema/keys";

/** False when there is no such key. Revoking twice keeps the first time. */
export async function revokeKey(db: Executor, id: string): Promise<boolean> {
  const revoked = await db
    .update(apiKeys)
    .set({ revokedAt: sql`coalesce(${apiKeys.revokedAt}, now())` })
    .where(eq(apiKeys.id, id))
    .returning({ id: apiKeys.id });
  return revoked.length > 0;
}
