/**
 * Adds up conversations by profile. One is under way from its first turn to its last, so those under way in a range are
 * the ones that ended at or after its start, less the ones that began at or after its end. Both add up over time.
 */

import { type SQL, sql } from "drizzle-orm";
import { grouped } from "@/domain/grouped";
import type { QueryScope } from "@/domain/metrics/query";
import { END_OF_TIME, splitRange, type TimeRange, toIso } from "@/domain/time";
import { analyticRows, type Executor } from "../client";
import { inRange } from "../scope";
import { textList } from "../sql/lists";
import { type End, endsIn, readAccountTotals, type Summed } from "./account-totals";
import { isUnderWay, ofAccounts } from "./rows";
import { hasOnlyAccounts, isOthersAlone } from "./within";

/** A query of profiles, each with three numbers to add up, or those numbers themselves. */
type Part = { table: "conversations" | "conversation_totals"; query: SQL } | { sums: Summed[] };

const BLOCKS = ["replayed_blocks", "unknown_origin_blocks"];
const [DAYS, HOURS] = [{ grain: "day" }, { grain: "hour" }] as const;

const hasAccounts = ({ filters, within }: QueryScope): SQL =>
  sql`${ofAccounts(filters)} and ${hasOnlyAccounts(within)}`;

function ofRows(condition: SQL, sign = 1): Part {
  const sums = ["count(*)", ...BLOCKS.map((name) => `sum(${name})`)].map(
    (sum, at) => `${sign} * ${sum}::float8 as sum_${at}`,
  );
  return {
    table: "conversations",
    query: sql`(select profile_id, ${sql.raw(sums.join())} from conversations where ${condition} group by 1)`,
  };
}

function ofTotals(end: End, { filters }: QueryScope, grain: string, range: TimeRange, sign: number): Part {
  const ofServices = filters.service?.length
    ? sql`profile_id in (select id from conversation_profiles where services && ${textList(filters.service)})`
    : sql`true`;
  const sums = [end, ...BLOCKS].map((name, at) => `${sign} * ${name}::float8 as sum_${at}`);
  const query = sql`(select profile_id, ${sql.raw(sums.join())} from conversation_totals
    where grain = ${grain} and ${inRange(range)} and ${ofServices})`;
  return { table: "conversation_totals", query };
}

/** The parts whose sum is the conversations that began, or ended, in a range: whole days and hours, and rows for the rest. */
async function partsOf(db: Executor, end: End, scope: QueryScope, sign = 1): Promise<Part[]> {
  const { account: accounts = [] } = scope.filters;
  const column = sql.raw(end === "began" ? "began_at" : "last_at");
  const parts: Part[] = [];
  for (const { rollup, ...range } of splitRange(scope, accounts.length > 0 ? [DAYS] : [DAYS, HOURS])) {
    const isOwn = sql`${column} >= ${toIso(range.from)} and ${column} < ${toIso(range.to)} and ${hasAccounts(scope)}`;
    if (!rollup) parts.push(ofRows(isOwn, sign));
    else if (accounts.length === 0) parts.push(ofTotals(end, scope, rollup.grain, range, sign));
    else {
      const { sums, empty } = await readAccountTotals(db, end, { ...range, accounts });
      const isShared = sql`other_accounts is not null and last_at >= ${toIso(range.from)} and ${isOwn}`;
      parts.push(
        { sums: sign > 0 ? sums : sums.map(([profile, count, one, other]) => [profile, -count, -one, -other]) },
        ...[isShared, ...empty.map((days) => endsIn(end, days))].map((condition) => ofRows(condition, sign)),
      );
    }
  }
  return parts;
}

/** Each table's sums come as one value, since Citus is slow to pass rows between the steps of a statement. */
async function addUp(db: Executor, parts: Part[]): Promise<Summed[]> {
  const unread = parts.filter((part) => "query" in part);
  const ofTables = [...grouped(unread, ({ table }) => table).values()].map((own) => {
    const queries = own.map(({ query }) => query);
    return sql`(with own as materialized (select json_agg(summed) as sums from (
      select json_build_array(profile_id::text, sum(sum_0), sum(sum_1), sum(sum_2)) as summed
      from (${sql.join(queries, sql` union all `)}) as parts group by profile_id) as profiles)
      select sums from own)`;
  });
  const found = await analyticRows<{ sums: Summed[] | null }>(db, sql.join(ofTables, sql` union all `));
  const sums = new Map<string, Summed>();
  for (const each of [...parts.filter((part) => "sums" in part), ...found].flatMap((part) => part.sums ?? [])) {
    const other = sums.get(each[0]);
    sums.set(each[0], other ? [each[0], each[1] + other[1], each[2] + other[2], each[3] + other[3]] : each);
  }
  return [...sums.values()].filter(([, conversations]) => conversations > 0);
}

/** `condition` is on `conversations`. */
export const sumRows = (db: Executor, condition: SQL): Promise<Summed[]> => addUp(db, [ofRows(condition)]);

/** An account's totals and rows take several statements, between which a conversation must not move to another day. */
function sumParts(
  db: Executor,
  { filters }: QueryScope,
  partsIn: (db: Executor) => Promise<Part[]>,
): Promise<Summed[]> {
  const sum = async (tx: Executor): Promise<Summed[]> => addUp(tx, await partsIn(tx));
  return filters.account?.length ? db.transaction(sum, { isolationLevel: "repeatable read" }) : sum(db);
}

export function sumBegun(db: Executor, scope: QueryScope): Promise<Summed[]> {
  return sumParts(db, scope, (tx) => partsOf(tx, "began", scope));
}

export function sumUnderWay(db: Executor, scope: QueryScope): Promise<Summed[]> {
  return sumParts(db, scope, async (tx) => [
    ...(await partsOf(tx, "ended", { ...scope, to: END_OF_TIME })),
    ...(await partsOf(tx, "began", { ...scope, from: scope.to, to: END_OF_TIME }, -1)),
    ...(scope.within?.services
      ? [ofRows(sql`${isUnderWay(scope)} and ${isOthersAlone(scope, scope.within)} and ${hasAccounts(scope)}`, -1)]
      : []),
  ]);
}
