import { eq, type SQL, sql } from "drizzle-orm";
import { ROLLUP_COUNTERS } from "@/domain/metrics/counters";
import { dropBreakdowns } from "./breakdowns/store";
import { holdIngest } from "./calls/sources";
import { withoutFindings } from "./causes/status";
import { type Database, type Executor, rows } from "./client";
import { finishErasure, queueErasedCalls } from "./conversations/removal";
import { eraseDiagnosis } from "./diagnosis/erase";
import { lockForRemoval } from "./diagnosis/lock";
import { type Erased, isErased, isInDay } from "./diagnosis/removal";
import { recountArrivals } from "./health/off-time";
import { ROLLUPS, type Rollup } from "./metrics/rollups";
import { estimatedIds } from "./schema/calls";
import { dailyAccountSources } from "./schema/rollups";
import { epochMs } from "./sql/time";

/** Takes the rows of `removed` back out of a rollup. */
function subtractFrom({ table, grain, keys }: Rollup, removed: string): string {
  const key = ["time", ...keys];
  return `less_${table} as (update ${table} as r
    set ${ROLLUP_COUNTERS.map((name) => `${name} = nullif(r.${name} - coalesce(gone.${name}, 0), 0)`)}
    from (select date_trunc('${grain}', time, 'UTC') as time, ${keys},
                 ${ROLLUP_COUNTERS.map((name) => `sum(${name}) as ${name}`)}
          from ${removed} join sources on sources.id = source_id group by ${key.map((_, index) => index + 1)}) as gone
    where ${key.map((name) => `r.${name} = gone.${name}`).join(" and ")})`;
}

const ATTEMPTS = sql`(coalesce(sum(calls), 0) + coalesce(sum(failed_calls), 0))::float8`;

/** Erases from the diagnosis, with the marks of causes that nobody else had: their paths can hold a tool's name. */
async function eraseFindings(tx: Executor, erased: Erased): Promise<void> {
  const had = await rows(
    tx,
    sql`select distinct environment, service, cause, place from labelled_findings
      where account = ${erased.account} and place is not null`,
  );
  await eraseDiagnosis(tx, erased);
  await tx.execute(sql`with marked as materialized (
      select environment, service, cause, path as place from cause_marks
      intersect select * from json_to_recordset(${JSON.stringify(had)}::json)
        as had(environment text, service text, cause text, place text))
    delete from cause_marks where (environment, service, cause, path) in (${withoutFindings("marked")})`);
}

/**
 * Runs one day's deletion, which gives one row, and then drops what it left empty. Calls keep coming during an
 * erasure, and an outline is found only through its call, so the two go in one transaction while both writers wait.
 */
function eraseDay<Result extends object>(
  db: Database,
  erased: Erased & { day: number },
  deletion: SQL,
): Promise<Result> {
  const isEmpty = sql`${isInDay(erased.day)} and calls is null and failed_calls is null`;
  return db.transaction(async (tx) => {
    // In this order, so that ingest does not wait for the diagnosis too.
    await lockForRemoval(tx);
    if (erased.user !== undefined) await queueErasedCalls(tx, isErased(erased));
    await holdIngest(tx);
    await dropBreakdowns(tx, erased.day);
    await eraseFindings(tx, erased);
    const [result] = await rows<Result>(tx, deletion);
    await recountArrivals(tx, erased.day);
    for (const { table } of ROLLUPS.filter(({ table }) => table !== "daily_sources")) {
      await tx.execute(sql`delete from ${sql.identifier(table)} where ${isEmpty}`);
    }
    await tx.execute(sql`with emptied as (delete from daily_sources where ${isEmpty} returning source_id)
      delete from sources where id in (select source_id from emptied)
      and not exists (select from daily_account_sources where source_id = sources.id)`);
    return result as Result;
  });
}

const removedCalls = (
  erased: Erased,
): SQL => sql`removed_calls as (delete from calls where ${isErased(erased)} returning *),
  forgotten as (delete from estimated_ids where id in (select id from removed_calls))`;

