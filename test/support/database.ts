import { randomBytes } from "node:crypto";
import path from "node:path";
import postgres from "postgres";
import { afterAll, inject } from "vitest";
import { connect, disconnect } from "@/db/client";
import { migrate } from "@/db/migrate";

export const MIGRATIONS = path.join(import.meta.dirname, "../../db/migrations");

const opened: (() => Promise<void>)[] = [];
afterAll(async () => {
  for (const close of opened.splice(0)) await close();
});

async function asOwner(statement: string) {
  const owner = postgres(inject("postgresUrl"), { max: 1, onnotice: () => {} });
  await owner.unsafe(statement).finally(() => owner.end());
}

/** A new database on the test server, dropped when the test file ends. */
export async function freshDatabase({ migrated = true } = {}) {
  const name = `bindwatch_test_${randomBytes(6).toString("hex")}`;
  await asOwner(`create database ${name}`);
  const url = inject("postgresUrl").replace(/(\/\/[^/?]*)(\/[^?]*)?/, `$1/${name}`);
  const db = connect(url);
  opened.push(async () => {
    await disconnect(db);
    await asOwner(`drop database ${name} with (force)`);
  });
  if (migrated) await migrate(db, MIGRATIONS);
  return { db, url };
}
