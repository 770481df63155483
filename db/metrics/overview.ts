import { sql } from "drizzle-orm";
import { type Limit, wholeServices } from "@/domain/access/limit";
import { UNKNOWN_LABEL } from "@/domain/metrics/dimensions";
import type { Loss, Release } from "@/domain/metrics/overview";
import type { QueryScope } from "@/domain/metrics/query";
import { toIso } from "@/domain/time";
import { BEGINS_RELEASE, hasCallsWithin } from "../calls/sources";
import { analyticRows, type Executor } from "../client";
import { inScope } from "../scope";
import { epochMs } from "../sql/time";

const MOST_ENVIRONMENTS = 200;
const MOST_LOSSES = 200;
const MOST_RELEASES = 500;

/** Past the limit, the oldest are kept: a sender that invents names must not push the real ones out. */
export async function listEnvironments(db: Executor, within?: Limit): Promise<string[]> {
  if (within) {
    const own = await analyticRows<{ environment: string }>(
      db,
      sql`select environment from sources where ${hasCallsWithin(within)}
        group by environment order by min(first_seen) limit ${MOST_ENVIRONMENTS}`,
    );
    return own.map(({ environment }) => environment).sort();
  }
  const found = await analyticRows<{ environment: string }>(
    db,
    // Hops through the index from each service's first source to the next service's, skipping all their releases.
    sql`with recursive services as (
        (select environment, service, first_seen from sources order by 1, 2, 3 limit 1)
        union all
        select next.* from services cross join lateral (
          select environment, service, first_seen from sources
          where (environment, service) > (services.environment, services.service) order by 1, 2, 3 limit 1) as next)
      select environment from services group by environment order by min(first_seen) limit ${MOST_ENVIRONMENTS}`,
  );
  return found.map(({ environment }) => environment).sort();
}

/** Hooks report running totals, so a total that last grew in the range counts in full, with its earlier losses. */
export async function listLosses(db: Executor, { from, to, filters, within }: QueryScope): Promise<Loss[]> {
  const { environment, service } = wholeServices(filters, within);
  const found = await analyticRows<Omit<Loss, "last_seen"> & { ms: number }>(
    db,
    sql`select service, reason, sum(count)::float8 as count, ${epochMs("max(time)")} as ms
      from (select *, last_seen as time from senders where count > 0) as losses
      where ${inScope({ from, to, filters: { environment, service } })}
      group by service, reason order by count desc, service, reason limit ${MOST_LOSSES}`,
  );
  return found.map(({ ms, ...loss }) => ({ ...loss, last_seen: toIso(ms) }));
}

/**
 * Releases whose first call fell in the range, newest first. A service's first release is left out: it dates when
 * monitoring began, not a deploy. A release is the same for every account, model and route, so those filters are ignored.
 */
export async function listReleases(db: Executor, { from, to, filters, within }: QueryScope): Promise<Release[]> {
  const { environment, service, release } = wholeServices(filters, within);
  const found = await analyticRows<Omit<Release, "first_seen"> & { ms: number }>(
    db,
    sql`select environment, service, release, ${epochMs("time")} as ms
      from (select *, first_seen as time from sources) as sources
      where ${inScope({ from, to, filters: { environment, service, release } })}
        and release <> ${UNKNOWN_LABEL} and ${BEGINS_RELEASE}
        and time > (
          select min(first_seen) from sources as other
          where (other.environment, other.service) = (sources.environment, sources.service))
      order by time desc limit ${MOST_RELEASES}`,
  );
  return found.map(({ ms, ...labels }) => ({ ...labels, first_seen: toIso(ms) }));
}
