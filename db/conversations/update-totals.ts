/**
 * Keeps `conversation_totals`. A small account has none of its own: they would take a row for nearly each of its
 * conversations, and those are as quickly counted. An account's totals are whole, or it has none.
 */

import { sql } from "drizzle-orm";
import { DAY_MS, floorTo, HOUR_MS, toIso } from "@/domain/time";
import { type Executor, rows } from "../client";
import { textList } from "../sql/lists";
import type { Totalled } from "./rows";

const LARGE_ACCOUNT = 10_000;

const SUMS = ["began", "ended", "replayed_blocks", "unknown_origin_blocks"] as const;
type Sums = Record<(typeof SUMS)[number], number>;
type Total = Sums & { grain: string; account: string; time: number; profile_id: string };

/** Those of these accounts that have totals of their own. */
export async function withOwnTotals(db: Executor, accounts: readonly string[] = []): Promise<string[]> {
  if (accounts.length === 0) return [];
  const found = await rows<{ name: string }>(
    db,
    sql`select name from unnest(${textList(new Set(accounts))}) as name
      where name <> '' and (select min(time) from conversation_totals where grain = 'day' and account = name) is not null`,
  );
  return found.map(({ name }) => name);
}

/** Takes the old rows out of the totals, and adds the new ones. */
export async function updateTotals(tx: Executor, old: readonly Totalled[], now: readonly Totalled[]): Promise<void> {
  const accounts = [...old, ...now].map(({ account }) => account);
  const totalled = new Set(await withOwnTotals(tx, accounts));
  const changes = new Map<string, Total>();
  function add(row: Totalled, sign: number, grain: "hour" | "day", account: string): void {
    const totalAt = (at: number): Total => {
      const time = floorTo(at, grain === "hour" ? HOUR_MS : DAY_MS);
      const key = `${grain} ${time} ${row.profile_id} ${account}`;
      const zero = { began: 0, ended: 0, replayed_blocks: 0, unknown_origin_blocks: 0 };
      if (!changes.has(key)) changes.set(key, { grain, account, time, profile_id: row.profile_id, ...zero });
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
      if (!row.other_accounts && totalled.has(row.account)) add(row, sign, "day", row.account);
    }
  }
  const changed = [...changes.values()].filter((total) => SUMS.some((name) => total[name] !== 0));
  if (changed.length === 0) return;
  const given = JSON.stringify(changed.map((total) => ({ ...total, time: toIso(total.time) })));
  const emptied = await rows<{ place: string }>(
    tx,
    sql`with saved as (
        insert into conversation_totals as total select * from json_populate_recordset(null::conversation_totals, ${given}::json)
        on conflict (grain, account, time, profile_id)
        do update set ${sql.raw(SUMS.map((name) => `${name} = total.${name} + excluded.${name}`).join())}
        returning ctid, began, ended)
      select ctid::text as place from saved where began = 0 and ended = 0`,
  );
  if (emptied.length === 0) return;
  await tx.execute(
    sql`delete from conversation_totals where ctid = any(${sql.param(emptied.map(({ place }) => place))}::tid[])`,
  );
}

/** It reads every conversation, so do not hold the lock. */
export async function grownAccounts(db: Executor, large = LARGE_ACCOUNT): Promise<string[]> {
  const found = await rows<{ account: string }>(
    db,
    sql`select account from conversations group by account having count(*) >= ${large}`,
  );
  const accounts = found.map(({ account }) => account);
  const totalled = await withOwnTotals(db, accounts);
  return accounts.filter((account) => !totalled.includes(account));
}

/** Run it under the lock, like any change of the totals. Another replica may have come first. */
export async function addAccountTotals(tx: Executor, account: string): Promise<void> {
  if ((await withOwnTotals(tx, [account])).length > 0) return;
  await tx.execute(sql`insert into conversation_totals (grain, account, time, profile_id, ${sql.raw(SUMS.join())})
    select 'day', account, date_trunc('day', at, 'UTC'), profile_id, sum(began), sum(1 - began),
      sum(began * replayed_blocks), sum(began * unknown_origin_blocks)
    from conversations, unnest(array[began_at, last_at], array[1, 0]) as ends(at, began)
    where account = ${account} and other_accounts is null group by 2, 3, 4`);
}
