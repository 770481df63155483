import { setTimeout } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { sql } from "drizzle-orm";
import { afterAll, expect, test } from "vitest";
import { QUERY_LIMITS } from "@/domain/metrics/query";
import { WIRE_LIMITS } from "@/sdk/event";
import { freshDatabase } from "../support/database";
import { event } from "../support/events";
import { PATIENTLY, query } from "../support/processes";
import { startServer } from "../support/server";
import { countCalls } from "../support/server-for-test";

const HEAP_MIB = 256;
const PAGE_CONNECTIONS = 5;
const { db, url: databaseUrl } = await freshDatabase();
const server = await startServer({ databaseUrl, env: { NODE_OPTIONS: `--max-old-space-size=${HEAP_MIB}` } });
afterAll(() => server.stop());

test("queries that hold every connection of the pages stop neither ingest nor the health check, and run out of time", async () => {
  const heavy = `/api/v1/metrics?from=${Date.now() - 3_600_000}&to=${Date.now()}&group_by=route,release`;
  // Reads that wait for the findings. Those of alert rules are left out: they go through the view, and metrics do not.
  const stuck = `select from pg_locks as waiting
    where database = (select oid from pg_database where datname = current_database())
      and relation = 'findings'::regclass and mode = 'AccessShareLock' and not granted
      and not exists (select from pg_locks where pid = waiting.pid and relation = 'labelled_findings'::regclass)`;
  await db.transaction(async (tx) => {
    // Metrics read this table and ingest does not, so the lock makes a query as slow as we like.
    await tx.execute(sql`lock table findings`);
    const answers = Promise.all(Array.from({ length: PAGE_CONNECTIONS }, () => server.api(heavy)));
    await expect.poll(() => query(databaseUrl, stuck), PATIENTLY).toHaveLength(PAGE_CONNECTIONS);

    expect(await (await server.api("/api/v1/events", { json: event() })).json()).toMatchObject({ accepted: 1 });
    // A load balancer sends no events to a replica that fails this.
    expect((await server.api("/api/v1/health")).status).toBe(200);
    expect(await query(databaseUrl, stuck)).toHaveLength(PAGE_CONNECTIONS);

    for (const answer of await answers) {
      const error = { code: "query_timeout", message: expect.stringContaining(`${QUERY_LIMITS.seconds} seconds`) };
      expect([answer.status, await answer.json()]).toEqual([422, { error }]);
    }
    expect(await query(databaseUrl, stuck)).toHaveLength(0);
  });
  expect(await countCalls(server)).toBe(1);
});

const filled = (unit: string) => unit.repeat((WIRE_LIMITS.batchBytes - 200) / unit.length);
const nested = (levels: number) => "[".repeat(levels) + "]".repeat(levels);
const objects = JSON.stringify(Array(990_000).fill({}));
const eventWith = (field: string, json: string) => JSON.stringify(event({ [field]: 0 })).replace(/0}$/, `${json}}`);

const manyOf = (count: number, fields: object) => Array.from({ length: count }, () => event(fields));
const TEXT = { type: "text", chars: 1 };

test.each([
  ["tiny blocks", () => manyOf(44, { content: Array(9000).fill(TEXT) })],
  ["empty objects", () => manyOf(99, { extra: Array(10_000).fill({}), padding: "x".repeat(70_000) })],
  ["ordinary events", () => manyOf(WIRE_LIMITS.batchEvents, { content: Array(75).fill(TEXT) })],
])(`on a heap of ${HEAP_MIB} MiB, eight bodies of 10 MB of %s at once are all stored`, async (_, events) => {
  const before = await countCalls(server);
  const batches = Array.from({ length: 8 }, events);
  await Promise.all(
    batches.map(async (batch) => {
      const body = JSON.stringify(batch);
      expect(body.length).toBeGreaterThan(9.5e6);
      const send = async () => (await server.api("/api/v1/events", { method: "POST", body })).status;
      let status = await send();
      for (; status === 429 || status === 503; status = await send()) await setTimeout(500);
      expect(status).toBe(200);
    }),
  );
  expect(await countCalls(server)).toBe(before + batches.flat().length);
});

test.each([
  ["a GiB once unpacked", () => Buffer.concat(Array(1024).fill(gzipSync(Buffer.alloc(2 ** 20, " ")))), /10 MiB/],
  ["millions of lines", () => gzipSync(filled("1\n")), /limit is 5000/, "application/x-ndjson"],
  ["millions of objects", () => gzipSync(`[${filled("{},")}{}]`), /1000000 opening brackets/],
  ["millions of levels", () => gzipSync(nested(5e6)), /1000000 opening brackets/],
  ["nearly a million events", () => gzipSync(objects), /limit is 5000/],
  ["nearly a million blocks", () => gzipSync(eventWith("content", objects)), /10000 blocks/],
  ["nearly a million entries", () => gzipSync(eventWith("input_transformations", objects)), /20000 entries/],
  ["nearly a million levels", () => gzipSync(eventWith("extra", nested(990_000))), /256 levels/],
])(`on a heap of ${HEAP_MIB} MiB, a batch of %s is refused with the limit`, async (_, body, limit, type = "") => {
  const headers = { "content-encoding": "gzip", "content-type": type || "application/json" };
  const answer = await (await server.api("/api/v1/events", { method: "POST", headers, body: body() })).json();
  expect(answer.error?.message ?? answer.rejected[0].error).toMatch(limit);
  expect(await (await server.api("/api/v1/events", { json: event() })).json()).toMatchObject({ accepted: 1 });
});
