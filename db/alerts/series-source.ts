import { type SQL, sql } from "drizzle-orm";
import type { LabelFilters } from "@/domain/alerts/rule";
import type { Bucket, SeriesSource, TrafficQuery } from "@/domain/alerts/series";
import { type Counter, isFindingCounter } from "@/domain/metrics/counters";
import { DAY_MS } from "@/domain/time";
import type { Executor } from "../client";
import { readStarts } from "../conversations/starts";
import { readArrivals } from "../health/arrivals";
import { readOutages } from "../health/uptime";
import { queryMetrics } from "../metrics/query-metrics";
import { inScope } from "../scope";
import { groupOf, MAX_BUCKETS, outside, scopeOf, sumBuckets, TooManyBucketsError } from "./buckets";
import { MARKED_FINDINGS, readCauses } from "./causes";
import { readOnsets } from "./read-onsets";

/** Daily counts from the rollups. They include the calls that do not count, which negative buckets take out again. */
async function readHistory(db: Executor, query: TrafficQuery, from: number, counted: SQL): Promise<Bucket<Counter>[]> {
  const { groupBy, counters, filters } = query;
  const to = scopeOf(query).from;
  const scope = { from, to, filters };
  const daily = await queryMetrics(db, {
    ...scope,
    groupBy: [...groupBy],
    interval: "day",
    metrics: [...counters],
    limit: MAX_BUCKETS,
  });
  if (daily.truncated) throw new TooManyBucketsError();

  const negated = sql.raw(["time", ...groupBy, ...counters.map((name) => `-${name} as ${name}`)].join());
  const uncounted = sql`
    select ${negated} from labelled_calls where time_estimated and ${inScope(scope)}
    union all
    select ${negated} from labelled_calls where time_estimated is not true and not (${counted}) and ${inScope(scope)}`;
  const days = Array.from({ length: Math.ceil((to - from) / DAY_MS) }, (_, day) => from + day * DAY_MS);
  return [
    ...daily.rows.map((row) => ({
      time: Date.parse(row.time ?? ""),
      group: groupOf(row, groupBy),
      counts: row as Bucket<Counter>["counts"],
    })),
    ...(await sumBuckets(db, uncounted, days, groupBy, counters)),
  ];
}

async function readTraffic(db: Executor, query: TrafficQuery, counted: SQL): Promise<Bucket<Counter>[]> {
  const { edges, groupBy, counters, historyFrom } = query;
  const scope = sql`${inScope(scopeOf(query))} and ${counted}`;
  const calls = sql`select * from labelled_calls where time_estimated is not true and ${scope}`;
  const findings = sql`select * from ${MARKED_FINDINGS} where ${scope}`;
  const ofFindings = counters.filter(isFindingCounter);
  const ofCalls = counters.filter((name) => !isFindingCounter(name));
  return [
    ...(await sumBuckets<Counter>(db, calls, edges, groupBy, ofCalls)),
    ...(ofFindings.length > 0 ? await sumBuckets<Counter>(db, findings, edges, groupBy, ofFindings) : []),
    ...(historyFrom === undefined ? [] : await readHistory(db, query, historyFrom, counted)),
  ];
}

export type SharedReads = Map<string, unknown>;

interface SourceOptions {
  /** Rules that are evaluated for the same moment pass the same one, and share their reads. */
  cache?: SharedReads;
  /** Calls that match any of these are left out. */
  without?: readonly LabelFilters[];
  /** The time of a live evaluation, which can differ from the last edge. */
  now?: number;
}

export function seriesSource(db: Executor, { cache = new Map(), without = [], now }: SourceOptions = {}): SeriesSource {
  const counted = outside(without);
  const shared =
    <Query, Result>(name: string, read: (db: Executor, query: Query, counted: SQL) => Promise<Result>) =>
    async (query: Query): Promise<Result> => {
      const key = JSON.stringify([name, query, without]);
      if (!cache.has(key)) cache.set(key, await read(db, query, counted));
      return cache.get(key) as Result;
    };
  return {
    onsets: (query) => readOnsets(db, query, counted, now),
    causes: (query) => readCauses(db, query, counted),
    outages: (since) => readOutages(db, since),
    traffic: shared("traffic", readTraffic),
    starts: shared("starts", readStarts),
    arrivals: shared("arrivals", readArrivals),
  };
}
