/**
 * Counts conversations by profile. One is under way from its first turn to its last, so those under way in a range are
 * the ones that ended at or after its start, less the ones that began at or after its end. Both add up over time.
 */

import { type SQL, sql } from "drizzle-orm";
import type { Limit } from "@/domain/access/limit";
import type { Followed } from "@/domain/conversations/follow";
import { type Counted, hasTurn, type Profile, profileOf } from "@/domain/conversations/profile";
import { profileWithin, spansLimit } from "@/domain/conversations/within";
import { grouped } from "@/domain/grouped";
import type { Filters } from "@/domain/metrics/dimensions";
import type { QueryScope } from "@/domain/metrics/query";
import { END_OF_TIME, splitRange, toIso } from "@/domain/time";
import { analyticRows, type Executor } from "../client";
import { unweighed } from "../sql/lists";
import { conversationsOfCalls } from "./find-conversations";
import { among } from "./keys";
import { readProfiles } from "./profiles";
import { followHandedOver, hasOnlyAccounts, isOthersAlone } from "./within";

/** A condition on `conversations`. */
export function ofAccounts({ account: accounts }: Filters): SQL {
  if (!accounts?.length) return sql`true`;
  const given = sql`${sql.param(accounts)}::text[]`;
  return sql`(account = any(${given}) or (other_accounts is not null and other_accounts && ${given}))`;
}

/** A condition on `conversations`. */
function isUnderWay({ from, to }: QueryScope): SQL {
  return from < to ? sql`last_at >= ${toIso(from)} and began_at < ${toIso(to)}` : sql`false`;
}

const hasAccounts = ({ filters, within }: QueryScope): SQL =>
  sql`${ofAccounts(filters)} and ${hasOnlyAccounts(within)}`;

const BLOCKS = ["replayed_blocks", "unknown_origin_blocks"];

/** A query of profiles, each with three numbers to add up. */
interface Part {
  table: "conversations" | "conversation_totals";
  query: SQL;
}

function ofRows(condition: SQL, sign = 1): Part {
  const sums = ["count(*)", ...BLOCKS.map((name) => `sum(${name})`)].map(
    (sum, at) => `${sign} * ${sum}::float8 as sum_${at}`,
  );
  return {
    table: "conversations",
    query: sql`(select profile_id, ${sql.raw(sums.join())} from conversations where ${condition} group by 1)`,
  };
}

const [DAYS, HOURS] = [{ grain: "day" }, { grain: "hour" }] as const;

/** The parts whose sum is the conversations that began, or ended, in a range: whole days and hours, and rows at its edges. */
function partsOf(end: "began" | "ended", scope: QueryScope, sign = 1): Part[] {
  const { filters } = scope;
  const accounts = filters.account?.length ? filters.account : undefined;
  const column = sql.raw(end === "began" ? "began_at" : "last_at");
  const ofServices = filters.service?.length
    ? sql`profile_id in (select id from conversation_profiles where services && ${sql.param(filters.service)}::text[])`
    : sql`true`;
  const sums = [end, ...BLOCKS].map((name, at) => `${sign} * ${name}::float8 as sum_${at}`);
  return splitRange(scope, accounts ? [DAYS] : [DAYS, HOURS]).flatMap(({ rollup, ...stretch }) => {
    const [from, to] = [toIso(stretch.from), toIso(stretch.to)];
    const isOwn = sql`${column} >= ${from} and ${column} < ${to} and ${hasAccounts(scope)}`;
    if (!rollup) return ofRows(isOwn, sign);
    const query = sql`(select profile_id, ${sql.raw(sums.join())} from conversation_totals
      where span = ${rollup.grain} and account in ${accounts ?? [""]} and time >= ${from} and time < ${to} and ${ofServices})`;
    const totals: Part = { table: "conversation_totals", query };
    if (!accounts) return totals;
    return [totals, ofRows(sql`other_accounts is not null and last_at >= ${from} and ${isOwn}`, sign)];
  });
}

/** The parts whose sum is the conversations under way in a range. */
const partsUnderWay = (scope: QueryScope): Part[] => [
  ...partsOf("ended", { ...scope, to: END_OF_TIME }),
  ...partsOf("began", { ...scope, from: scope.to, to: END_OF_TIME }, -1),
  ...(scope.within?.services
    ? [ofRows(sql`${isUnderWay(scope)} and ${isOthersAlone(scope, scope.within)} and ${hasAccounts(scope)}`, -1)]
    : []),
];

export interface CountedProfile extends Counted {
  /** The profile's, or the conversation's if it was made anew from a limited reader's calls. */
  id: string;
  isRemade?: true;
  /** These two are sums only over conversations that are counted by their beginning. */
  replayed_blocks: number;
  unknown_origin_blocks: number;
}

type Summed = [profile: string, conversations: number, replayedBlocks: number, unknownOriginBlocks: number];

