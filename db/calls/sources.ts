import { type SQL, sql } from "drizzle-orm";
import { type Limit, narrow } from "@/domain/access/limit";
import type { CallSettings } from "@/domain/calls/record";
import type { Source } from "@/domain/conversations/call";
import type { Filters } from "@/domain/metrics/dimensions";
import { HOUR_MS, type TimeRange, toIso } from "@/domain/time";
import { type Database, type Executor, rows } from "../client";
import { SOURCE_LABELS } from "../schema/calls";
import { activeFilters, hasLabels } from "../scope";
import { cachedById } from "../sql/cached-by-id";
import { numberList, unweighed } from "../sql/lists";
import { epochMs } from "../sql/time";

const SAME_RELEASE = sql`(other.environment, other.service, other.release)
  = (sources.environment, sources.service, sources.release)`;

/**
 * Holds for one row of `sources` in each release: the one that dates it. It is a look-up for each row, so that a list
 * of the newest releases reads only those, however many there are.
 */
export const BEGINS_RELEASE = sql`id = (
  select id from sources as other where ${SAME_RELEASE} order by first_seen, id limit 1)`;

/** A condition on `sources`: it has made a call inside the limit. */
export function hasCallsWithin(within: Limit | undefined): SQL {
  const { service, account } = narrow({}, within);
  const ofAccounts = sql`id in (select source_id from daily_account_sources where ${hasLabels({ account })})`;
  return sql`${hasLabels({ service })} and ${account ? ofAccounts : sql`true`}`;
}

/** From the first call with these labels to the end of its last hour. Undefined if no hour of it is kept. */
export async function spanOfSources(db: Executor, filters: Filters): Promise<TimeRange | undefined> {
  const [span] = await rows<TimeRange>(
    db,
    sql`with own as materialized (select id, first_seen from sources where ${hasLabels(filters)})
      select (select ${epochMs("min(first_seen)")} from own) as from, ${epochMs("max(time)")} + ${HOUR_MS} as to
      from hourly_sources join own on id = source_id
      where time >= (select max(time) from daily_sources join own on id = source_id)
        and time < (select max(time) + interval '24 hours' from daily_sources join own on id = source_id)
      having count(*) > 0`,
  );
  return span;
}

/**
 * `hasLabels` for a table that has `source_id` in their place. It joins nothing, so the table can be read in the order of
 * any index, and Citus need not send `sources` to its workers. Only `findings` has an index that begins with the source.
 */
export async function hasLabelsOfSource(
  db: Executor,
  { account, conversation, ...ofSource }: Filters,
  { byIndex = false } = {},
): Promise<SQL> {
  const own = hasLabels({ account, conversation });
  if (activeFilters(ofSource).length === 0) return own;
  const [found] = await rows<{ ids: string }>(
    db,
    sql`select coalesce(array_agg(id), '{}')::text as ids from sources where ${hasLabels(ofSource)}`,
  );
  const isOfSource = sql`source_id = any(${found?.ids}::bigint[])`;
  return sql`${own} and ${byIndex ? isOfSource : unweighed(isOfSource)}`;
}

const MOST_KNOWN = 10_000;

export const readSources = cachedById<Source>(MOST_KNOWN, async (db, ids) => {
  const query = sql`select id, ${SOURCE_LABELS} from sources where id = any(${numberList(ids)})`;
  return (await rows<Source & { id: string }>(db, query)).map(({ id, ...source }) => [id, source]);
});

export const readSettings = cachedById<CallSettings>(MOST_KNOWN, async (db, ids) => {
  const query = sql`select id, settings from call_settings where id = any(${numberList(ids)})`;
  return (await rows<{ id: string; settings: CallSettings }>(db, query)).map(({ id, settings }) => [id, settings]);
});

/** Makes ingest wait until the transaction ends, or a call stored meanwhile would be in one table and not in another. */
export async function holdIngest(tx: Executor): Promise<void> {
  await tx.execute(sql`lock table only calls in share row exclusive mode`);
}

/** Takes the lock that ingest takes, and so waits for any transaction that holds ingest. */
export async function awaitErasure(tx: Executor): Promise<void> {
  await tx.execute(sql`lock table only calls in row exclusive mode`);
}

const PRUNED_AT_ONCE = 2_000;

/** Run it after the rollups before `since` are dropped. The source that dates a release stays as long as the release. */
export async function dropUnusedSources(db: Database, since: number): Promise<void> {
  const isUnused = sql`first_seen < ${toIso(since)}
    and not exists (select from daily_account_sources where source_id = sources.id)
    and not (${BEGINS_RELEASE} and exists (
      select from sources as other join daily_account_sources on source_id = other.id where ${SAME_RELEASE}))`;
  const unused = await rows<{ id: string }>(db, sql`select id from sources where ${isUnused}`);
  for (let start = 0; start < unused.length; start += PRUNED_AT_ONCE) {
    const ids = unused.slice(start, start + PRUNED_AT_ONCE).map(({ id }) => id);
    await db.transaction(async (tx) => {
      await holdIngest(tx);
      await tx.execute(sql`delete from sources where id = any(${sql.param(ids)}::bigint[]) and ${isUnused}`);
    });
  }
}
