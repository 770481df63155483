import { type SQL, sql } from "drizzle-orm";
import type { AlertGroup } from "@/domain/alerts/alert";
import { type Arrival, type ArrivalQuery, MAX_DELAY_MS } from "@/domain/alerts/series";
import { HISTORY_AFTER_MS } from "@/domain/health/arrival";
import { HEALTH_LIMITS, type OffTimeSender } from "@/domain/health/health";
import type { Filters } from "@/domain/metrics/dimensions";
import { HOUR_MS, MINUTE_MS, toIso } from "@/domain/time";
import { groupOf } from "../alerts/buckets";
import { analyticRows, type Executor } from "../client";
import { inScope } from "../scope";
import { epochMs, isoTime } from "../sql/time";

/** Ingest refuses a call that is further ahead. */
const MAX_AHEAD_MS = HOUR_MS + 1;
const DELAY_SECONDS = sql`date_part('epoch', arrived_at - time)`;

/** The calls that arrived late or early, by group and by minute of delay. `counted` is a condition on the calls. */
export async function readArrivals(db: Executor, query: ArrivalQuery, counted: SQL): Promise<Arrival[]> {
  const { from, to, groupBy, filters } = query;
  const labels = sql.raw(groupBy.join());
  const found = await analyticRows<AlertGroup & Omit<Arrival, "group">>(
    db,
    sql`select ${labels},
        floor(${DELAY_SECONDS} / 60) * ${MINUTE_MS} as "delayMs",
        ${epochMs("max(time)")} as "newestCall",
        ${epochMs("min(arrived_at)")} as "firstArrival",
        ${epochMs("max(arrived_at)")} as "lastArrival"
      from labelled_calls
      where arrived_at between ${toIso(from)} and ${toIso(to)} and ${DELAY_SECONDS} <= ${MAX_DELAY_MS / 1000}
        and ${inScope({ from: from - MAX_DELAY_MS, to: to + MAX_AHEAD_MS, filters })} and ${counted}
      group by ${labels}, "delayMs"`,
  );
  return found.map((row) => {
    const { delayMs, newestCall, firstArrival, lastArrival } = row;
    return { group: groupOf(row, groupBy), delayMs, newestCall, firstArrival, lastArrival };
  });
}

/** A sender that delivered late in this many different minutes does so as a habit. */
const HABIT_MINUTES = 3;
/** One delivery shows a late sender only if it has this many calls near its newest. Else the service may just be quiet. */
const DENSE_CALLS = 10;

/**
 * The services whose calls arrived far from their own time in the last hour. A backlog that reached the present is
 * left out, as after an import or an outage. So is the time that a call itself took, where its sender gave it.
 */
export function offTimeSenders(db: Executor, now: number, filters: Filters = {}): Promise<OffTimeSender[]> {
  const from = now - HOUR_MS;
  const limit = HEALTH_LIMITS.offTimeSeconds;
  // The offset has each delay worked out once.
  const arrivalsSince = (since: SQL): SQL => sql`(
    select source_id, arrived_at, duration_ms, time > arrived_at as ahead,
      case when time > arrived_at then -${DELAY_SECONDS} else ${DELAY_SECONDS} - coalesce(duration_ms, 0)::float8 / 1000 end as seconds
    from labelled_calls
    where arrived_at >= ${toIso(from)} and time >= ${since}
      and ${inScope({ from: from - HISTORY_AFTER_MS, to: now + MAX_AHEAD_MS, filters })} offset 0)`;
  return analyticRows<OffTimeSender>(
    db,
    sql`with deliveries as (
        select source_id, ahead, arrived_at, seconds >= ${limit} as far, count(*) as events,
          min(seconds) as least, max(seconds) as most, coalesce(max(duration_ms), 0) as longest_ms
        from ${arrivalsSince(sql`'-infinity'`)} as arrivals group by 1, 2, 3, 4
      ), senders as materialized (
        select environment, service, ahead, bool_and(far) as never_near, array_agg(distinct source_id) as source_ids,
          sum(events) filter (where far) as events, min(least) filter (where far) as nearest, max(most) as furthest,
          max(arrived_at) filter (where far) as last_seen, min(arrived_at - longest_ms * interval '1 ms') as earliest,
          count(distinct date_trunc('minute', arrived_at)) filter (where far) as minutes
        from deliveries join sources on sources.id = source_id group by 1, 2, 3 having bool_or(far)
      ), doubtful as materialized (
        select environment, service, nearest, unnest(source_ids) as source_id,
          earliest - (nearest + ${limit}) * interval '1 second' as near_since
        from senders
        where not ahead and never_near and minutes < ${HABIT_MINUTES}
      ), newest as (
        select environment, service, ahead, count(*) as near_newest
        from ${arrivalsSince(sql`(select min(near_since) from doubtful)`)} as arrivals join doubtful using (source_id)
        where not ahead and seconds < nearest + ${limit} group by 1, 2, 3
      )
      select environment, service, case when ahead then 'ahead' else 'late' end as direction, events::int,
        round(nearest)::int as least_seconds, round(furthest)::int as most_seconds, ${isoTime("last_seen")} as last_seen
      from senders left join newest using (environment, service, ahead)
      where ahead or minutes >= ${HABIT_MINUTES} or near_newest >= least(events, ${DENSE_CALLS})
      order by events desc, service, environment, direction
      limit ${HEALTH_LIMITS.rows}`,
  );
}
