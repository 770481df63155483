import { and, gt, sql } from "drizzle-orm";
import type { Limit } from "@/domain/access/limit";
import type { Invitation, Role } from "@/domain/access/roles";
import { type Executor, rows } from "../client";
import { type LinkPurpose, signInLinks } from "../schema/people";

export async function insertLink(db: Executor, link: typeof signInLinks.$inferInsert): Promise<void> {
  await db.insert(signInLinks).values(link);
}

export interface OpenLink extends Limit {
  id: string;
  purpose: LinkPurpose;
  email: string | null;
  role: Role | null;
}

/** Finds a link that can still be used. Links for the first admin stop working once there is an admin. */
export async function findLink(db: Executor, hash: string): Promise<OpenLink | undefined> {
  const [link] = await rows<OpenLink>(
    db,
    sql`select id, purpose, email, role, services, accounts from sign_in_links
        where hash = ${hash} and expires_at > now()
          and (purpose <> 'first_admin' or not exists (select from people where role = 'admin'))`,
  );
  return link;
}

export async function listInvitations(db: Executor): Promise<Invitation[]> {
  const { id, email, role, services, accounts, expiresAt, purpose } = signInLinks;
  // A recovery link for a new address is listed too, so that an admin can see and withdraw it.
  const isInvitation = sql`(${purpose} = 'invitation' or ${purpose} = 'recovery' and ${email} not in (select email from people))`;
  const open = await db
    .select({ id, email: sql<string>`${email}`, role: sql<Role>`${role}`, services, accounts, expiresAt })
    .from(signInLinks)
    .where(and(isInvitation, gt(expiresAt, sql`now()`)))
    .orderBy(email);
  return open.map(({ expiresAt, ...invitation }) => ({ ...invitation, expires_at: expiresAt.toISOString() }));
}

/** Deletes the links that have this value, and gives their number. */
export async function deleteLinks(
  db: Executor,
  by: "id" | "email" | "createdBy" | "purpose",
  value: string,
): Promise<number> {
  const deleted = await db
    .delete(signInLinks)
    .where(sql`${signInLinks[by]} = ${value}`)
    .returning({ id: signInLinks.id });
  return deleted.length;
}
