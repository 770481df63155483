/** Which senders' calls arrive far from their own time. Ingest keeps a total for each minute of arrival. */

import { type SQL, sql } from "drizzle-orm";
import { HISTORY_AFTER_MS } from "@/domain/health/arrival";
import { HEALTH_LIMITS, type OffTimeSender } from "@/domain/health/health";
import type { Filters } from "@/domain/metrics/dimensions";
import { DAY_MS, floorTo, HOUR_MS, MINUTE_MS, toIso } from "@/domain/time";
import { analyticRows, type Executor } from "../client";
import { hasLabels } from "../scope";
import { isoTime } from "../sql/time";

/** A sender that delivered late in this many different minutes does so as a habit. */
const HABIT_MINUTES = 3;
/** One delivery shows a late sender only if this many calls, or all, are near its newest. Else the service may just be quiet. */
const DENSE_CALLS = 10;

const FAR_SECONDS = HEALTH_LIMITS.offTimeSeconds;

/** A step of the statement that stores calls. The time that a call itself took is no delay. */
export const ADD_OFF_TIME: SQL = sql.raw(`add_off_time as (
  insert into off_time_arrivals as total (minute, source_id, ahead, far, events, nearest, furthest, last_seen)
  select date_bin('1 minute', arrived_at, 'epoch'), source_id, time > arrived_at, seconds >= ${FAR_SECONDS},
    count(*), (array_agg(seconds order by seconds))[:${DENSE_CALLS}], max(seconds), max(arrived_at)
  from (
    select time, arrived_at, source_id, abs(date_part('epoch', arrived_at - time))
      - case when time > arrived_at then 0 else coalesce(duration_ms, 0)::float8 / 1000 end as seconds
    from inserted where arrived_at is not null offset 0) as arrivals
  group by 1, 2, 3, 4 order by 1, 2, 3, 4
  on conflict (minute, source_id, ahead, far) do update set events = total.events + excluded.events,
    nearest = array(select unnest(total.nearest || excluded.nearest) order by 1 limit ${DENSE_CALLS}),
    furthest = greatest(total.furthest, excluded.furthest), last_seen = greatest(total.last_seen, excluded.last_seen))`);

const lastHour = (now: number): string => toIso(floorTo(now - HOUR_MS, MINUTE_MS));

/** Those of the last hour. A backlog that reached the present is left out, as after an import or an outage. */
export function offTimeSenders(db: Executor, now: number, filters: Filters = {}): Promise<OffTimeSender[]> {
  return analyticRows<OffTimeSender>(
    db,
    sql`with arrivals as materialized (
        select off_time_arrivals.*, environment, service from off_time_arrivals join sources on id = source_id
        where minute >= ${lastHour(now)} and ${hasLabels(filters)}
      ), senders as (
        select environment, service, ahead, bool_and(far) as never_near, count(distinct minute) filter (where far) as minutes,
          sum(events) filter (where far)::int as events, max(furthest) as furthest, max(last_seen) filter (where far) as last_seen
        from arrivals group by 1, 2, 3
      ), delays as (
        select environment, service, ahead, array_agg(seconds order by seconds) as nearest
        from arrivals, unnest(nearest) as seconds where far group by 1, 2, 3
      )
      select environment, service, case when ahead then 'ahead' else 'late' end as direction, events,
        round(nearest[1])::int as least_seconds, round(furthest)::int as most_seconds, ${isoTime("last_seen")} as last_seen
      from senders join delays using (environment, service, ahead)
      where ahead or minutes >= ${HABIT_MINUTES}
        or (never_near and nearest[least(events, ${DENSE_CALLS})] < nearest[1] + ${FAR_SECONDS})
      order by events desc, service, environment, direction
      limit ${HEALTH_LIMITS.rows}`,
  );
}

/** Run it, with ingest held, after erasing calls of a day. A smallest delay cannot be taken back, so all is counted anew. */
export async function recountArrivals(tx: Executor, day: number): Promise<void> {
  const since = lastHour(Date.now());
  if (day + DAY_MS + HISTORY_AFTER_MS < Date.parse(since)) return;
  await tx.execute(sql`delete from off_time_arrivals`);
  await tx.execute(sql`with inserted as materialized (
      select time, arrived_at, source_id, duration_ms from calls where arrived_at >= ${since}),
    ${ADD_OFF_TIME} select`);
}

export async function dropOldArrivals(db: Executor, now: number): Promise<void> {
  await db.execute(sql`delete from off_time_arrivals where minute < ${lastHour(now)}`);
}
