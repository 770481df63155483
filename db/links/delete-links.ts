import { eq } from "drizzle-orm";
import type { Executor } from "../client";
import { signInLinks } from "../schema/people";

/** Returns how many links had that value. */
export async function deleteLinks(db: Executor, by: "id" | "email" | "createdBy", value: string): Promise<number> {
  const deleted = await db.delete(signInLinks).where(eq(signInLinks[by], value)).returning({ id: signInLinks.id });
  return deleted.length;
}
