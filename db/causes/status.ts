import { type SQL, sql } from "drizzle-orm";
import type { CauseKey } from "@/metrics/cause-status";

// Conditions on a row of `labelled_findings`.

/** The block was made under another release, so the break came with a deploy. */
export const IS_ONE_TIME = sql`coalesce(origin_release <> release, false)`;

/** A fix reaches running conversations as one more edit, so only a later conversation can show that it failed. */
export function reopens(since: SQL): SQL {
  return sql`(conversation_started_at >= ${since} and not ${IS_ONE_TIME})`;
}

/** Two conditions in place of `is not distinct from`, which no index serves. */
export function ofCause({ environment, service, cause, path }: CauseKey): SQL {
  return sql`environment = ${environment} and service = ${service} and cause = ${cause}
    and ${path === null ? sql`place is null` : sql`place = ${path}`}`;
}
