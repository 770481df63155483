import { sql } from "drizzle-orm";
import { readMigrationFiles } from "drizzle-orm/migrator";
import { convertErasures } from "./audit/erased";
import { rebuildRecordType } from "./calls/record-text";
import { lockViews, rebuildViews } from "./calls/views";
import { keepDistributed } from "./citus/workers";
import { type Database, type Executor, rows } from "./client";
import { isDeadlock } from "./errors";
import { convertSecrets } from "./secrets/convert";
import { rewrapKeyrings } from "./secrets/keyring";
import { transactionLock } from "./sql/locks";
import { convertIds } from "./upgrade/convert-ids";

export class NewerDatabaseError extends Error {
  constructor() {
    super(
      "This database was migrated by a newer Bindwatch. Upgrade this one, or restore the backup from before the upgrade; nothing was changed.",
    );
  }
}

export async function beginSchemaChange(tx: Executor): Promise<void> {
  await tx.execute(transactionLock("migrate"));
  // Citus needs this to change a table and a function in one transaction. Postgres ignores it.
  await tx.execute(sql`set local citus.multi_shard_modify_mode = 'sequential'`);
}

const KEYRING_VERSION = 10;

/** What SQL alone cannot do. Each runs once, directly after the statements of the migration of that number. */
const CONVERSIONS: Record<number, (tx: Executor) => Promise<void>> = {
  [KEYRING_VERSION]: async (tx) => {
    await convertSecrets(tx);
    await convertErasures(tx);
    await convertIds(tx);
  },
};

/** Drizzle's own migrator takes no lock, so two replicas that start together would both run the migrations. */
function applyMissing(db: Database, migrationsFolder: string): Promise<number> {
  const migrations = readMigrationFiles({ migrationsFolder });
  return db.transaction(async (tx) => {
    await beginSchemaChange(tx);
    await tx.execute(sql`create table if not exists schema_migrations (
      version integer primary key, hash text not null, applied_at timestamptz not null default now())`);
    const applied = await rows(tx, sql`select version from schema_migrations`);
    if (applied.length > migrations.length) throw new NewerDatabaseError();
    if (applied.length > KEYRING_VERSION) await rewrapKeyrings(tx);
    if (applied.length === migrations.length) return 0;

    await lockViews(tx);
    for (const [version, migration] of [...migrations.entries()].slice(applied.length)) {
      for (const statement of migration.sql) await tx.execute(sql.raw(statement));
      await CONVERSIONS[version]?.(tx);
      await tx.execute(sql`insert into schema_migrations (version, hash) values (${version}, ${migration.hash})`);
    }
    await keepDistributed(tx);
    await rebuildViews(tx);
    await rebuildRecordType(tx);
    return migrations.length - applied.length;
  });
}

const ATTEMPTS = 5;

/**
 * Checks the secret, applies the missing migrations and rebuilds the views, all in one transaction. Gives the number
 * applied. It tries again after a deadlock, since an older replica may still be at work.
 */
export async function migrate(db: Database, migrationsFolder: string): Promise<number> {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    try {
      return await applyMissing(db, migrationsFolder);
    } catch (error) {
      if (!isDeadlock(error)) throw error;
    }
  }
  throw new Error(
    "The migrations keep deadlocking with other work in the database. Stop every other replica; nothing was changed.",
  );
}
