import { type SQL, sql } from "drizzle-orm";
import type { AlertGroup } from "@/domain/alerts/alert";
import { type Arrival, type ArrivalQuery, MAX_DELAY_MS } from "@/domain/alerts/series";
import { HOUR_MS, MINUTE_MS, toIso } from "@/domain/time";
import { groupOf } from "../alerts/buckets";
import { analyticRows, type Executor } from "../client";
import { inScope } from "../scope";
import { epochMs } from "../sql/time";

/** Ingest refuses a call that is further ahead. */
const MAX_AHEAD_MS = HOUR_MS + 1;
const DELAY_SECONDS = sql`date_part('epoch', arrived_at - time)`;

/** The calls that arrived late or early, by group and by minute of delay. `counted` is a condition on the calls. */
export async function readArrivals(db: Executor, query: ArrivalQuery, counted: SQL): Promise<Arrival[]> {
  const { from, to, groupBy, filters } = query;
  const labels = sql.raw(groupBy.join());
  const found = await analyticRows<AlertGroup & Omit<Arrival, "group">>(
    db,
    sql`select ${labels},
        floor(${DELAY_SECONDS} / 60) * ${MINUTE_MS} as "delayMs",
        ${epochMs("max(time)")} as "newestCall",
        ${epochMs("min(arrived_at)")} as "firstArrival",
        ${epochMs("max(arrived_at)")} as "lastArrival"
      from labelled_calls
      where arrived_at between ${toIso(from)} and ${toIso(to)} and ${DELAY_SECONDS} <= ${MAX_DELAY_MS / 1000}
        and ${inScope({ from: from - MAX_DELAY_MS, to: to + MAX_AHEAD_MS, filters })} and ${counted}
      group by ${labels}, "delayMs"`,
  );
  return found.map((row) => {
    const { delayMs, newestCall, firstArrival, lastArrival } = row;
    return { group: groupOf(row, groupBy), delayMs, newestCall, firstArrival, lastArrival };
  });
}
