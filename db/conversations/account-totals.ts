/**
 * Keeps `account_totals`. An account has nearly a profile for each conversation, so a day's totals are packed into one row.
 * A change empties that row, and the day is counted from its conversations until a job has filled it again.
 */

import { Decoder, Encoder } from "@msgpack/msgpack";
import { type SQL, sql } from "drizzle-orm";
import { grouped } from "@/domain/grouped";
import { DAY_MS, floorTo, type TimeRange, toIso } from "@/domain/time";
import { analyticRows, type Executor, rows } from "../client";
import { inRange } from "../scope";
import { hex } from "../sql/bytes";
import { textList } from "../sql/lists";
import { epochMs } from "../sql/time";
import type { Totalled } from "./rows";

export type End = "began" | "ended";

export type Summed = [profile: string, conversations: number, replayedBlocks: number, unknownOriginBlocks: number];

/** A row holds these one after another, for each profile. The blocks are of the conversations that began. */
type Packed = [profile: bigint, began: number, ended: number, replayedBlocks: number, unknownOriginBlocks: number];
const WIDTH: Packed["length"] = 5;

const encoder = new Encoder({ useBigInt64: true });
const decoder = new Decoder({ useBigInt64: true });

/** Some accounts' rows of one day. */
export interface AccountDays extends TimeRange {
  accounts: string[];
}

function byDay(found: readonly { day: number; account: string }[]): AccountDays[] {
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

/** Run it with every change of conversations, on their rows as they were and as they are. */
export async function emptyAccountTotals(tx: Executor, changed: readonly Totalled[]): Promise<void> {
  const days = new Map<string, object>();
  for (const { account, began_at, last_at } of changed) {
    for (const day of [floorTo(began_at, DAY_MS), floorTo(last_at, DAY_MS)])
      if (!days.has(`${day} ${account}`)) days.set(`${day} ${account}`, { account, time: toIso(day) });
  }
  if (days.size === 0) return;
  await tx.execute(sql`insert into account_totals as old
    select * from json_populate_recordset(null::account_totals, ${JSON.stringify([...days.values()])}::json)
    on conflict (account, time) do update set packed = null where old.packed is not null`);
}

/** So that filling them holds the lock only briefly. */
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
  const packed = new Map<string, Map<string, Packed>>();
  for (const end of ["began", "ended"] as const) {
    const found = await rows<{ account: string; summed: Summed }>(
      tx,
      sql`select account, json_build_array(profile_id::text, count(*), sum(replayed_blocks), sum(unknown_origin_blocks)) as summed
        from conversations where ${endsIn(end, days)} group by account, profile_id`,
    );
    for (const { account, summed } of found) {
      const [profile, count, replayed, unknown] = summed;
      const own = packed.get(account) ?? new Map<string, Packed>();
      const entry: Packed = own.get(profile) ?? [BigInt(profile), 0, 0, 0, 0];
      if (end === "began") entry.splice(1, 4, count, 0, replayed, unknown);
      else entry[2] = count;
      packed.set(account, own.set(profile, entry));
    }
  }
  const filled = [...packed].map(([account, own]) => ({
    ...{ account, time: toIso(days.from) },
    packed: hex(encoder.encode([...own.values()].flat())),
  }));
  await tx.execute(
    sql`insert into account_totals select * from json_populate_recordset(null::account_totals, ${JSON.stringify(filled)}::json)`,
  );
}

/** The conversations that began, or ended, on whole days, and the rows that are empty and so left out of that. */
export async function readAccountTotals(
  db: Executor,
  end: End,
  days: AccountDays,
): Promise<{ sums: Summed[]; empty: AccountDays[] }> {
  const found = await analyticRows<{ day: number; account: string; packed: Uint8Array | null }>(
    db,
    sql`select ${epochMs("time")} as day, account, packed from account_totals
      where account = any(${textList(days.accounts)}) and ${inRange(days)}`,
  );
  const sums = new Map<bigint, Summed>();
  for (const { packed } of found) {
    const values = packed ? (decoder.decode(packed) as Packed[number][]) : [];
    for (let at = 0; at < values.length; at += WIDTH) {
      const [profile, began, ended, replayed, unknown] = values.slice(at, at + WIDTH) as Packed;
      let sum = sums.get(profile);
      if (!sum) {
        sum = [String(profile), 0, 0, 0];
        sums.set(profile, sum);
      }
      sum[1] += end === "began" ? began : ended;
      sum[2] += replayed;
      sum[3] += unknown;
    }
  }
  return { sums: [...sums.values()], empty: byDay(found.filter(({ packed }) => !packed)) };
}
