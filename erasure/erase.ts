import type { Database } from "@/db/client";
import { eraseAccount, eraseUser } from "@/db/erasure";
import type { Erasure, ErasureSubject } from "@/domain/erasure";
import { markOwnAlerts } from "./own-alerts";
import { removeOwnAlerts } from "./remove-alerts";

/** Erases an account or a user from the calls, and then from what alerts kept of those calls. */
export async function erase(db: Database, subject: ErasureSubject, clock = Date.now): Promise<Erasure> {
  const { account, user } = subject;
  await markOwnAlerts(db, subject);
  const attempts = await (user === undefined ? eraseAccount(db, account as string) : eraseUser(db, user, account));
  // Alerts go after the calls, or a rule evaluated in between could open them again.
  const rules = await removeOwnAlerts(db, subject, clock);
  return { ...subject, erased_attempts: attempts, ...rules };
}
