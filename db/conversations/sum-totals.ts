/**
 * Adds up conversations by profile. One is under way from its first turn to its last, so those under way in a range are
 * the ones that ended at or after its start, less the ones that began at or after its end. Both add up over time.
 */

import { type SQL, sql } from "drizzle-orm";
import { grouped } from "@/domain/grouped";
import type { QueryScope } from "@/domain/metrics/query";
import { END_OF_TIME, splitRange, toIso } from "@/domain/time";
import { analyticRows, type Executor } from "../client";
import { textList } from "../sql/lists";
import { isUnderWay, ofAccounts } from "./rows";
import { withOwnTotals } from "./update-totals";
import { hasOnlyAccounts, isOthersAlone } from "./within";

export type Summed = [profile: string, conversations: number, replayedBlocks: number, unknownOriginBlocks: number];

/** A query of profiles, each with three numbers to add up. */
interface Part {
  table: "conversations" | "conversation_totals";
  query: SQL;
}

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

/**
 * The parts whose sum is the conversations that began, or ended, in a range: whole days and hours, and rows for the rest.
 * `totalled` are those of the scope's accounts that have totals of their own.
 */
function partsOf(end: "began" | "ended", scope: QueryScope, totalled: string[], sign = 1): Part[] {
  const { account: accounts = [], service: services = [] } = scope.filters;
  const isOfAll = accounts.length === 0;
  const column = sql.raw(end === "began" ? "began_at" : "last_at");
  const ofServices =
    services.length > 0
      ? sql`profile_id in (select id from conversation_profiles where services && ${textList(services)})`
      : sql`true`;
  const small = textList(accounts.filter((account) => !totalled.includes(account)));
  const sums = [end, ...BLOCKS].map((name, at) => `${sign} * ${name}::float8 as sum_${at}`);
  const grains = isOfAll ? [DAYS, HOURS] : totalled.length > 0 ? [DAYS] : [];
  return splitRange(scope, grains).flatMap(({ rollup, ...stretch }) => {
    const [from, to] = [toIso(stretch.from), toIso(stretch.to)];
    const isOwn = sql`${column} >= ${from} and ${column} < ${to} and ${hasAccounts(scope)}`;
    if (!rollup) return ofRows(isOwn, sign);
    const query = sql`(select profile_id, ${sql.raw(sums.join())} from conversation_totals
      where grain = ${rollup.grain} and account in ${isOfAll ? [""] : totalled} and time >= ${from} and time < ${to} and ${ofServices})`;
    const totals: Part = { table: "conversation_totals", query };
    const isLeftOut = sql`(account = any(${small}) or (other_accounts is not null and last_at >= ${from}))`;
    return isOfAll ? totals : [totals, ofRows(sql`${isLeftOut} and ${isOwn}`, sign)];
  });
}

/** Each table's sums come as one value, since Citus is slow to pass rows between the steps of a statement. */
async function addUp(db: Executor, parts: Part[]): Promise<Summed[]> {
  const ofTables = [...grouped(parts, ({ table }) => table).values()].map((own) => {
    const queries = own.map(({ query }) => query);
    return sql`(with own as materialized (select json_agg(summed) as sums from (
      select json_build_array(profile_id::text, sum(sum_0), sum(sum_1), sum(sum_2)) as summed
      from (${sql.join(queries, sql` union all `)}) as parts group by profile_id) as profiles)
      select sums from own)`;
  });
  const found = await analyticRows<{ sums: Summed[] | null }>(db, sql.join(ofTables, sql` union all `));
  const sums = new Map<string, Summed>();
  for (const each of found.flatMap((table) => table.sums ?? [])) {
    const other = sums.get(each[0]);
    sums.set(each[0], other ? [each[0], each[1] + other[1], each[2] + other[2], each[3] + other[3]] : each);
  }
  return [...sums.values()].filter(([, conversations]) => conversations > 0);
}

/** `condition` is on `conversations`. */
export const sumRows = (db: Executor, condition: SQL): Promise<Summed[]> => addUp(db, [ofRows(condition)]);

export async function sumBegun(db: Executor, scope: QueryScope): Promise<Summed[]> {
  return addUp(db, partsOf("began", scope, await withOwnTotals(db, scope.filters.account)));
}

export async function sumUnderWay(db: Executor, scope: QueryScope): Promise<Summed[]> {
  const totalled = await withOwnTotals(db, scope.filters.account);
  return addUp(db, [
    ...partsOf("ended", { ...scope, to: END_OF_TIME }, totalled),
    ...partsOf("began", { ...scope, from: scope.to, to: END_OF_TIME }, totalled, -1),
    ...(scope.within?.services
      ? [ofRows(sql`${isUnderWay(scope)} and ${isOthersAlone(scope, scope.within)} and ${hasAccounts(scope)}`, -1)]
      : []),
  ]);
}
