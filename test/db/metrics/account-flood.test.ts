import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { type Executor, rows } from "@/db/client";
import { queryMetrics } from "@/db/metrics/query-metrics";
import type { MetricsQuery } from "@/domain/metrics/query";
import { DAY_MS, floorTo } from "@/domain/time";
import { freshDatabase } from "../../support/database";
import { event, storeEvents } from "../../support/events";

const FLOOD = 10_000;
const SOUND = 700;
const today = floorTo(Date.now(), DAY_MS);
const { db } = await freshDatabase();

function send(length: number, labels: (n: number) => object) {
  const timeOf = (n: number) => today - 1 - (n % 3) * DAY_MS - n * 1000;
  return storeEvents(
    db,
    Array.from({ length }, (_, n) => event({ time: timeOf(n), ...labels(n) })),
  );
}

await send(SOUND, (n) => ({ service: `service-${n % 10}`, account: `account-${n % 7}` }));
await send(FLOOD, (n) => ({ service: "flood", account: `request-${n}` }));
await db.execute(sql`analyze`);

/** Postgres's own count of the rows and index entries that this session has read. */
async function rowsRead(tx: Executor) {
  const [{ read }] = await rows<any>(
    tx,
    sql`select sum(pg_stat_get_xact_tuples_returned(oid))::int as read from pg_class
        where relnamespace = current_schema()::regnamespace`,
  );
  return read;
}

const service = ["service-1"];
const account = ["account-1"];

test.each<[string, Partial<MetricsQuery>, number]>([
  ["the totals", {}, SOUND + FLOOD],
  ["an hourly chart by model", { interval: "hour", groupBy: ["model"] }, SOUND + FLOOD],
  ["another service", { filters: { service } }, SOUND / 10],
  ["another service's accounts", { filters: { service }, groupBy: ["account"] }, SOUND / 10],
  ["another account", { filters: { account } }, SOUND / 7],
  ["another account's services", { filters: { account }, groupBy: ["service"] }, SOUND / 7],
  ["another account's hourly chart", { filters: { account }, interval: "hour" }, SOUND / 7],
])("under a flood of accounts, whole days of %s are exact and do not read the flood", (_, view, calls) =>
  db.transaction(async (tx) => {
    const before = await rowsRead(tx);
    const answer = await queryMetrics(tx, { from: today - 5 * DAY_MS, to: today, filters: {}, ...view });
    const read = (await rowsRead(tx)) - before;
    expect(answer.rows.reduce((sum, row) => sum + row.calls, 0)).toBe(calls);
    expect(read).toBeGreaterThan(0);
    expect(read).toBeLessThan(SOUND);
  }),
);
