import { type SQL, sql } from "drizzle-orm";
import type { Filters } from "@/domain/metrics/dimensions";
import type { QueryScope } from "@/domain/metrics/query";
import { type TimeRange, toIso } from "@/domain/time";

export function activeFilters(filters: Filters): [keyof Filters, string[]][] {
  return Object.entries(filters).filter((filter): filter is [keyof Filters, string[]] => Boolean(filter[1]?.length));
}

/** A condition on columns named after the labels. */
export function hasLabels(filters: Filters): SQL {
  const conditions = activeFilters(filters).map(([label, values]) => sql`${sql.identifier(label)} in ${values}`);
  return sql.join([sql`true`, ...conditions], sql` and `);
}

/** A condition on a column named `time`. */
export function inRange({ from, to }: TimeRange): SQL {
  return sql`time >= ${toIso(from)} and time < ${toIso(to)}`;
}

/** The same for any of several. There must be a range. */
export function inRanges(ranges: readonly TimeRange[]): SQL {
  const each = ranges.map((range) => sql`(${inRange(range)})`);
  return sql`(${sql.join(each, sql` or `)})`;
}

/** A condition on columns named `time` and after the labels, as in `labelled_calls`. */
export function inScope(scope: QueryScope): SQL {
  return sql`${inRange(scope)} and ${hasLabels(scope.filters)}`;
}
