import { type SQL, sql } from "drizzle-orm";

/** A time as the milliseconds that JavaScript counts in. */
export const epochMs = (expression: string): SQL => sql.raw(`round(date_part('epoch', ${expression}) * 1000)`);

/** A time as the API writes it. `expression` is SQL of our own, never a user's text. */
export function isoTime(expression: string): SQL {
  return sql.raw(`to_char(${expression} at time zone 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"')`);
}
