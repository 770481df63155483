import { sql } from "drizzle-orm";
import { type Executor, rows } from "./client";

export async function hasCitus(db: Executor): Promise<boolean> {
  return (await rows(db, sql`select from pg_extension where extname = 'citus'`)).length > 0;
}
