import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { sql } from "drizzle-orm";
import { seriesSource } from "@/db/alerts/series-source";
import { connect, type Database, disconnect, rows } from "@/db/client";
import { startEmbedded } from "@/db/embedded/start";
import { migrate } from "@/db/migrate";
import type { SeriesSource } from "@/domain/alerts/series";
import { storeTraffic } from "./store";
import type { Conversation } from "./traffic";

const NAME = `bindwatch_bench_${process.pid}`;
/** One database serves every trial, since making one takes longer than most trials do. */
let bench: { db: Database; filledByMigrations: string[] };

async function filledTables(db: Database) {
  const found = await rows<{ name: string }>(
    db,
    sql`select relname as name from pg_class
      where relkind = 'r' and relnamespace = 'public'::regnamespace and pg_relation_size(oid) > 0`,
  );
  return found.map(({ name }) => name);
}

/** Only for a server that is ours, and is thrown away afterwards. */
async function skipDurability(admin: Database) {
  for (const setting of ["fsync", "full_page_writes", "synchronous_commit", "autovacuum"]) {
    await admin.execute(sql.raw(`alter system set ${setting} = off`));
  }
  await admin.execute(sql`select pg_reload_conf()`);
}

/** Runs the benchmark on the Postgres at DATABASE_URL, or else on an embedded one. */
export async function withPostgres(work: () => Promise<void>) {
  const folder = mkdtempSync(path.join(tmpdir(), "bindwatch-bench-"));
  const postgres = process.env.DATABASE_URL ? undefined : await startEmbedded(folder);
  const url = postgres?.url ?? String(process.env.DATABASE_URL);
  const admin = connect(url, { timeoutSeconds: 0 });
  const db = connect(Object.assign(new URL(url), { pathname: NAME }).href, { timeoutSeconds: 0 });
  try {
    if (postgres) await skipDurability(admin);
    await admin.execute(sql.raw(`create database ${NAME}`));
    await migrate(db, path.join(import.meta.dirname, "../../../db/migrations"));
    bench = { db, filledByMigrations: await filledTables(db) };
    await work();
  } finally {
    await disconnect(db);
    await admin.execute(sql.raw(`drop database if exists ${NAME} with (force)`));
    await disconnect(admin);
    await postgres?.stop();
    rmSync(folder, { recursive: true, force: true });
  }
}

export async function inEmptyDatabase<Result>(work: (db: Database) => Promise<Result>) {
  const { db, filledByMigrations } = bench;
  const used = (await filledTables(db)).filter((name) => !filledByMigrations.includes(name));
  if (used.length > 0) await db.execute(sql.raw(`truncate ${used.join()} cascade`));
  return work(db);
}

/** Gives `work` the product's own queries, on a database that holds just these conversations. */
export function withTraffic<Result>(
  all: readonly Conversation[],
  linked: boolean,
  work: (source: SeriesSource) => Promise<Result>,
) {
  return inEmptyDatabase(async (db) => {
    await storeTraffic(db, all, { linked });
    return work(seriesSource(db));
  });
}
