import type { Executor } from "../client";
import { signInLinks } from "../schema/people";

export async function insertLink(db: Executor, link: typeof signInLinks.$inferInsert): Promise<void> {
  await db.insert(signInLinks).values(link);
}
