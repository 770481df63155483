import { type SQL, sql } from "drizzle-orm";
import { getViewConfig } from "drizzle-orm/pg-core";
import { type Executor, rows } from "../client";
import { labelledCalls } from "../schema/calls";
import { labelledFindings } from "../schema/diagnosis";

/** Postgres fixes a view's columns when it is made, even for `calls.*`, so `migrate` rebuilds these from the schema. */
export const VIEWS = [labelledCalls, labelledFindings].map((view) => getViewConfig(view));

/**
 * Run it before altering tables. A query locks a view and then its tables, so the opposite order would deadlock with
 * a replica that is still serving. The statement changes nothing; `lock table` would lock the view's tables too.
 */
export async function lockViews(tx: Executor): Promise<void> {
  for (const { name } of VIEWS)
    await tx.execute(sql`alter view if exists ${sql.identifier(name)} reset (check_option)`);
}

async function columnsOf(tx: Executor, query: SQL): Promise<string[]> {
  const { columns } = await tx.execute(sql`select * from (${query}) as query limit 0`);
  return columns.map(({ name }) => name);
}

/**
 * Replaces each view in place, so that users' grants and their own views on it survive. Postgres allows that only if
 * the view's present columns keep their positions, so new ones go last.
 */
export async function rebuildViews(tx: Executor): Promise<void> {
  for (const { name, query } of VIEWS) {
    const view = sql.identifier(name);
    const [present] = await rows<{ options: string | null }>(
      tx,
      sql`select array_to_string(reloptions, ',') as options from pg_class where oid = to_regclass(${name})`,
    );
    const kept = present ? await columnsOf(tx, sql`select * from ${view}`) : [];
    const columns = [...new Set([...kept, ...(await columnsOf(tx, query as SQL))])].map((column) =>
      sql.identifier(column),
    );
    // Replacing a view clears options that a user has set, such as `security_invoker`.
    const options = sql.raw(present?.options ? `with (${present.options})` : "");
    await tx.execute(sql`create or replace view ${view} ${options} as
      select ${sql.join(columns, sql`, `)} from (${query}) as definition`);
  }
}
