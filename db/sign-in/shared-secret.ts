import { eq } from "drizzle-orm";
import type { Executor } from "../client";
import { secrets } from "../schema/people";

/** The stored secret of that name. The first caller's candidate becomes it. */
export async function sharedSecret(db: Executor, name: string, candidate: string): Promise<string> {
  const [stored] = await db.select().from(secrets).where(eq(secrets.name, name));
  if (stored) return stored.value;
  await db.insert(secrets).values({ name, value: candidate }).onConflictDoNothing();
  return sharedSecret(db, name, candidate);
}