/** Each table's sums come as one value, since Citus is slow to pass rows between the steps of a statement. */
async function addUp(db: Executor, parts: Part[]): Promise<Summed[]> {
  const ofTables = [...grouped(parts, ({ table }) => table).values()].map(
    (own) => sql`(with own as materialized (select json_agg(summed) as sums from (
      select json_build_array(profile_id::text, sum(sum_0), sum(sum_1), sum(sum_2)) as summed
      from (${sql.join(
        own.map(({ query }) => query),
        sql` union all `,
      )}) as parts group by profile_id) as profiles)
      select sums from own)`,
  );
  const found = await analyticRows<{ sums: Summed[] | null }>(db, sql.join(ofTables, sql` union all `));
  const sums = new Map<string, Summed>();
  for (const each of found.flatMap((table) => table.sums ?? [])) {
    const other = sums.get(each[0]);
    sums.set(each[0], other ? [each[0], each[1] + other[1], each[2] + other[2], each[3] + other[3]] : each);
  }
  return [...sums.values()].filter(([, conversations]) => conversations > 0);
}

async function sumParts(db: Executor, parts: Part[], within?: Limit): Promise<CountedProfile[]> {
  const counted = await addUp(db, parts);
  const profiles = await readProfiles(
    db,
    counted.map(([id]) => id),
  );
  const known = counted.filter(([id]) => profiles.has(id));
  return known.map(([id, conversations, replayed_blocks, unknown_origin_blocks]) => {
    const whole = profiles.get(id) as Profile;
    // Blocks are counted for a whole conversation.
    if (!spansLimit(whole, within))
      return { id, conversations, replayed_blocks, unknown_origin_blocks, profile: whole };
    return { id, conversations, replayed_blocks: 0, unknown_origin_blocks: 0, profile: profileWithin(whole, within) };
  });
}

const countStored = (db: Executor, condition: SQL, within?: Limit): Promise<CountedProfile[]> =>
  sumParts(db, [ofRows(sql`${condition} and ${hasOnlyAccounts(within)}`)], within);

function countRemade(remade: Iterable<[string, Followed]>): CountedProfile[] {
  return [...remade].map(([id, { conversation }]) => ({
    ...{ id, isRemade: true, profile: profileOf(conversation), conversations: 1 },
    ...{ replayed_blocks: conversation.replayedBlocks, unknown_origin_blocks: conversation.unknownOriginBlocks },
  }));
}

/** Counts the rows for which a condition holds. */
export async function countRows(db: Executor, condition: SQL, within?: Limit): Promise<CountedProfile[]> {
  const stored = await countStored(db, condition, within);
  return stored.concat(countRemade(await followHandedOver(db, within, condition)));
}

/** With more, their index is of no use. */
const FEW_PROFILES = 500;

/** The condition that a row of `conversations` is one of those counted, among the rows for which `condition` holds. */
export function isAmongCounted(counted: readonly CountedProfile[], condition: SQL, within?: Limit): SQL {
  const idsOf = (isRemade?: true): string[] => counted.filter((each) => each.isRemade === isRemade).map(({ id }) => id);
  const ofProfiles = among("profile_id", idsOf());
  const stored = sql`${condition} and ${hasOnlyAccounts(within)} and ${counted.length > FEW_PROFILES ? unweighed(ofProfiles) : ofProfiles}`;
  return idsOf(true).length > 0 ? sql`((${stored}) or ${among("id", idsOf(true))})` : stored;
}

/** The condition that a row of `conversations` passes the filters that are not a profile's. */
export async function hasOwnLabels(db: Executor, filters: Filters): Promise<SQL> {
  if (!filters.conversation?.length) return ofAccounts(filters);
  return among("id", (await conversationsOfCalls(db, sql`true`, filters)).matches.keys());
}

/** A condition on `conversations`: a reader's own turns put it under way in their range. */
export const isUnderWayWithin = (scope: QueryScope): SQL =>
  sql`${isUnderWay(scope)} and not ${isOthersAlone(scope, scope.within)}`;

async function count(db: Executor, scope: QueryScope, end: "began" | "ended"): Promise<CountedProfile[]> {
  const { from, to, filters, within } = scope;
  if (from >= to) return [];
  const labels = await hasOwnLabels(db, filters);
  const inRange =
    end === "ended" ? isUnderWayWithin(scope) : sql`began_at >= ${toIso(from)} and began_at < ${toIso(to)}`;
  const stored = filters.conversation?.length
    ? await countStored(db, sql`${inRange} and ${labels}`, within)
    : await sumParts(db, end === "ended" ? partsUnderWay(scope) : partsOf("began", scope), within);
  const handedOver = await followHandedOver(db, within, sql`${isUnderWay(scope)} and ${labels}`);
  const remade = [...handedOver].filter(([, { conversation }]) => {
    const { first, lastTurnAt, accounts } = conversation;
    const isInRange = first.time < to && (end === "ended" ? lastTurnAt : first.time) >= from;
    return isInRange && accounts.some((account) => filters.account?.includes(account) ?? true);
  });
  return stored.concat(countRemade(remade)).filter(({ profile }) => hasTurn(profile, filters));
}

export const countUnderWay = (db: Executor, scope: QueryScope): Promise<CountedProfile[]> => count(db, scope, "ended");

export const countBegun = (db: Executor, scope: QueryScope): Promise<CountedProfile[]> => count(db, scope, "began");
