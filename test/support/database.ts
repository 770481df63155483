import { randomBytes } from "node:crypto";
import path from "node:path";
import { afterAll, inject } from "vitest";
import { distribute } from "@/db/citus/distribute";
import { connect, disconnect } from "@/db/client";
import { migrate } from "@/db/migrate";
import { CITUS_SHARDS, CITUS_WORKERS, inDatabase, joinWorkers } from "./citus";
import { query } from "./processes";
import "./secret";

export const MIGRATIONS = path.join(import.meta.dirname, "../../db/migrations");

const opened: (() => Promise<void>)[] = [];
afterAll(async () => {
  for (const close of opened.splice(0)) await close();
});

/** A new database on the test server, dropped when the test file ends. */
export async function freshDatabase({ migrated = true } = {}) {
  const name = `bindwatch_test_${randomBytes(6).toString("hex")}`;
  const server = inject("postgresUrl");
  await query(server, `create database ${name}`);
  const isCitus = migrated && CITUS_WORKERS.length > 0;
  if (isCitus) await joinWorkers(server, name);
  const url = inDatabase(server, name);
  const db = connect(url);
  opened.push(async () => {
    await disconnect(db);
    for (const node of [server, ...CITUS_WORKERS]) await query(node, `drop database if exists ${name} with (force)`);
  });
  if (migrated) await migrate(db, MIGRATIONS);
  if (isCitus) await distribute(db, CITUS_SHARDS);
  return { db, url };
}
