import { connect, type Database } from "@/db/client";

// Next bundles routes apart, so a module-level variable would give each bundle a pool of its own.
const shared = globalThis as { bindwatchDatabase?: Database };

/** The pool of pages and API routes. Ingest has its own, so a heavy query cannot starve it. */
export function database(): Database {
  const url = process.env.DATABASE_URL;
  if (!url) throw new Error("DATABASE_URL is not set. Run the app with `bindwatch start`, which sets it.");
  shared.bindwatchDatabase ??= connect(url);
  return shared.bindwatchDatabase;
}
