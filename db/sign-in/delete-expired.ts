import { lt, sql } from "drizzle-orm";
import type { Executor } from "../client";
import { sessions, signInAttempts, signInLinks } from "../schema/people";

export async function deleteExpiredSignIns(db: Executor): Promise<void> {
  await db.delete(signInAttempts).where(lt(signInAttempts.resetsAt, sql`now()`));
  await db.delete(signInLinks).where(lt(signInLinks.expiresAt, sql`now()`));
  await db.delete(sessions).where(lt(sessions.expiresAt, sql`now()`));
}
