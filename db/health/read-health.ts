import { and, desc, gte, type SQL, sql } from "drizzle-orm";
import { type Limit, narrow, wholeServices } from "@/domain/access/limit";
import { hearsNothing, pagesNobody, type Routing } from "@/domain/alerts/routing";
import type { Rule } from "@/domain/alerts/rule";
import { isChannelInside } from "@/domain/alerts/within";
import { isProduction } from "@/domain/environments";
import {
  type Backlog,
  type Flood,
  HEALTH_LIMITS,
  type Health,
  type HealthFacts,
  type LossRow,
  type RefusalRow,
  type Storage,
} from "@/domain/health/health";
import { findProblems } from "@/domain/health/problems";
import { DIMENSIONS, type Filters } from "@/domain/metrics/dimensions";
import { DAY_MS, floorTo, HOUR_MS, MINUTE_MS, toIso } from "@/domain/time";
import { listChannels } from "../alerts/channels";
import { listRules } from "../alerts/rules";
import { hasCitus } from "../citus/workers";
import { analyticRows, type Executor, rows } from "../client";
import { queryMetrics } from "../metrics/query-metrics";
import { ingestRefusals, senders } from "../schema/senders";
import { hasLabels } from "../scope";
import { isoTime } from "../sql/time";
import { readDisk } from "./disk";
import { offTimeSenders } from "./off-time";

/** The start of the period that health covers. It is a whole hour, because refusals are kept by the hour. */
export function healthSince(now: number): Date {
  return new Date(floorTo(now, HOUR_MS) - (HEALTH_LIMITS.hours - 1) * HOUR_MS);
}

/** Refusals, losses and floods are known by their service alone. */
const ofWholeServices = (within?: Limit): SQL => hasLabels(wholeServices({}, within));

async function ingestByMinute(db: Executor, now: number, filters: Filters): Promise<HealthFacts["ingest"]> {
  const end = floorTo(now, MINUTE_MS);
  const query = { from: end - HOUR_MS, to: end, filters, metrics: ["calls", "failed_calls"] } as const;
  const { from, to, rows } = await queryMetrics(db, { ...query, interval: "minute" });
  return { from, to, minutes: rows.map((row) => ({ time: row.time as string, events: row.calls + row.failed_calls })) };
}

/** The senders' loss totals that grew after `since`. Each total counts from its process's start, which can be earlier. */
function recentLosses(db: Executor, since: Date, within?: Limit): Promise<LossRow[]> {
  const { reason, service, environment, lastSeen } = senders;
  const count = sql<number>`sum(${senders.count})::float8`;
  return db
    .select({ reason, service, environment, count, last_seen: isoTime("max(last_seen)").mapWith(String) })
    .from(senders)
    .where(and(gte(lastSeen, since), ofWholeServices(within)))
    .groupBy(reason, service, environment)
    .orderBy(desc(count), reason, service, environment)
    .limit(HEALTH_LIMITS.rows);
}

export function recentRefusals(db: Executor, since: Date, within?: Limit): Promise<RefusalRow[]> {
  const { reason, service, hour } = ingestRefusals;
  const count = sql<number>`sum(${ingestRefusals.count})::float8`;
  return db
    .select({ reason, service, count, last_hour: isoTime("max(hour)").mapWith(String) })
    .from(ingestRefusals)
    .where(and(gte(hour, since), ofWholeServices(within)))
    .groupBy(reason, service)
    .orderBy(desc(count), reason, service)
    .limit(HEALTH_LIMITS.rows);
}

/** Seconds since the earliest time. Times stamped by a replica whose clock is ahead count as now. */
function longestWait(time: string): SQL {
  return sql.raw(`greatest(extract(epoch from now() - min(${time})), 0)::float8`);
}

/** Leaves out test messages, and notifications that are held back on purpose, to be grouped. */
export async function backlog(db: Executor, since: Date): Promise<Backlog> {
  const [found] = await rows<Backlog>(
    db,
    sql`select * from
        (select count(*)::float8 as diagnosis_waiting, ${longestWait("queued_at")} as diagnosis_lag_seconds
         from diagnosis_queue) as diagnosis,
        (select case when count(*) > 0 then ${longestWait("coalesce(evaluated_at, created_at)")} end as alert_lag_seconds
         from alert_rules where not definition @> '{"paused": true}') as rules,
        (select count(*)::float8 as notifications_waiting,
           ${longestWait("case when attempts = 0 then due_at else created_at end")} as notification_lag_seconds
         from alert_deliveries where status = 'pending' and (attempts > 0 or due_at <= now())) as pending,
        (select count(*)::float8 as notifications_failed
         from alert_deliveries where status = 'failed' and event_ids <> '{}' and attempted_at >= ${since.toISOString()}) as failed`,
  );
  return found as Backlog;
}

