import { sql } from "drizzle-orm";
import { DAY_MS, floorTo, HOUR_MS, toIso } from "@/domain/time";
import { type Executor, rows } from "../client";
import { updateAccountTotals } from "./account-totals";
import type { Totalled } from "./rows";

const SUMS = ["began", "ended", "replayed_blocks", "unknown_origin_blocks"] as const;
type Sums = Record<(typeof SUMS)[number], number>;
type Total = Sums & { grain: string; time: number; profile_id: string };

/** Takes the old rows out of the totals, and adds the new ones. */
export async function updateTotals(tx: Executor, old: readonly Totalled[], now: readonly Totalled[]): Promise<void> {
  await updateAccountTotals(tx, old, now);
  const changes = new Map<string, Total>();
  function add(row: Totalled, sign: number, grain: "hour" | "day"): void {
    const totalAt = (at: number): Total => {
      const time = floorTo(at, grain === "hour" ? HOUR_MS : DAY_MS);
      const key = `${grain} ${time} ${row.profile_id}`;
      const zero = { began: 0, ended: 0, replayed_blocks: 0, unknown_origin_blocks: 0 };
      if (!changes.has(key)) changes.set(key, { grain, time, profile_id: row.profile_id, ...zero });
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
      add(row, sign, "hour");
      add(row, sign, "day");
    }
  }
  const changed = [...changes.values()].filter((total) => SUMS.some((name) => total[name] !== 0));
  if (changed.length === 0) return;
  const given = JSON.stringify(changed.map((total) => ({ ...total, time: toIso(total.time) })));
  const emptied = await rows<{ place: string }>(
    tx,
    sql`with saved as (
        insert into conversation_totals as total select * from json_populate_recordset(null::conversation_totals, ${given}::json)
        on conflict (grain, time, profile_id)
        do update set ${sql.raw(SUMS.map((name) => `${name} = total.${name} + excluded.${name}`).join())}
        returning ctid, began, ended)
      select ctid::text as place from saved where began = 0 and ended = 0`,
  );
  if (emptied.length === 0) return;
  await tx.execute(
    sql`delete from conversation_totals where ctid = any(${sql.param(emptied.map(({ place }) => place))}::tid[])`,
  );
}
