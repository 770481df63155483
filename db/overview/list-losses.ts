import { sql } from "drizzle-orm";
import type { Loss } from "@/metrics/overview";
import type { Scope } from "@/metrics/query";
import { toIso } from "@/metrics/time";
import { analyticRows, type Executor } from "../client";
import { epochMs } from "../epoch-ms";
import { inScope } from "../scope";

const MOST_ROWS = 200;

/** Hooks report running totals, so these are the totals of those whose losses last grew in the range. */
export async function listLosses(db: Executor, { from, to, filters }: Scope): Promise<Loss[]> {
  const { environment, service } = filters;
  const found = await analyticRows<Omit<Loss, "last_seen"> & { ms: number }>(
    db,
    sql`select service, reason, sum(count)::float8 as count, ${epochMs("max(time)")} as ms
      from (select *, last_seen as time from senders where count > 0) as losses
      where ${inScope({ from, to, filters: { environment, service } })}
      group by service, reason order by count desc, service, reason limit ${MOST_ROWS}`,
  );
  return found.map(({ ms, ...loss }) => ({ ...loss, last_seen: toIso(ms) }));
}