/** The account's daily totals outlive its calls, so they are what is taken out of the other daily totals. */
function accountDeletion(erased: Erased): SQL {
  const shared = ROLLUPS.filter(({ keys }) => !keys.includes("account"));
  return sql`with ${removedCalls(erased)},
    removed_days as (delete from daily_account_sources where ${isErased(erased)} returning *),
    removed_accounts as (delete from daily_accounts where ${isErased(erased)}),
    ${sql.raw(shared.map((rollup) => subtractFrom(rollup, rollup.grain === "hour" ? "removed_calls" : "removed_days")).join())}
    select (select ${ATTEMPTS} from removed_days) as attempts,
           array(select distinct settings_id::text from removed_calls) as "settingsIds"`;
}

function userDeletion(erased: Erased): SQL {
  return sql`with ${removedCalls(erased)},
    ${sql.raw(ROLLUPS.map((rollup) => subtractFrom(rollup, "removed_calls")).join())}
    select ${ATTEMPTS} as attempts from removed_calls`;
}

/** Settings hold an organisation's id, which may be this account's alone. */
async function eraseSettings(db: Database, account: string, usedIds: string[]): Promise<void> {
  const candidates = await rows<{ id: string }>(
    db,
    sql`select id from call_settings where settings->>'organization_id' = ${account}
      or (id = any(${sql.param(usedIds)}::bigint[]) and settings->>'organization_id' is not null)`,
  );
  const unusedBy = async (executor: Executor, ids: string[], calls: SQL): Promise<string[]> => {
    if (ids.length === 0) return [];
    const used = await rows<{ id: string }>(
      executor,
      sql`select distinct settings_id as id from calls where settings_id = any(${sql.param(ids)}::bigint[]) and ${calls}`,
    );
    return ids.filter((id) => !used.some((row) => row.id === id));
  };
  const ids = candidates.map(({ id }) => id);
  const unused = await unusedBy(db, ids, sql`true`);
  await db.transaction(async (tx) => {
    await holdIngest(tx);
    // The account may have called again while all the others' calls were read.
    const gone = await unusedBy(tx, unused, isErased({ account }));
    await tx.execute(sql`delete from call_settings where id = any(${sql.param(gone)}::bigint[])`);
  });
}

/**
 * Removes an account's calls and its share of every total, and gives the number of attempts. Most of the diagnosis
 * goes first and the rest a day at a time, so that ingest never waits long. If it is interrupted, running it again
 * finishes it.
 */
export async function eraseAccount(db: Database, account: string): Promise<number> {
  await db.transaction((tx) => eraseFindings(tx, { account }));
  await db.delete(estimatedIds).where(eq(estimatedIds.account, account));
  const days = await db
    .selectDistinct({ time: dailyAccountSources.time })
    .from(dailyAccountSources)
    .where(eq(dailyAccountSources.account, account));

  let attempts = 0;
  const settingsIds = new Set<string>();
  for (const { time } of days) {
    const erased = { account, day: time.getTime() };
    const result = await eraseDay<{ attempts: number; settingsIds: string[] }>(db, erased, accountDeletion(erased));
    attempts += result.attempts;
    for (const id of result.settingsIds) settingsIds.add(id);
  }
  await eraseSettings(db, account, [...settingsIds]);
  await finishErasure(db, account);
  return attempts;
}

/** The same for one user. Only a call knows its user, so those that have expired stay in the totals. */
export async function eraseUser(db: Database, user: string, account?: string): Promise<number> {
  const days = await rows<{ account: string; day: number }>(
    db,
    sql`select distinct account, ${epochMs("date_trunc('day', time, 'UTC')")} as day from calls
      where end_user = ${user} and ${account === undefined ? sql`true` : sql`account = ${account}`}`,
  );
  let attempts = 0;
  for (const day of days) {
    const erased = { ...day, user };
    attempts += (await eraseDay<{ attempts: number }>(db, erased, userDeletion(erased))).attempts;
  }
  await finishErasure(db);
  return attempts;
}
