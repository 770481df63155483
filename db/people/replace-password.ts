import { eq, sql } from "drizzle-orm";
import type { Executor } from "../client";
import { credentials, sessions } from "../schema/people";

/** Also ends the sessions that the old password opened. */
export async function replacePassword(db: Executor, personId: string, hash: string): Promise<void> {
  await db
    .insert(credentials)
    .values({ id: personId, userId: personId, accountId: personId, providerId: "credential", password: hash })
    .onConflictDoUpdate({ target: credentials.id, set: { password: hash, updatedAt: sql`now()` } });
  await db.delete(sessions).where(eq(sessions.userId, personId));
}
