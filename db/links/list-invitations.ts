import { and, eq, gt, sql } from "drizzle-orm";
import type { Invitation, Role } from "@/metrics/access";
import type { Executor } from "../client";
import { signInLinks } from "../schema/people";

export async function listInvitations(db: Executor): Promise<Invitation[]> {
  const { id, email, role, expiresAt, purpose } = signInLinks;
  const open = await db
    .select({ id, email: sql<string>`${email}`, role: sql<Role>`${role}`, expiresAt })
    .from(signInLinks)
    .where(and(eq(purpose, "invitation"), gt(expiresAt, sql`now()`)))
    .orderBy(email);
  return open.map(({ expiresAt, ...invitation }) => ({ ...invitation, expires_at: expiresAt.toISOString() }));
}
