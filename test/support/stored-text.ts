import { sql } from "drizzle-orm";
import { type Database, rows } from "@/db/client";

export async function tableNames(db: Database) {
  const tables = await rows<{ name: string }>(
    db,
    sql`select tablename as name from pg_tables where schemaname = 'public'`,
  );
  return tables.map(({ name }) => name);
}

/** The tables that hold this text anywhere in a row. */
export async function tablesHolding(db: Database, text: string) {
  const holding: string[] = [];
  for (const name of await tableNames(db)) {
    const found = await rows(
      db,
      sql`select 1 from ${sql.identifier(name)} as t where strpos(t::text, ${text}) > 0 limit 1`,
    );
    if (found.length > 0) holding.push(name);
  }
  return holding;
}
