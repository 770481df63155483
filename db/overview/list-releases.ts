import { sql } from "drizzle-orm";
import { UNKNOWN_LABEL } from "@/metrics/dimensions";
import type { Release } from "@/metrics/overview";
import type { Scope } from "@/metrics/query";
import { toIso } from "@/metrics/time";
import { analyticRows, type Executor } from "../client";
import { epochMs } from "../epoch-ms";
import { inScope } from "../scope";

const MOST_RELEASES = 500;

/**
 * Releases whose first call fell in the range, newest first. A service's first release is left out: it dates when
 * monitoring began, not a deploy. A release is the same for every account, model and route, so those filters are ignored.
 */
export async function listReleases(db: Executor, { from, to, filters }: Scope): Promise<Release[]> {
  const { environment, service, release } = filters;
  const found = await analyticRows<Omit<Release, "first_seen"> & { ms: number }>(
    db,
    sql`with releases as (
        select environment, service, release, min(first_seen) as time,
          min(min(first_seen)) over (partition by environment, service) as service_began
        from sources group by environment, service, release)
      select environment, service, release, ${epochMs("time")} as ms from releases
      where time > service_began and release <> ${UNKNOWN_LABEL}
        and ${inScope({ from, to, filters: { environment, service, release } })}
      order by time desc limit ${MOST_RELEASES}`,
  );
  return found.map(({ ms, ...labels }) => ({ ...labels, first_seen: toIso(ms) }));
}
