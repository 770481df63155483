import { sql } from "drizzle-orm";
import { DIMENSIONS } from "@/metrics/dimensions";
import { type Flood, HEALTH_LIMITS } from "@/metrics/health";
import { DAY_MS, floorTo, toIso } from "@/metrics/time";
import { analyticRows, type Executor } from "../client";

/**
 * Labels with many values that were each used once, since the start of the day of `since`. Counting such values, and
 * not values per call, keeps a service's earlier, sound traffic from hiding a flood.
 */
export function labelFloods(db: Executor, since: Date): Promise<Flood[]> {
  const uses = DIMENSIONS.map(
    (label) => sql`
      select ${label}::text as label, ${sql.raw(label === "service" ? "null" : "service")} as service,
        sum(coalesce(calls, 0) + coalesce(failed_calls, 0)) as uses
      from ${sql.raw(label === "account" ? "daily_account_sources" : "daily_sources")}
      join sources on sources.id = source_id
      where time >= ${toIso(floorTo(since.getTime(), DAY_MS))}
      group by sources.service, ${sql.identifier(label)}`,
  );
  return analyticRows<Flood>(
    db,
    sql`select * from (
          select label, service, count(*)::int as "values", (count(*) filter (where uses = 1))::int as single_use_values
          from (${sql.join(uses, sql` union all `)}) as uses group by label, service
        ) as labels
        where single_use_values >= greatest(${HEALTH_LIMITS.floodValues}, "values" * ${HEALTH_LIMITS.floodShare}::float8)
        order by single_use_values desc, label, service limit ${HEALTH_LIMITS.rows}`,
  );
}
