import { sql } from "drizzle-orm";
import { afterAll, beforeAll, expect, test } from "vitest";
import { migrate } from "@/db/migrate";
import { diagnoseQueued } from "@/diagnosis/worker";
import { MIGRATIONS } from "../../support/database";
import { storeEvents } from "../../support/events";
import { databaseOf, LONG_RETENTION, recordOf } from "../../support/released";
import { type Server, startServer } from "../../support/server";
import { testUpgrade } from "./release-checks";

// The dump has a conversation of each kind (`calls` names a call of each), and one that still runs, with its twentieth
// turn in the queue. The `later` events continue that one with an edit, and one whose sender has a digest secret.
// The answers are 0.2.1's own, once it had those too.
const release = recordOf("0.2.1");

let db;
let server: Server;
beforeAll(async () => {
  const old = await databaseOf("0.2.1");
  db = old.db;
  await db.execute(sql`update sessions set expires_at = now() + interval '1 day'`);
  await migrate(db, MIGRATIONS);
  await storeEvents(db, release.later);
  await diagnoseQueued(db);
  server = await startServer({ databaseUrl: old.url, env: LONG_RETENTION });
});
afterAll(() => server.stop());

testUpgrade(release, () => ({ db, server }));

test("whoever was signed in still is", async () => {
  const response = await fetch(`${server.url}/api/v1/incidents`, { headers: { cookie: release.cookie } });
  expect(response.status).toBe(200);
});

test("its open incident keeps its cause and its acknowledgement", async () => {
  const { id, service, cause, acknowledged_at, acknowledged_by } = release.open_incident;
  expect(acknowledged_at).toBeTruthy();
  expect(await (await server.api(`/api/v1/incidents/${id}`)).json()).toMatchObject({
    service,
    cause: { cause: cause.cause, path: cause.path },
    acknowledged_at,
    acknowledged_by,
  });
});
