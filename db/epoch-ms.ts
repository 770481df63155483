import { type SQL, sql } from "drizzle-orm";

/** A time as the milliseconds that JavaScript counts in. */
export const epochMs = (expression: string): SQL => sql.raw(`round(date_part('epoch', ${expression}) * 1000)`);
