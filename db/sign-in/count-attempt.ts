import { sql } from "drizzle-orm";
import { type Executor, rows } from "../client";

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