/**
 * Labels with many values that were each used once, since the start of the day of `since`. Counting such values, and
 * not values per call, keeps a service's earlier, sound traffic from hiding a flood.
 */
function labelFloods(db: Executor, since: Date, within?: Limit): Promise<Flood[]> {
  const uses = DIMENSIONS.map(
    (label) => sql`
      select ${label}::text as label, ${sql.raw(label === "service" ? "null" : "service")} as service,
        sum(coalesce(calls, 0) + coalesce(failed_calls, 0)) as uses
      from ${sql.raw(label === "account" ? "daily_account_sources" : "daily_sources")}
      join sources on sources.id = source_id
      where time >= ${toIso(floorTo(since.getTime(), DAY_MS))} and ${ofWholeServices(within)}
      group by sources.service, ${sql.identifier(label)}`,
  );
  return analyticRows<Flood>(
    db,
    sql`select * from (
          select label, service, count(*)::int as "values", (count(*) filter (where uses = 1))::int as single_use_values
          from (${sql.join(uses, sql` union all `)}) as uses group by label, service
        ) as labels
        where single_use_values >= greatest(${HEALTH_LIMITS.floodValues}, "values" * ${HEALTH_LIMITS.floodShare}::float8)
        order by single_use_values desc, label, service limit ${HEALTH_LIMITS.rows}`,
  );
}

/** Each table with its partitions and indexes, largest first. The write-ahead log is not counted. */
export async function storageUsed(db: Executor): Promise<Storage> {
  const onWorkers = (await hasCitus(db))
    ? sql`select table_name::oid as oid, shard_size as bytes from citus_shards`
    : sql`select 0::oid as oid, 0 as bytes where false`;
  const [storage] = await rows<Storage>(
    db,
    sql`with on_workers as (${onWorkers})
        select (pg_database_size(current_database()) + (select coalesce(sum(bytes), 0) from on_workers))::float8 as database_bytes,
          json_agg(sizes order by bytes desc, "table") as tables
        from (
          select coalesce(pg_partition_root(oid), oid)::regclass::text as "table", coalesce(sum(bytes), 0) as bytes
          from (
            select oid, pg_total_relation_size(oid) as bytes
            from pg_class where relkind in ('r', 'p') and relnamespace = current_schema()::regnamespace
            union all select * from on_workers) as parts
          group by 1
        ) as sizes`,
  );
  return storage as Storage;
}

/** Before there is any channel, the Alerts page says so, and no service is singled out. */
async function unpagedServices(
  db: Executor,
  since: Date,
  routes: Routing[],
  rules: Rule[],
  within?: Limit,
): Promise<string[]> {
  if (routes.length === 0) return [];
  const active = await analyticRows<{ environment: string; service: string }>(
    db,
    sql`select distinct service, environment from hourly_sources join sources on sources.id = source_id
      where time >= ${since.toISOString()} and ${ofWholeServices(within)} order by service`,
  );
  const services = new Set(active.filter(({ environment }) => isProduction(environment)).map(({ service }) => service));
  return [...services].filter((service) => pagesNobody(service, rules, routes)).slice(0, HEALTH_LIMITS.rows);
}

/** One query at a time, so that this page never holds more than one of the pool's connections. */
export async function readHealth(db: Executor, now: number = Date.now(), within?: Limit): Promise<Health> {
  const filters = narrow({}, within);
  const channels = await listChannels(db);
  const routes = channels.map(({ id, settings }) => ({ id, ...settings }));
  const rules = await listRules(db);
  const since = healthSince(now);
  const facts: HealthFacts = {
    ingest: await ingestByMinute(db, now, filters),
    refusals: await recentRefusals(db, since, within),
    losses: await recentLosses(db, since, within),
    floods: await labelFloods(db, since, within),
    off_time: await offTimeSenders(db, now, wholeServices({}, within)),
    backlog: within ? null : await backlog(db, since),
    storage: within ? null : await storageUsed(db),
    unpaged_services: await unpagedServices(db, since, routes, rules, within),
    unreached_channels: routes
      .filter((route) => isChannelInside(within, route) && hearsNothing(route, rules))
      .map(({ name }) => name),
    locked_channels: channels.filter(({ locked, settings }) => locked && isChannelInside(within, settings)).length,
    disk: within ? null : (readDisk() ?? null),
  };
  return { problems: findProblems(facts), ...facts };
}
