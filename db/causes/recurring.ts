import { type SQL, sql } from "drizzle-orm";

// These are conditions on a row of `labelled_findings`.

/**
 * The block was made under another release of the same service, so the finding came with a deploy and will not come
 * again. A hand-over between services is no deploy. Release 0.1.0 stored no `origin_service`.
 */
export const IS_ONE_TIME = sql`coalesce(origin_release <> release and coalesce(origin_service = service, true), false)`;

/** No deploy explains the finding, so the release that it is on will go on producing it. */
export const IS_RECURRING = sql`(not ${IS_ONE_TIME})`;

/** The finding is one-time, and its block was made under a newer release. `finding` names its row in the query. */
export function goesBack(finding: string): SQL {
  const shipped = (column: string): SQL =>
    sql.raw(`(select min(first_seen) from sources
    where (environment, service, release) = (${finding}.environment, ${finding}.service, ${finding}.${column}))`);
  return sql`case when ${IS_ONE_TIME} then coalesce(${shipped("origin_release")} > ${shipped("release")}, false) else false end`;
}
