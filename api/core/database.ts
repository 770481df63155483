import { connect, type Database, disconnect } from "@/db/client";

// Next bundles routes apart, so a module-level variable would give each bundle a pool of its own.
const shared = globalThis as { bindwatchDatabase?: Database };

function databaseUrl(): string {
  const url = process.env.DATABASE_URL;
  if (!url) throw new Error("DATABASE_URL is not set. Run the app with `bindwatch start`, which sets it.");
  return url;
}

/** The pool of pages and API routes. Ingest has its own, so a heavy query cannot starve it. */
export function database(): Database {
  shared.bindwatchDatabase ??= connect(databaseUrl());
  return shared.bindwatchDatabase;
}

/** For work that must finish however long it takes, on a connection of its own. */
export async function withoutTimeLimit<Result>(work: (db: Database) => Promise<Result>): Promise<Result> {
  const db = connect(databaseUrl(), { max: 1, timeoutSeconds: 0 });
  try {
    return await work(db);
  } finally {
    await disconnect(db);
  }
}
