import { type SQL, sql } from "drizzle-orm";
import { toIso } from "@/domain/time";

/** Each gives a list as one parameter. */

export const numberList = (numbers: Iterable<number | string>): SQL => sql`${`{${[...numbers]}}`}::bigint[]`;

export const timeList = (times: Iterable<number>): SQL => sql`${`{${[...new Set(times)].map(toIso)}}`}::timestamptz[]`;

export const textList = (texts: Iterable<string>): SQL => sql`${sql.param([...texts])}::text[]`;

/** Hides a condition on a long list from the planner, which would weigh each value for each partition and each shard. */
export const unweighed = (condition: SQL): SQL => sql`coalesce(${condition}, false)`;
