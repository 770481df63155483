import { sql } from "drizzle-orm";
import { CALL_COUNTERS } from "@/metrics/counters";
import { DAY_MS, toIso } from "@/metrics/time";
import { type Database, rows } from "../client";

/** Takes the rows of `removed` back out of a rollup that does not know accounts. */
function subtractFrom(table: string, grain: string, removed: string): string {
  return `update ${table} as r
    set ${CALL_COUNTERS.map((name) => `${name} = nullif(r.${name} - coalesce(gone.${name}, 0), 0)`)}
    from (select date_trunc('${grain}', time, 'UTC') as time, source_id,
                 ${CALL_COUNTERS.map((name) => `sum(${name}) as ${name}`)}
          from ${removed} group by 1, 2) as gone
    where r.time = gone.time and r.source_id = gone.source_id`;
}

export interface ErasedDay {
  attempts: number;
  settingsIds: string[];
}

/** Removes one account's calls of one day, and their share of every rollup. */
export function eraseDay(db: Database, account: string, day: number): Promise<ErasedDay> {
  const inDay = sql`time >= ${toIso(day)} and time < ${toIso(day + DAY_MS)}`;
  const own = sql`account = ${account} and ${inDay}`;
  return db.transaction(async (tx) => {
    // Holds ingest back for this moment, or a call stored meanwhile would be in one table and not in another.
    await tx.execute(sql`lock table only calls in share row exclusive mode`);
    const [erased] = await rows<ErasedDay>(
      tx,
      sql`with removed_calls as (delete from calls where ${own} returning *),
        removed_days as (delete from daily_account_sources where ${own} returning *),
        removed_accounts as (delete from daily_accounts where ${own}),
        unqueued as (delete from diagnosis_queue where (call_id, call_time) in (select id, time from removed_calls)),
        hourly as (${sql.raw(subtractFrom("hourly_sources", "hour", "removed_calls"))}),
        daily as (${sql.raw(subtractFrom("daily_sources", "day", "removed_days"))})
        select (select coalesce(sum(calls), 0) + coalesce(sum(failed_calls), 0) from removed_days)::float8 as attempts,
               array(select distinct settings_id::text from removed_calls) as "settingsIds"`,
    );
    const emptied = sql`${inDay} and calls is null and failed_calls is null`;
    await tx.execute(sql`delete from hourly_sources where ${emptied}`);
    await tx.execute(sql`with emptied as (delete from daily_sources where ${emptied} returning source_id)
      delete from sources where id in (select source_id from emptied)
      and not exists (select from daily_account_sources where source_id = sources.id)`);
    return erased as ErasedDay;
  });
}
