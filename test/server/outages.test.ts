import { setTimeout } from "node:timers/promises";
import { expect, type TestContext, test, vi } from "vitest";
import { startEmbedded } from "@/db/embedded/start";
import { ROLLUPS } from "@/db/metrics/rollups";
import { event } from "../support/events";
import { signedInPerson } from "../support/people";
import { PATIENTLY, postgresProcesses, query } from "../support/processes";
import { serverForTest } from "../support/server-for-test";
import { tempFolder } from "../support/temp-folder";
import { expectExactly } from "./audit";
import { startLoad } from "./load";

/** A server under a light load, on a Postgres that is the test's own to break and to mend. */
async function underLoad({ onTestFinished }: TestContext) {
  const dataDir = tempFolder(onTestFinished);
  const database = { dataDir, ...(await startEmbedded(dataDir)) };
  onTestFinished(() => database.stop());
  const server = await serverForTest({ databaseUrl: database.url }, onTestFinished);
  const { cookie } = await signedInPerson(server, "viewer");
  const load = startLoad(server.url, 100);
  await load.progress();
  const probe = event();

  async function expectRefusal(message: RegExp) {
    const response = await server.api("/api/v1/events", { json: probe });
    expect(response.status).toBe(503);
    expect(Number(response.headers.get("retry-after"))).toBeGreaterThan(0);
    expect(((await response.json()) as any).error.message).toMatch(message);
  }

  /** What an open page gets when it asks for its numbers. A new one fails, and then shows what health says. */
  async function expectPagesTold(message: RegExp) {
    const page = fetch(server.url, { headers: { cookie }, redirect: "manual" });
    const range = "from=2026-01-01T00:00:00Z&to=2026-01-02T00:00:00Z";
    for (const route of ["/api/v1/health", `/api/v1/metrics?${range}`]) {
      const response = await fetch(server.url + route, { headers: { cookie } });
      expect([route, response.status]).toEqual([route, 503]);
      expect(((await response.json()) as any).error.message).toMatch(message);
    }
    expect((await page).status).toBe(500);
  }

  /** Failed queries are where a log would pick up secrets. */
  function expectSafeLog() {
    const { stderr } = server.output;
    const entries = stderr
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    expect(entries).toContainEqual(expect.objectContaining({ level: "error" }));
    const sessionToken = /=(\w+)/.exec(cookie)?.[1] as string;
    for (const secret of [sessionToken, server.adminKey, "params:"]) expect(stderr).not.toContain(secret);
  }

  async function expectRecovery() {
    await vi.waitFor(async () => expect((await server.api("/api/v1/health")).status).toBe(200), PATIENTLY);
    await load.progress();
    expect((await server.api("/api/v1/events", { json: probe })).status).toBe(200);
    await expectExactly([...(await load.finish()), { id: probe.id, isBreak: false }], server, database.url);
    expect((await fetch(server.url, { headers: { cookie } })).status).toBe(200);
    expectSafeLog();
  }
  return { database, expectRefusal, expectPagesTold, expectRecovery };
}

// The second wording comes when the connection was dropped over another query's time-out.
const SILENT = /database (does not answer|is unavailable)/;
// These mostly wait, so they run side by side.
const SLOW = { concurrent: true, timeout: 300_000 };

test("a database that is down for a minute", SLOW, async (context) => {
  const { database, expectRefusal, expectPagesTold, expectRecovery } = await underLoad(context);
  await database.stop();
  const minute = setTimeout(60_000);
  await expectRefusal(/database is unavailable/);
  await expectPagesTold(/database is unavailable/);
  await minute;
  await expectRefusal(/database is unavailable/);
  Object.assign(database, await startEmbedded(database.dataDir));
  await expectRecovery();
});

test("a database that hangs", SLOW, async (context) => {
  const { database, expectRefusal, expectPagesTold, expectRecovery } = await underLoad(context);
  const signal = await postgresProcesses(database.dataDir);
  signal("SIGSTOP");
  try {
    await Promise.all([expectRefusal(SILENT), expectPagesTold(SILENT)]);
  } finally {
    signal("SIGCONT");
  }
  await expectRecovery();
});

test("a database whose writes fail as on a full disk", SLOW, async (context) => {
  const { database, expectRefusal, expectRecovery } = await underLoad(context);
  // On one rollup only, so that a write fails half way.
  await query(
    database.url,
    `create function disk_full() returns trigger language plpgsql as
       $$ begin raise disk_full using message = 'could not extend file: No space left on device'; end $$;
     create trigger disk_full before insert on ${ROLLUPS.at(-1)?.table} execute function disk_full()`,
  );
  for (let attempt = 0; attempt < 20; attempt++) await expectRefusal(/disk is full/);
  await query(database.url, "drop function disk_full cascade");
  await expectRecovery();
});
