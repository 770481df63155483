import { type SQL, sql } from "drizzle-orm";
import { type Limit, narrow } from "@/domain/access/limit";
import type { CauseHistory } from "@/domain/causes/report";
import type { CauseKey, CauseStatus } from "@/domain/causes/status";
import { nameRelease } from "@/domain/releases/name-release";
import { type TimeRange, toIso } from "@/domain/time";
import { analyticRows, type Executor } from "../client";
import { readServed, type Served } from "../releases/served";
import { hasLabels } from "../scope";
import { epochMs, isoTime } from "../sql-time";
import { IS_RECURRING } from "./recurring";
import { reopensFix } from "./status";

type Affected = TimeRange & { release: string };
type Stored = Omit<CauseHistory, "since_release" | "recurring_since"> & { affected: Affected[] };

/** The first finding, in `order`, of each source of the cause: one index probe a source. */
function endOfEachSource(order: SQL, condition: SQL = sql`true`): SQL {
  const probe = (place: SQL): SQL => sql`(
    select time, call_id from findings where source_id = sources.id and cause = key.cause and ${place} and ${condition}
    order by place ${order}, time ${order} limit 1)`;
  return sql`select time, call_id, release from sources cross join lateral (
      ${probe(sql`key.path is null and place is null`)} union all ${probe(sql`place = key.path`)}) as found
    where environment = key.environment and service = key.service`;
}

const AFFECTED = sql`
  select coalesce(json_agg(affected), '[]') from (
    select release, ${epochMs("first")} as from, ${epochMs("last")} as to
    from (
      select release, min(time) as first
      from (${endOfEachSource(sql`asc`, IS_RECURRING)}) as earliest group by release) as starts
    join (
      select release, max(time) as last
      from (${endOfEachSource(sql`desc`, IS_RECURRING)}) as latest group by release) as ends using (release)
  ) as affected`;

function storedHistories(db: Executor, keys: readonly CauseKey[], within?: Limit): Promise<Stored[]> {
  const isOwn = hasLabels(narrow({}, within));
  const given = keys.map(({ environment, service, cause, path }) => ({ environment, service, cause, path }));
  const reopening = endOfEachSource(sql`desc`, sql`time >= since and ${reopensFix("sources")}`);
  return analyticRows<Stored>(
    db,
    sql`select ${isoTime("first.time")} as first_seen, first.release as first_release,
        ${isoTime("last.time")} as last_seen, ${isoTime("since")} as since, fixed_release,
        case when mark is null then 'open' when mark = 'intended' then mark
             when exists (${reopening}) then 'reopened' else mark end as status,
        (${AFFECTED}) as affected
      from rows from (
        json_to_recordset(${JSON.stringify(given)}::json) as (environment text, service text, cause text, path text))
        with ordinality as key(environment, service, cause, path, rank)
      left join cause_marks as marks on (marks.environment, marks.service, marks.cause, marks.path)
        = (key.environment, key.service, key.cause, coalesce(key.path, ''))
      left join lateral (${endOfEachSource(sql`asc`, isOwn)} order by time, call_id limit 1) as first on true
      left join lateral (${endOfEachSource(sql`desc`, isOwn)} order by time desc limit 1) as last on true
      order by rank`,
  );
}

/** The status of each cause, in the order given. */
export async function causeStatuses(db: Executor, keys: readonly CauseKey[]): Promise<CauseStatus[]> {
  return keys.length === 0 ? [] : (await storedHistories(db, keys)).map(({ status }) => status);
}

async function withRun(key: CauseKey, stored: Stored, served: Served): Promise<CauseHistory> {
  const { affected, ...history } = stored;
  const isFixed = history.status !== "intended" && !affected.some(({ release }) => release === history.fixed_release);
  const named = await nameRelease({
    ...served.evidenceOf(key, affected),
    fixedAt: isFixed && history.since ? Date.parse(history.since) : undefined,
  });
  const since = named?.first.faults?.from;
  return {
    ...history,
    since_release: named?.isKnown ? named.first.release : null,
    recurring_since: since === undefined ? null : toIso(since),
  };
}

/** What is known of each cause whatever the range, in the order given. Undefined for one that was never seen inside the limit. */
export async function causeHistories(
  db: Executor,
  keys: readonly CauseKey[],
  within?: Limit,
): Promise<(CauseHistory | undefined)[]> {
  if (keys.length === 0) return [];
  const stored = await storedHistories(db, keys, within);
  // Releases and fixes are judged on the calls of every account.
  const unjudged = { fixed_release: null, since_release: null, recurring_since: null };
  if (within?.accounts)
    return stored.map(({ affected: _, ...own }) => (own.first_seen ? { ...own, ...unjudged } : undefined));
  const served = await readServed(db, keys);
  const histories: (CauseHistory | undefined)[] = [];
  for (const [index, history] of stored.entries()) {
    histories.push(history.first_seen ? await withRun(keys[index] as CauseKey, history, served) : undefined);
  }
  return histories;
}
