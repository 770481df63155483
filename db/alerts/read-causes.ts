import { sql } from "drizzle-orm";
import type { Bucket, CauseCount, SeriesQuery } from "@/metrics/alert-series";
import { DAY_MS, toIso } from "@/metrics/time";
import { reopens } from "../causes/status";
import type { Executor } from "../client";
import { inScope } from "../scope";
import { scopeOf, sumBuckets } from "./buckets";
import { MARKED_FINDINGS } from "./marked-findings";

/** A cause that nobody marked as resolved has returned if it was absent for this long. */
const ABSENCE_MS = 7 * DAY_MS;

/** Counts findings by cause. Left out are `unknown`, intended causes, and the wake of a fix. */
export function readCauses(db: Executor, query: SeriesQuery): Promise<Bucket<CauseCount>[]> {
  const { edges, groupBy } = query;
  const scope = scopeOf(query);
  const labels = sql.raw(groupBy.join());
  const sameLabels = sql.raw([...groupBy, "cause"].map((name) => `earlier.${name} = gaps.${name}`).join(" and "));
  const source = sql`
    with gaps as (
      select time, ${labels}, cause, place, coalesce(
        time - lag(time) over (partition by ${labels}, cause, place order by time) > ${ABSENCE_MS} * interval '1 ms', true) as appears
      from ${MARKED_FINDINGS}
      where ${inScope({ ...scope, from: scope.from - ABSENCE_MS })} and cause <> 'unknown'
        and (mark is null or (mark = 'resolved' and ${reopens(sql`since`)}))
    ), judged as materialized (
      select *, case when appears then (
        select true from labelled_findings as earlier
        where ${sameLabels} and earlier.place is not distinct from gaps.place and earlier.time < gaps.time limit 1
      ) end as seen_before
      from gaps where time >= ${toIso(scope.from)}
    )
    select *, place as path, 1 as breaks, (appears and seen_before is null)::int as new, seen_before::int as returned from judged`;
  return sumBuckets(db, source, edges, [...groupBy, "cause", "path"], ["breaks", "new", "returned"]);
}
