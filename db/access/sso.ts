import { randomUUID } from "node:crypto";
import { eq } from "drizzle-orm";
import type { Executor } from "../client";
import { credentials } from "../schema/people";

/** The provider's `sub` of each person who has signed in through it, by the person's id. */
export async function listSubjects(db: Executor, issuer: string): Promise<Map<string, string>> {
  const { userId, accountId, providerId } = credentials;
  const linked = await db.select({ userId, accountId }).from(credentials).where(eq(providerId, issuer));
  return new Map(linked.map((link) => [link.userId, link.accountId]));
}

/** None of the provider's tokens is kept. */
export async function linkSubject(db: Executor, personId: string, issuer: string, subject: string): Promise<void> {
  await db.insert(credentials).values({ id: randomUUID(), userId: personId, providerId: issuer, accountId: subject });
}
