import { sql } from "drizzle-orm";
import { readMigrationFiles } from "drizzle-orm/migrator";
import { afterAll, beforeAll, expect, test } from "vitest";
import { rows } from "@/db/client";
import { migrate } from "@/db/migrate";
import { diagnoseQueued } from "@/diagnosis/worker";
import { MIGRATIONS } from "../support/database";
import { storeEvents } from "../support/events";
import { databaseOf, LONG_RETENTION, recordOf } from "../support/released";
import { type Server, startServer } from "../support/server";

// The dump has a conversation with a tip, and its twentieth turn in the queue. The `later` events are its next turn,
// which rewrites a message, and a late turn of another. The answers are 0.2.0's own, once it had those too.
const release = recordOf("0.2.0");

let db;
let server: Server;
beforeAll(async () => {
  const old = await databaseOf("0.2.0");
  db = old.db;
  await migrate(db, MIGRATIONS);
  await storeEvents(db, release.later);
  await diagnoseQueued(db);
  server = await startServer({ databaseUrl: old.url, env: LONG_RETENTION });
});
afterAll(() => server.stop());

async function rowsByTable(db) {
  const tables = await rows<{ name: string }>(
    db,
    sql`select tablename as name from pg_tables where schemaname = 'public' and tablename <> 'schema_migrations'`,
  );
  const read = ({ name }) => rows<any>(db, sql`select * from ${sql.identifier(name)}`).then((all) => [name, [...all]]);
  return Object.fromEntries(await Promise.all(tables.map(read)));
}

test("the migrations keep every row of every table", async () => {
  const { db } = await databaseOf("0.2.0");
  const before = await rowsByTable(db);
  await migrate(db, MIGRATIONS);
  const queue = before.diagnosis_queue.map(({ position, ...rest }) => ({ ordinal: position, ...rest }));
  expect(queue).toHaveLength(1);
  expect(await rowsByTable(db)).toMatchObject({ ...before, diagnosis_queue: queue });
});

test("the migrations that it applied are unedited", async () => {
  const applied = await rows<{ hash: string }>(db, sql`select hash from schema_migrations order by version`);
  expect(applied).toEqual(readMigrationFiles({ migrationsFolder: MIGRATIONS }).map(({ hash }) => ({ hash })));
});

test.each(Object.keys(release.answers).map((route, index) => [index, route.split("?")[0], route]))(
  "answer %i, from %s, is the one that it would have given",
  async (_, __, route) => {
    expect(await (await server.api(route as string)).json()).toMatchObject(release.answers[route as string]);
  },
);

test("its key and its password still work, and a resent event is still a duplicate", async () => {
  const headers = { authorization: `Bearer ${release.key}` };
  const resent = await server.api("/api/v1/events", { json: release.event, headers });
  expect(await resent.json()).toEqual({ accepted: 0, duplicates: 1, rejected: [] });
  expect((await server.api("/api/auth/sign-in", { json: release.person })).status).toBe(204);
});
