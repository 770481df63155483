import { clearAttempts, countAttempt } from "@/db/access/sign-in";
import type { Executor } from "@/db/client";
import { ApiError } from "@/domain/errors";
import { hashToken } from "./tokens";

export const ATTEMPTS_PER_EMAIL = { max: 10, windowSeconds: 15 * 60, scope: "for this email address" };
/** Bounds guessing across many addresses, and the time that hashing passwords can take from ingest. */
export const ATTEMPTS_IN_ALL = { max: 120, windowSeconds: 60, scope: "on this server" };

async function spend(db: Executor, subject: string, limit: typeof ATTEMPTS_IN_ALL, advice = ""): Promise<void> {
  const { attempts, secondsLeft } = await countAttempt(db, subject, limit.windowSeconds);
  if (attempts <= limit.max) return;
  const message = `Too many attempts ${limit.scope}. Try again in ${Math.ceil(secondsLeft / 60)} min${advice}.`;
  throw new ApiError(429, "too_many_attempts", message, secondsLeft);
}

/**
 * Counts a stranger's attempt before it is checked, so that parallel guesses cannot outrun the limit. The count is by
 * email address, never by network address, which a client can forge behind a proxy.
 */
export async function spendAttempt(db: Executor, email: string): Promise<void> {
  const advice = ", or from a browser that has signed in before";
  // A refusal rolls back, so hammering one locked address does not use up everyone's attempts.
  await db.transaction(async (tx) => {
    await spend(tx, hashToken(email), ATTEMPTS_PER_EMAIL, advice);
    await spend(tx, "all", ATTEMPTS_IN_ALL, advice);
  });
}

/** A known browser has attempts that no stranger can use up. False when they are spent. */
export async function spendOwnAttempt(db: Executor, browser: string): Promise<boolean> {
  const { max, windowSeconds } = ATTEMPTS_PER_EMAIL;
  return (await countAttempt(db, `browser:${hashToken(browser)}`, windowSeconds)).attempts <= max;
}

/** So has a signed-in person who gives their password in order to change it. */
export function spendSessionAttempt(db: Executor, personId: string): Promise<void> {
  return spend(db, `person:${personId}`, ATTEMPTS_PER_EMAIL);
}

export function forgiveAttempts(db: Executor, email: string): Promise<void> {
  return clearAttempts(db, hashToken(email));
}
