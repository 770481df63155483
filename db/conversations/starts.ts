import { type SQL, sql } from "drizzle-orm";
import type { Bucket, SeriesQuery } from "@/domain/alerts/series";
import { scopeOf, sumBuckets } from "../alerts/buckets";
import type { Executor } from "../client";
import { inScope } from "../scope";

/** Counts each conversation at its first turn. `counted` is a condition on the labels. */
export function readStarts(db: Executor, query: SeriesQuery, counted: SQL): Promise<Bucket<"starts">[]> {
  const source = sql`
    select *, 1 as starts from (
      select began_at as time, account, environment, service, release, route, model
      from conversations join sources on sources.id = source_id where turns > 0 and time_estimated is not true) as begun
    where ${inScope(scopeOf(query))} and ${counted}`;
  return sumBuckets(db, source, query.edges, query.groupBy, ["starts"]);
}
