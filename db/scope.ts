import { type SQL, sql } from "drizzle-orm";
import type { Filters } from "@/metrics/dimensions";
import type { Scope } from "@/metrics/query";
import { toIso } from "@/metrics/time";

export function activeFilters(filters: Filters): [keyof Filters, string[]][] {
  return Object.entries(filters).filter((filter): filter is [keyof Filters, string[]] => Boolean(filter[1]?.length));
}

/** A condition on columns named `time` and after the labels, as in `labelled_calls`. */
export function inScope({ from, to, filters }: Scope): SQL {
  const conditions = activeFilters(filters).map(([label, values]) => sql`${sql.identifier(label)} in ${values}`);
  return sql.join([sql`time >= ${toIso(from)} and time < ${toIso(to)}`, ...conditions], sql` and `);
}
