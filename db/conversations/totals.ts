/**
 * Counts conversations by profile. One is under way from its first turn to its last, so those under way in a range are
 * the ones that ended at or after its start, less the ones that began at or after its end. Both add up over time.
 */

import { type SQL, sql } from "drizzle-orm";
import type { Limit } from "@/domain/access/limit";
import type { Followed } from "@/domain/conversations/follow";
import { type Counted, hasTurn, type Profile, profileOf } from "@/domain/conversations/profile";
import { profileWithin, spansLimit } from "@/domain/conversations/within";
import type { Filters } from "@/domain/metrics/dimensions";
import type { QueryScope } from "@/domain/metrics/query";
import { DAY_MS, END_OF_TIME, floorTo, HOUR_MS, splitRange, toIso } from "@/domain/time";
import { analyticRows, type Executor, rows } from "../client";
import { conversationsOfCalls } from "./find-conversations";
import { among } from "./keys";
import { readProfiles } from "./profiles";
import type { Totalled } from "./rows";
import { followHandedOver, hasOnlyAccounts, isOthersAlone } from "./within";

const SUMS = ["began", "ended", "replayed_blocks", "unknown_origin_blocks"] as const;
type Sums = Record<(typeof SUMS)[number], number>;
type Total = Sums & { span: string; account: string; time: number; profile_id: string };

/** Takes the old rows out of the totals, and adds the new ones. */
export async function updateTotals(tx: Executor, old: readonly Totalled[], now: readonly Totalled[]): Promise<void> {
  const changes = new Map<string, Total>();
  function add(row: Totalled, sign: number, span: "hour" | "day", account: string): void {
    const totalAt = (at: number): Total => {
      const time = floorTo(at, span === "hour" ? HOUR_MS : DAY_MS);
      const key = `${span} ${time} ${row.profile_id} ${account}`;
      const zero = { began: 0, ended: 0, replayed_blocks: 0, unknown_origin_blocks: 0 };
      if (!changes.has(key)) changes.set(key, { span, account, time, profile_id: row.profile_id, ...zero });
      return changes.get(key) as Total;
    };
    const first = totalAt(row.began_at);
    first.began += sign;
    first.replayed_blocks += sign * row.replayed_blocks;
    first.unknown_origin_blocks += sign * row.unknown_origin_blocks;
    totalAt(row.last_at).ended += sign;
  }
  for (const [list, sign] of [[old, -1] as const, [now, 1] as const]) {
    for (const row of list) {
      add(row, sign, "hour", "");
      add(row, sign, "day", "");
      if (!row.other_accounts) add(row, sign, "day", row.account);
    }
  }
  const changed = [...changes.values()].filter((total) => SUMS.some((name) => total[name] !== 0));
  if (changed.length === 0) return;
  const given = JSON.stringify(changed.map((total) => ({ ...total, time: toIso(total.time) })));
  const emptied = await rows<{ place: string }>(
    tx,
    sql`with saved as (
        insert into conversation_totals as total select * from json_populate_recordset(null::conversation_totals, ${given}::json)
        on conflict (span, account, time, profile_id)
        do update set ${sql.raw(SUMS.map((name) => `${name} = total.${name} + excluded.${name}`).join())}
        returning ctid, began, ended)
      select ctid::text as place from saved where began = 0 and ended = 0`,
  );
  if (emptied.length === 0) return;
  await tx.execute(
    sql`delete from conversation_totals where ctid = any(${sql.param(emptied.map(({ place }) => place))}::tid[])`,
  );
}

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

function ofRows(condition: SQL, sign = 1): SQL {
  const sums = ["count(*)", ...BLOCKS.map((name) => `sum(${name})`)].map(
    (sum, at) => `${sign} * ${sum}::float8 as sum_${at}`,
  );
  return sql`(select profile_id, ${sql.raw(sums.join())} from conversations where ${condition} group by 1)`;
}

const [DAYS, HOURS] = [{ grain: "day" }, { grain: "hour" }] as const;

/** The parts whose sum is the conversations that began, or ended, in a range: whole days and hours, and rows at its edges. */
function partsOf(end: "began" | "ended", scope: QueryScope, sign = 1): SQL[] {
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
    const totals = sql`(select profile_id, ${sql.raw(sums.join())} from conversation_totals
      where span = ${rollup.grain} and account in ${accounts ?? [""]} and time >= ${from} and time < ${to} and ${ofServices})`;
    if (!accounts) return totals;
    return [totals, ofRows(sql`other_accounts is not null and last_at >= ${from} and ${isOwn}`, sign)];
  });
}

/** The parts whose sum is the conversations under way in a range. */
const partsUnderWay = (scope: QueryScope): SQL[] => [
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

async function sumParts(db: Executor, parts: SQL[], within?: Limit): Promise<CountedProfile[]> {
  const counted = await analyticRows<Omit<CountedProfile, "profile">>(
    db,
    sql`select profile_id as id, sum(sum_0) as conversations, sum(sum_1) as replayed_blocks, sum(sum_2) as unknown_origin_blocks
      from (${sql.join(parts, sql` union all `)}) as parts group by 1 having sum(sum_0) > 0`,
  );
  const profiles = await readProfiles(
    db,
    counted.map(({ id }) => id),
  );
  const known = counted.filter(({ id }) => profiles.has(id));
  return known.map(({ id, conversations, replayed_blocks, unknown_origin_blocks }) => {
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

/** The condition that a row of `conversations` is one of those counted, among the rows for which `condition` holds. */
export function isAmongCounted(counted: readonly CountedProfile[], condition: SQL, within?: Limit): SQL {
  const idsOf = (isRemade?: true): string[] => counted.filter((each) => each.isRemade === isRemade).map(({ id }) => id);
  const stored = sql`${condition} and ${hasOnlyAccounts(within)} and ${among("profile_id", idsOf())}`;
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
