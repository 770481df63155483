import { type SQL, sql } from "drizzle-orm";
import { type Limit, narrow } from "@/domain/access/limit";
import { toIso } from "@/domain/time";
import { type Database, type Executor, rows } from "../client";
import { hasLabels } from "../scope";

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

/** Makes ingest wait until the transaction ends, or a call stored meanwhile would be in one table and not in another. */
export async function holdIngest(tx: Executor): Promise<void> {
  await tx.execute(sql`lock table only calls in share row exclusive mode`);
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
