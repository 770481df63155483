import { sql } from "drizzle-orm";
import { afterAll, beforeAll, expect, test } from "vitest";
import { rows } from "@/db/client";
import { migrate } from "@/db/migrate";
import { diagnoseQueued } from "@/diagnosis/worker";
import { MIGRATIONS } from "../../support/database";
import { storeEvents } from "../../support/events";
import { databaseOf, LONG_RETENTION, recordOf } from "../../support/released";
import { type Server, startServer } from "../../support/server";
import { tableNames } from "../../support/stored-text";
import { testUpgrade } from "./release-checks";

// The dump has a running conversation, and its twentieth turn in the queue. The `later` events are its next turn,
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

testUpgrade(release, () => ({ db, server }));

async function rowsByTable(db) {
  const tables = (await tableNames(db)).filter((name) => name !== "schema_migrations");
  const read = async (name) => [name, [...(await rows(db, sql`select * from ${sql.identifier(name)}`))]];
  return Object.fromEntries(await Promise.all(tables.map(read)));
}

test("the migrations keep every row of every table", async () => {
  const { db } = await databaseOf("0.2.0");
  const before = await rowsByTable(db);
  await migrate(db, MIGRATIONS);
  // Outlines are converted, and outlines.test.ts follows them.
  for (const table of Object.keys(before)) if (/^(outlines|lineage|diagnosis_queue)/.test(table)) delete before[table];
  // What channels were told has moved to `alert_threads`, and alerts.test.ts follows it there.
  const { incident_notices: _, ...rest } = before;
  // Secrets are encrypted or hashed, which test/api/config/secrets.test.ts follows, and the default rules are listed by name.
  const { secrets: __, alert_defaults: ___, ...kept } = rest;
  for (const session of kept.sessions) delete session.token;
  for (const channel of kept.alert_channels) {
    delete channel.secret;
    delete channel.settings.url;
  }
  for (const { alert } of kept.alert_states) for (const field of ["notified", "breachedAt"]) delete alert[field];
  kept.incidents = kept.incidents.map(({ assessed_at, acknowledged_at: at, acknowledged_by: by, ...rest }) => ({
    ...rest,
    counted_at: assessed_at,
    acknowledgements: at ? [{ at: new Date(at).toISOString(), by, severity: rest.severity }] : [],
  }));
  expect(await rowsByTable(db)).toMatchObject(kept);
});
