import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { sql } from "drizzle-orm";
import { seriesSource } from "@/db/alerts/series-source";
import { connect, type Database, disconnect } from "@/db/client";
import { startEmbedded } from "@/db/embedded/start";
import { migrate } from "@/db/migrate";
import type { SeriesSource } from "@/domain/alerts/series";
import { storeTraffic } from "./store";
import type { Conversation } from "./traffic";

const TEMPLATE = `bindwatch_bench_${process.pid}`;
let server: { url: string; admin: Database };

function open(name: string) {
  return connect(Object.assign(new URL(server.url), { pathname: name }).href, { timeoutSeconds: 0 });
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
  server = { url, admin: connect(url, { timeoutSeconds: 0 }) };
  try {
    if (postgres) await skipDurability(server.admin);
    await server.admin.execute(sql.raw(`create database ${TEMPLATE}`));
    const template = open(TEMPLATE);
    await migrate(template, path.join(import.meta.dirname, "../../../db/migrations"));
    await disconnect(template);
    await work();
  } finally {
    await server.admin.execute(sql.raw(`drop database if exists ${TEMPLATE} with (force)`));
    await disconnect(server.admin);
    await postgres?.stop();
    rmSync(folder, { recursive: true, force: true });
  }
}

export async function inEmptyDatabase<Result>(work: (db: Database) => Promise<Result>) {
  const name = `${TEMPLATE}_trial`;
  await server.admin.execute(sql.raw(`create database ${name} template ${TEMPLATE}`));
  const db = open(name);
  try {
    return await work(db);
  } finally {
    await disconnect(db);
    await server.admin.execute(sql.raw(`drop database ${name} with (force)`));
  }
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
