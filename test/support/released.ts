import { readFileSync } from "node:fs";
import { freshDatabase } from "./database";
import { query } from "./processes";

// For each release, a `pg_dump` of a database that it filled from the simulator, and what it answered.
// None of these files ever changes.
const read = (name: string) => readFileSync(new URL(`../db/releases/${name}`, import.meta.url), "utf8");

/** Keeps the dumps' data from expiring as it ages. */
export const LONG_RETENTION = {
  BINDWATCH_RETAIN_CALLS_DAYS: "3650",
  BINDWATCH_RETAIN_OUTLINES_DAYS: "3650",
  BINDWATCH_RETAIN_AUDIT_DAYS: "3650",
};

export const recordOf = (version: string) => JSON.parse(read(`${version}.json`));

/** A new database as that release left it, not yet migrated. `edit` changes the dump on its way in. */
export async function databaseOf(version: string, edit = (dump: string) => dump) {
  const fresh = await freshDatabase({ migrated: false });
  await query(fresh.url, edit(read(`${version}.sql`)));
  return fresh;
}
