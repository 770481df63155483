import { sql } from "drizzle-orm";
import { type Executor, rows } from "../client";
import type { LinkPurpose, Role } from "../schema/people";

export interface OpenLink {
  id: string;
  purpose: LinkPurpose;
  email: string | null;
  role: Role | null;
}

/** Every start prints a first admin's link until there is an admin, which voids them all. */
export async function findLink(db: Executor, hash: string): Promise<OpenLink | undefined> {
  const [link] = await rows<OpenLink>(
    db,
    sql`select id, purpose, email, role from sign_in_links
        where hash = ${hash} and expires_at > now()
          and (purpose <> 'first_admin' or not exists (select from people where role = 'admin'))`,
  );
  return link;
}
