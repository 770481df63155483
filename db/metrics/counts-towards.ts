import { type SQL, sql } from "drizzle-orm";
import { SUCCESS_STATUS } from "@/domain/calls/status";
import { isTokenCounter } from "@/domain/metrics/counters";
import { countersOf, type Metric } from "@/domain/metrics/definitions";

/**
 * The condition that a row of `calls` counts towards any of these metrics. A counter that is 0 is stored as null, and
 * only the form `is not null` lets Postgres use the index of troubled calls. The diagnosis's counters are not in `calls`.
 */
export function countsTowards(...metrics: Metric[]): SQL {
  const conditions = metrics
    .flatMap(countersOf)
    .map((counter) => (isTokenCounter(counter) ? `coalesce(${counter}, 0) > 0` : `${counter} is not null`));
  return sql.raw(`(${conditions.join(" or ")})`);
}

/** `isSuccess`, for the row of `calls` that has this name in the query. */
export function succeeded(call: string): SQL {
  return sql`${sql.identifier(call)}.status ${sql.raw(`between ${SUCCESS_STATUS.lowest} and ${SUCCESS_STATUS.highest}`)}`;
}
