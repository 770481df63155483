import { sql } from "drizzle-orm";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { evaluateRules } from "@/alerts/evaluate";
import { rows } from "@/db/client";
import { ROLLUPS } from "@/db/metrics/rollups";
import { databaseOf, LONG_RETENTION, recordOf } from "../../support/released";
import { type Server, startServer } from "../../support/server";
import { testUpgrade } from "./release-checks";

const release = recordOf("0.1.0");

let db;
let server: Server;
beforeAll(async () => {
  const old = await databaseOf("0.1.0");
  db = old.db;
  server = await startServer({ databaseUrl: old.url, env: LONG_RETENTION });
  // The server converts the outlines in the background.
  const unconverted = sql`select from pg_class where relname = 'old_outlines' union all select from diagnosis_queue`;
  await vi.waitUntil(async () => (await rows(db, unconverted)).length === 0, { timeout: 100_000, interval: 200 });
});
afterAll(() => server.stop());

testUpgrade(release, () => ({ db, server }));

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
