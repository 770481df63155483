import { and, desc, eq, gt, inArray, lt, sql } from "drizzle-orm";
import { type Executor, rows } from "../client";
import { knownBrowsers, people, sessions, signInAttempts, signInLinks } from "../schema/people";

export interface AttemptCount {
  attempts: number;
  secondsLeft: number;
}

/** Adds one to the subject's current window, or opens a new one. */
export async function countAttempt(db: Executor, subject: string, windowSeconds: number): Promise<AttemptCount> {
  const [count] = await rows<AttemptCount>(
    db,
    sql`insert into sign_in_attempts as held (subject, attempts, resets_at)
        values (${subject}, 1, now() + make_interval(secs => ${windowSeconds}))
        on conflict (subject) do update set
          attempts = case when held.resets_at > now() then held.attempts + 1 else 1 end,
          resets_at = case when held.resets_at > now() then held.resets_at else excluded.resets_at end
        returning attempts, ceil(extract(epoch from resets_at - now()))::int as "secondsLeft"`,
  );
  return count as AttemptCount;
}

export async function clearAttempts(db: Executor, subject: string): Promise<void> {
  await db.delete(signInAttempts).where(eq(signInAttempts.subject, subject));
}

export async function isKnownBrowser(db: Executor, email: string, hash: string): Promise<boolean> {
  const found = await db
    .select({ id: people.id })
    .from(knownBrowsers)
    .innerJoin(people, eq(people.id, knownBrowsers.userId))
    .where(and(eq(knownBrowsers.hash, hash), eq(people.email, email), gt(knownBrowsers.expiresAt, sql`now()`)));
  return found.length > 0;
}

/** Stores or renews a browser, and keeps only the `most` that the person used last. */
export async function saveKnownBrowser(
  db: Executor,
  browser: typeof knownBrowsers.$inferInsert,
  most: number,
): Promise<void> {
  const { hash, userId, expiresAt } = knownBrowsers;
  await db.insert(knownBrowsers).values(browser).onConflictDoUpdate({ target: hash, set: browser });
  const older = db
    .select({ hash })
    .from(knownBrowsers)
    .where(eq(userId, browser.userId))
    .orderBy(desc(expiresAt))
    .offset(most);
  await db.delete(knownBrowsers).where(inArray(hash, older));
}

export async function deleteExpiredSignIns(db: Executor): Promise<void> {
  await db.delete(knownBrowsers).where(lt(knownBrowsers.expiresAt, sql`now()`));
  await db.delete(signInAttempts).where(lt(signInAttempts.resetsAt, sql`now()`));
  await db.delete(signInLinks).where(lt(signInLinks.expiresAt, sql`now()`));
  await db.delete(sessions).where(lt(sessions.expiresAt, sql`now()`));
}
