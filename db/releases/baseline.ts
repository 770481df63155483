import { sql } from "drizzle-orm";
import { RELEASE_LIMITS, type ReleaseKey } from "@/domain/releases/comparison";
import { analyticRows, type Executor } from "../client";

/**
 * The release that was serving when this one began; undefined for a first release. It goes by calls, not by names or
 * dates: after a rollback the older release is serving, and in a rolling deploy a few stragglers are not.
 */
export async function defaultBaseline(db: Executor, key: ReleaseKey): Promise<string | undefined> {
  const [found] = await analyticRows<{ release: string }>(
    db,
    sql`with of_service as not materialized (
        select * from sources where environment = ${key.environment} and service = ${key.service}),
      -- A release that has made no call yet is about to follow whatever serves now.
      began as (select coalesce(min(first_seen), 'infinity') as at from of_service where release = ${key.release}),
      earlier as (select id, release from of_service where release <> ${key.release} and first_seen < (select at from began)),
      -- The service's last hours with traffic, so that few calls are read however long it was idle.
      hours as (
        select time, release, coalesce(calls, 0) + coalesce(failed_calls, 0) as attempts
        from hourly_sources join earlier on id = source_id
        where time < (select at from began) order by time desc limit ${RELEASE_LIMITS.baselineCalls}),
      last_calls as (
        select time, release from calls join earlier on earlier.id = source_id
        where time >= (select min(time) from hours)
          and time < (select least(min(at), max(time) + interval '1 hour') from began, hours)
        order by time desc limit ${RELEASE_LIMITS.baselineCalls})
      -- Once the calls have expired, the last hour decides.
      select release from (
        (select 1 as rank, release from last_calls group by release order by count(*) desc, max(time) desc limit 1)
        union all (select 2, release from hours order by time desc, attempts desc limit 1)) as candidates
      order by rank limit 1`,
  );
  return found?.release;
}
