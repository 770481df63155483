import { type SQL, sql } from "drizzle-orm";
import type { LabelFilters } from "@/domain/alerts/rule";
import type { Bucket, CauseCount, SeriesQuery } from "@/domain/alerts/series";
import type { Cause } from "@/domain/causes/causes";
import type { Dimension, Group } from "@/domain/metrics/dimensions";
import type { QueryScope } from "@/domain/metrics/query";
import { DAY_MS, toIso } from "@/domain/time";
import { IS_SINCE_FIX, shouldHaveFix } from "../causes/fixes";
import { analyticRows, type Executor } from "../client";
import { inScope } from "../scope";
import { outside, scopeOf, sumBuckets } from "./buckets";

/** `labelled_findings` with the mark of each cause, less those of calls whose time is an estimate. */
export const MARKED_FINDINGS = sql`(
  select found.*, mark, since, fixed_release from labelled_findings as found
  left join cause_marks as marks on (marks.environment, marks.service, marks.cause, marks.path)
    = (found.environment, found.service, found.cause, coalesce(place, ''))
  where not exists (select from estimated_ids where estimated_ids.id = call_id and not time_known)
) as finding`;

/** A finding of a break or a refusal, and not just of thinking that the client left out. */
const DID_HARM = sql`(coalesce(breaks, 0) > 0 or outcome = 'refused')`;

type LeadingRow = Group & { cause: Cause; place: string | null; cause_service: string };

/** For each group, the cause with the most breaks and refusals. An intended one leads only where there is no other. */
export function leadingCauses(
  db: Executor,
  scope: QueryScope,
  groupBy: readonly Dimension[],
  without: readonly LabelFilters[] = [],
): Promise<LeadingRow[]> {
  const labels = sql.raw(groupBy.join());
  return analyticRows(
    db,
    sql`select distinct on (${labels}) ${labels}, cause, place, service as cause_service from ${MARKED_FINDINGS}
      where ${inScope(scope)} and ${DID_HARM} and ${outside(without)}
      group by ${labels}, service, cause, place, mark
      order by ${labels}, mark is not distinct from 'intended', count(*) desc, cause, place, service`,
  );
}

/** A cause that nobody marked as resolved has returned if it was absent for this long. */
const ABSENCE_MS = 7 * DAY_MS;

/**
 * Counts findings by cause. Left out are `unknown`, intended causes, and those that do not reopen a resolved cause.
 * A cause that had done no harm is new again with its first refusal.
 */
export function readCauses(db: Executor, query: SeriesQuery, counted: SQL): Promise<Bucket<CauseCount>[]> {
  const { edges, groupBy } = query;
  const scope = scopeOf(query);
  const labels = sql.raw(groupBy.join());
  const steps = sql`with found as materialized (
      select time, ${sql.raw([...new Set([...groupBy, "environment", "service", "release"])].join())}, cause, place,
        ${DID_HARM} as did_harm, mark, since, fixed_release, ${IS_SINCE_FIX} as is_since_fix
      from ${MARKED_FINDINGS}
      where ${inScope({ ...scope, from: scope.from - ABSENCE_MS })} and cause <> 'unknown' and ${counted}
        and (mark is null or mark = 'resolved')
    ), gaps as materialized (
      select * from (
        select time, ${labels}, cause, place, coalesce(place, '') as spot, did_harm, coalesce(
          time - lag(time) over (partition by ${labels}, cause, place, did_harm order by time) > ${ABSENCE_MS} * interval '1 ms', true) as appears
        from found where mark is null or (is_since_fix and ${shouldHaveFix("found")})) as all_gaps
      where time >= ${toIso(scope.from)}
    ), appearing as materialized (select distinct ${labels}, cause, spot, did_harm from gaps where appears
    ), earliest as materialized (
      select ${labels}, cause, spot, did_harm, min(time) as first_time from appearing
      join (select *, coalesce(place, '') as spot, ${DID_HARM} as did_harm from labelled_findings where ${counted}) as ever
        using (${labels}, cause, spot, did_harm)
      group by ${labels}, cause, spot, did_harm)`;
  const source = sql`
    select *, place as path, 1 as breaks, (appears and first_time = time)::int as new, (appears and first_time < time)::int as returned
    from gaps left join earliest using (${labels}, cause, spot, did_harm)`;
  return sumBuckets(db, source, edges, [...groupBy, "cause", "path"], ["breaks", "new", "returned"], steps);
}
