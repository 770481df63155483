import { sql } from "drizzle-orm";
import { readMigrationFiles } from "drizzle-orm/migrator";
import { rebuildRecordType } from "./calls/record-text";
import { type Database, type Executor, rows } from "./client";
import { transactionLock } from "./locks";
import { rebuildLookups } from "./lookups";
import { lockViews, rebuildViews } from "./views";

export class NewerDatabaseError extends Error {
  constructor() {
    super("This database was migrated by a newer Bindwatch. Upgrade this one; nothing was changed.");
  }
}

export async function beginSchemaChange(tx: Executor): Promise<void> {
  await tx.execute(transactionLock("migrate"));
  // Citus needs this to change a table and a function in one transaction. Postgres ignores it.
  await tx.execute(sql`set local citus.multi_shard_modify_mode = 'sequential'`);
}

/**
 * Applies the missing migrations and rebuilds the views, all in one transaction. Gives the number applied.
 * Drizzle's own migrator takes no lock, so two replicas that start together would both run them.
 */
export function migrate(db: Database, migrationsFolder: string): Promise<number> {
  const migrations = readMigrationFiles({ migrationsFolder });
  return db.transaction(async (tx) => {
    await beginSchemaChange(tx);
    await tx.execute(sql`create table if not exists schema_migrations (
      version integer primary key, hash text not null, applied_at timestamptz not null default now())`);
    const applied = await rows(tx, sql`select version from schema_migrations`);
    if (applied.length > migrations.length) throw new NewerDatabaseError();
    if (applied.length === migrations.length) return 0;

    await lockViews(tx);
    for (const [version, migration] of [...migrations.entries()].slice(applied.length)) {
      for (const statement of migration.sql) await tx.execute(sql.raw(statement));
      await tx.execute(sql`insert into schema_migrations (version, hash) values (${version}, ${migration.hash})`);
    }
    await rebuildViews(tx);
    await rebuildLookups(tx);
    await rebuildRecordType(tx);
    return migrations.length - applied.length;
  });
}
