import { sql } from "drizzle-orm";
import type { Limit } from "@/domain/access/limit";
import type { Filters } from "@/domain/metrics/dimensions";
import { type ListedRelease, RELEASE_LIMITS } from "@/domain/releases/comparison";
import { BEGINS_RELEASE, hasCallsWithin } from "../calls/sources";
import { analyticRows, type Executor } from "../client";
import { hasLabels } from "../scope";
import { isoTime } from "../sql/time";

/** Each service's releases, newest first, with their totals since they began. */
export function listServiceReleases(
  db: Executor,
  filters: Pick<Filters, "environment" | "service">,
): Promise<ListedRelease[]> {
  return analyticRows(
    db,
    sql`with newest as (
        select environment, service, release, first_seen as began
        from sources where ${hasLabels(filters)} and ${BEGINS_RELEASE}
        order by began desc limit ${RELEASE_LIMITS.listed})
      select environment, service, release, ${isoTime("began")} as first_seen, ${isoTime("max(time)")} as last_hour,
        coalesce(sum(calls), 0)::float8 as calls,
        coalesce(sum(tool_call_responses), 0)::float8 as tool_call_responses,
        coalesce(sum(swallowed_hidden_responses), 0)::float8 as swallowed_hidden_responses
      from newest join sources using (environment, service, release) join hourly_sources on source_id = id
      group by environment, service, release, began order by began desc, environment, service`,
  );
}

/** The environments that a service has called from, and whether each has had this release. */
export function environmentsOf(
  db: Executor,
  service: string,
  release: string,
): Promise<{ environment: string; has_release: boolean }[]> {
  return analyticRows(
    db,
    sql`select environment, bool_or(release = ${release}) as has_release from sources
      where service = ${service} group by environment order by environment`,
  );
}

/** The services that most lately began a release, newest first. */
export async function newestServices(db: Executor, limit: number, within?: Limit): Promise<string[]> {
  const rows = await analyticRows<{ service: string }>(
    db,
    sql`select service from sources where ${hasCallsWithin(within)}
      group by service order by max(first_seen) desc, service limit ${limit}`,
  );
  return rows.map(({ service }) => service);
}
