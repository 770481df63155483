import { eq } from "drizzle-orm";
import type { Executor } from "../client";
import { signInAttempts } from "../schema/people";

export async function clearAttempts(db: Executor, subject: string): Promise<void> {
  await db.delete(signInAttempts).where(eq(signInAttempts.subject, subject));
}
