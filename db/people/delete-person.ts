import { eq } from "drizzle-orm";
import type { Executor } from "../client";
import { people, signInLinks } from "../schema/people";

/** Their sessions, password and the links that they made go by cascade. */
export async function deletePerson(db: Executor, email: string): Promise<void> {
  await db.delete(signInLinks).where(eq(signInLinks.email, email));
  await db.delete(people).where(eq(people.email, email));
}
