import { type SQL, sql } from "drizzle-orm";
import type { AlertGroup } from "@/domain/alerts/alert";
import type { LabelFilters } from "@/domain/alerts/rule";
import type { Bucket, SeriesQuery } from "@/domain/alerts/series";
import type { QueryScope } from "@/domain/metrics/query";
import { toIso } from "@/domain/time";
import { analyticRows, type Executor } from "../client";
import { activeFilters } from "../scope";
import { textList } from "../sql/lists";

/** Bounds the memory that one read takes. */
export const MAX_BUCKETS = 500_000;

export class TooManyBucketsError extends Error {
  constructor() {
    super(
      `The rule reads more than the limit of ${MAX_BUCKETS} buckets. Shorten the range, add a filter, or group by less.`,
    );
  }
}

export function scopeOf({ edges, filters }: SeriesQuery): QueryScope {
  return { from: edges[0] ?? 0, to: edges.at(-1) ?? 0, filters };
}

/** The condition that a row with every label matches none of these filters. */
export function outside(without: readonly LabelFilters[]): SQL {
  const matches = without.map((filters) => {
    // With `in`, one value can contradict another condition while the query is planned, which Citus refuses.
    const labels = activeFilters(filters).map(
      ([label, values]) => sql`${sql.identifier(label)} = any(${textList(values)})`,
    );
    return sql`(${sql.join(labels, sql` and `)})`;
  });
  return matches.length === 0 ? sql`true` : sql`not (${sql.join(matches, sql` or `)})`;
}

/** Sums rows that have a `time`, the group's fields and a column for each count. `source` may read the `with` in `steps`. */
export async function sumBuckets<Name extends string>(
  db: Executor,
  source: SQL,
  edges: readonly number[],
  fields: readonly (keyof AlertGroup)[],
  counts: readonly Name[],
  steps: SQL = sql``,
): Promise<Bucket<Name>[]> {
  const sums = counts.map((name) => `coalesce(sum(${name}), 0)::float8 as ${name}`);
  // Sorting by bytes is several times faster than by a language's rules.
  const labels = fields.map((field) => `${field} collate "C"`);
  const found = await analyticRows<{ edge: number } & AlertGroup & Record<Name, number>>(
    db,
    sql`${steps}
      select width_bucket(time, ${`{${edges.map(toIso).join()}}`}::timestamptz[]) as edge, ${sql.raw([...labels, ...sums].join())}
      from (${source}) as source group by edge, ${sql.raw(labels.join())} limit ${MAX_BUCKETS + 1}`,
  );
  if (found.length > MAX_BUCKETS) throw new TooManyBucketsError();
  return found.map((row) => ({ time: edges[row.edge - 1] ?? 0, group: groupOf(row, fields), counts: row }));
}

export function groupOf(row: AlertGroup, fields: readonly (keyof AlertGroup)[]): AlertGroup {
  return Object.fromEntries(fields.flatMap((field) => (row[field] == null ? [] : [[field, row[field]]])));
}
