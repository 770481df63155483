import { sql } from "drizzle-orm";
import { readMigrationFiles } from "drizzle-orm/migrator";
import { afterAll, beforeAll, expect, test } from "vitest";
import { evaluateRules } from "@/alerts/evaluate";
import { rows } from "@/db/client";
import { ROLLUPS } from "@/db/rollups";
import { MIGRATIONS } from "../support/database";
import { databaseOf, LONG_RETENTION, recordOf } from "../support/released";
import { type Server, startServer } from "../support/server";

const release = recordOf("0.1.0");

let db;
let server: Server;
beforeAll(async () => {
  const old = await databaseOf("0.1.0");
  db = old.db;
  server = await startServer({ databaseUrl: old.url, env: LONG_RETENTION });
});
afterAll(() => server.stop());

test("every migration is applied, and the released ones are unedited", async () => {
  const applied = await rows<{ hash: string }>(db, sql`select hash from schema_migrations order by version`);
  expect(applied).toEqual(readMigrationFiles({ migrationsFolder: MIGRATIONS }).map(({ hash }) => ({ hash })));
});

test.each(Object.keys(release.answers).map((route, index) => [index, route.split("?")[0], route]))(
  "answer %i, from %s, is intact",
  async (_, __, route) => {
    expect(await (await server.api(route as string)).json()).toMatchObject(release.answers[route as string]);
  },
);

test("its calls' tokens reach every rollup, and what it cannot tell is null", async () => {
  const [kept] = await rows<object>(
    db,
    sql`select sum(output_tokens)::int as output_tokens, sum(input_tokens)::int as input_tokens from calls`,
  );
  for (const table of ROLLUPS.map(({ table }) => sql.identifier(table))) {
    expect(
      await rows(
        db,
        sql`select sum(output_tokens)::int as output_tokens, sum(input_tokens)::int as input_tokens from ${table}`,
      ),
    ).toEqual([kept]);
  }
  const totals = await (await server.api("/api/v1/metrics?from=2026-01-01T00:00Z&to=2027-01-01T00:00Z")).json();
  expect(totals.rows[0].output_tokens).toBeGreaterThan(0);
  expect(totals.rows[0]).toMatchObject({
    ...kept,
    interjections: null,
    empty_responses: null,
    cache_creation_1h_input_tokens: null,
  });
});

test("its alert rules can still be evaluated", async () => {
  const now = Date.now() + 60_000;
  await evaluateRules(db, now);
  expect(await rows(db, sql`select id from alert_rules where error is not null or evaluated_at is null`)).toEqual([]);
});

test("its key and its password still work, and a resent event is still a duplicate", async () => {
  const headers = { authorization: `Bearer ${release.key}` };
  const resent = await server.api("/api/v1/events", { json: release.event, headers });
  expect(await resent.json()).toEqual({ accepted: 0, duplicates: 1, rejected: [] });
  expect((await server.api("/api/auth/sign-in", { json: release.person })).status).toBe(204);
});
