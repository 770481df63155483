/**
 * Keeps `account_totals`. An account has nearly a profile for each conversation, so a day's totals are packed into one row.
 * It is empty while the day lasts, since each call would rewrite it, and that day is counted from its conversations.
 */

import { type SQL, sql } from "drizzle-orm";
import { grouped } from "@/domain/grouped";
import { DAY_MS, floorTo, type TimeRange, toIso } from "@/domain/time";
import { analyticRows, type Executor, rows } from "../client";
import { inRange } from "../scope";
import { textList } from "../sql/lists";
import { epochMs } from "../sql/time";
import { type Sums, Totals } from "./packed-totals";
import type { Totalled } from "./rows";

export type End = "began" | "ended";

export type Summed = [profile: string, conversations: number, replayedBlocks: number, unknownOriginBlocks: number];

interface Row {
  day: number;
  account: string;
}

const keyOf = ({ day, account }: Row): string => `${day} ${account}`;

/** Totals for some rows. */
class RowTotals extends Map<string, Row & { totals: Totals }> {
  of({ day, account }: Row): Totals {
    const row = this.get(keyOf({ day, account })) ?? { day, account, totals: new Totals() };
    this.set(keyOf(row), row);
    return row.totals;
  }
}

function asTable(given: readonly (Row & { packed?: string })[]): SQL {
  const values = given.map(({ day, account, packed }) => ({ time: toIso(day), account, packed }));
  return sql`json_populate_recordset(null::account_totals, ${JSON.stringify(values)}::json)`;
}

/** Inserts those that count any conversation. */
async function insertFilled(tx: Executor, given: Iterable<Row & { totals: Totals }>): Promise<void> {
  const filled = [...given].map((row) => ({ ...row, packed: row.totals.pack() })).filter(({ packed }) => packed);
  if (filled.length > 0) await tx.execute(sql`insert into account_totals select * from ${asTable(filled)}`);
}

/** Some accounts' rows of one day. */
export interface AccountDays extends TimeRange {
  accounts: string[];
}

function byDay(found: readonly Row[]): AccountDays[] {
  return [...grouped(found, ({ day }) => day)].map(([from, own]) => ({
    ...{ from, to: from + DAY_MS },
    accounts: own.map(({ account }) => account),
  }));
}

/** A condition on `conversations`: it belongs in these rows by this end. One that accounts share is in none. */
export function endsIn(end: End, { from, to, accounts }: AccountDays): SQL {
  const column = sql.raw(end === "began" ? "began_at" : "last_at");
  return sql`account = any(${textList(accounts)}) and other_accounts is null
    and ${column} >= ${toIso(from)} and ${column} < ${toIso(to)}`;
}

/** Takes the old rows of some conversations out of the totals, and adds the new ones. */
export async function updateAccountTotals(
  tx: Executor,
  old: readonly Totalled[],
  now: readonly Totalled[],
): Promise<void> {
  const changes = new RowTotals();
  for (const [list, sign] of [[old, -1] as const, [now, 1] as const]) {
    for (const row of list.filter(({ other_accounts }) => !other_accounts)) {
      const add = (time: number, sums: Sums): void =>
        changes.of({ day: floorTo(time, DAY_MS), account: row.account }).add(BigInt(row.profile_id), sums);
      add(row.began_at, [sign, 0, sign * row.replayed_blocks, sign * row.unknown_origin_blocks]);
      add(row.last_at, [0, sign, 0, 0]);
    }
  }
  if (changes.size === 0) return;
  const changed = asTable([...changes.values()]);
  await tx.execute(sql`insert into account_totals select * from ${changed} on conflict do nothing`);
  const filled = await rows<Row & { packed: Uint8Array }>(
    tx,
    sql`delete from account_totals as stored using ${changed} as changed
      where (stored.account, stored.time) = (changed.account, changed.time) and stored.packed is not null
      returning ${epochMs("stored.time")} as day, stored.account, stored.packed`,
  );
  for (const row of filled) changes.of(row).addPacked(row.packed);
  await insertFilled(
    tx,
    filled.map((row) => ({ ...row, totals: changes.of(row) })),
  );
}

/** So that filling a day does not hold the lock all at once. */
const ACCOUNTS_AT_ONCE = 500;

/** The empty rows for which a condition holds, the newest first, in parts. */
export async function findEmpty(db: Executor, condition: SQL): Promise<AccountDays[]> {
  const query = sql`select ${epochMs("time")} as day, account from account_totals
    where packed is null and ${condition} order by time desc, account`;
  return byDay(await rows(db, query)).flatMap(({ accounts, ...day }) =>
    [...grouped(accounts.entries(), ([at]) => Math.floor(at / ACCOUNTS_AT_ONCE)).values()].map((part) => ({
      ...day,
      accounts: part.map(([, account]) => account),
    })),
  );
}

/** Run it under the lock that every change of conversations holds. A row that has no conversation left is deleted. */
export async function fillAccountTotals(tx: Executor, asked: AccountDays): Promise<void> {
  // Another replica may have come first.
  const emptied = await rows<{ account: string }>(
    tx,
    sql`delete from account_totals
      where account = any(${textList(asked.accounts)}) and ${inRange(asked)} and packed is null returning account`,
  );
  if (emptied.length === 0) return;
  const days = { ...asked, accounts: emptied.map(({ account }) => account) };
  const filled = new RowTotals();
  for (const end of ["began", "ended"] as const) {
    const found = await rows<{ account: string; summed: Summed }>(
      tx,
      sql`select account, json_build_array(profile_id::text, count(*), sum(replayed_blocks), sum(unknown_origin_blocks)) as summed
        from conversations where ${endsIn(end, days)} group by account, profile_id`,
    );
    for (const { account, summed } of found) {
      const [profile, count, ...blocks] = summed;
      filled
        .of({ day: days.from, account })
        .add(BigInt(profile), end === "began" ? [count, 0, ...blocks] : [0, count, 0, 0]);
    }
  }
  await insertFilled(tx, filled.values());
}

/** The conversations that began, or ended, on whole days, and the rows that are empty and so left out of that. */
export async function readAccountTotals(
  db: Executor,
  end: End,
  days: AccountDays,
): Promise<{ sums: Summed[]; empty: AccountDays[] }> {
  const found = await analyticRows<Row & { packed: Uint8Array | null }>(
    db,
    sql`select ${epochMs("time")} as day, account, packed from account_totals
      where account = any(${textList(days.accounts)}) and ${inRange(days)}`,
  );
  const totals = new Totals();
  for (const { packed } of found) if (packed) totals.addPacked(packed);
  const sums = [...totals.sums].map(
    ([profile, [began, ended, ...blocks]]): Summed => [String(profile), end === "began" ? began : ended, ...blocks],
  );
  return { sums, empty: byDay(found.filter(({ packed }) => !packed)) };
}
