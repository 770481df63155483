import { sql } from "drizzle-orm";
import { describe, expect, it } from "vitest";
import { rows } from "@/db/client";
import { readHealth } from "@/db/health/read-health";
import { DAY_MS, floorTo, MINUTE_MS, toIso } from "@/domain/time";
import { CITUS_WORKERS } from "../../support/citus";
import { freshDatabase } from "../../support/database";
import { event, startIngest, storeEvents } from "../../support/events";

const many = (count: number, fields: (i: number) => object) =>
  Array.from({ length: count }, (_, i) => event(fields(i)));

it("finds nothing wrong with a new database", async () => {
  const { db } = await freshDatabase();
  expect(await readHealth(db)).toMatchObject({
    problems: [],
    ingest: { minutes: [] },
    backlog: { diagnosis_waiting: 0, diagnosis_lag_seconds: 0, alert_lag_seconds: null, notifications_waiting: 0 },
  });
});

it("counts events by whole minute, and a table with all its partitions", async () => {
  const { db } = await freshDatabase();
  const now = floorTo(Date.now(), MINUTE_MS) + 1;
  const times = [now - 1, now - 2, now - 2, now - 60 * MINUTE_MS - 1, now - 60 * MINUTE_MS - 2, now - 3 * DAY_MS];
  await storeEvents(
    db,
    times.map((time, i) => event({ time, status: i === 1 ? 529 : 200 })),
  );

  const { ingest, storage } = await readHealth(db, now);
  expect(ingest.minutes).toEqual([
    { time: toIso(now - 1 - 60 * MINUTE_MS), events: 1 },
    { time: toIso(now - 1 - MINUTE_MS), events: 2 },
  ]);
  const onWorkers = CITUS_WORKERS.length > 0 ? sql`citus_total_relation_size(relid)` : sql`0`;
  const [calls] = await rows(
    db,
    sql`select sum(pg_total_relation_size(relid) + ${onWorkers})::int as bytes from pg_partition_tree('calls')`,
  );
  expect(storage.tables.filter(({ table }) => table.startsWith("calls"))).toEqual([
    { table: "calls", ...(calls as object) },
  ]);
});

describe("a flooded label", () => {
  it("is named with its service, however much sound traffic came first", async () => {
    const { db } = await freshDatabase();
    await storeEvents(
      db,
      many(3000, (i) => ({ service: "leaky", account: `customer-${i % 20}` })),
    );
    await storeEvents(
      db,
      many(1200, (i) => ({ service: "popular", account: `customer-${i % 600}` })),
    );
    await storeEvents(
      db,
      many(499, (i) => ({ service: "leaky", account: `request-${i}` })),
    );
    expect((await readHealth(db)).problems).toEqual([]);

    await storeEvents(db, [event({ service: "leaky", account: "request-499" })]);
    const { floods, problems } = await readHealth(db);
    expect(floods).toEqual([{ label: "account", service: "leaky", values: 520, single_use_values: 500 }]);
    expect(problems.map(({ message }) => message)).toEqual([
      "The account label from “leaky” has 500 values that were each used once.",
    ]);
  });

  it.each([
    ["release", "agent"],
    ["service", null],
  ])("can be %s", async (label, service) => {
    const { db } = await freshDatabase();
    await storeEvents(
      db,
      many(500, (i) => ({ service: "agent", [label]: `value-${i}` })),
    );
    expect((await readHealth(db)).floods).toEqual([{ label, service, values: 500, single_use_values: 500 }]);
  });
});

it("names who sends far-off times, whose hooks lose events, and what else is refused", async () => {
  const { db } = await freshDatabase();
  const ingest = await startIngest(db);
  await ingest.post([1990, 2001, 2090].map((year) => event({ service: "bad-clock", time: `${year}-01-01` })));
  await ingest.post([event({ service: "__proto__", model: null })]);
  await ingest.post([event()], { authorization: "Bearer wrong" });
  for (const [id, lost] of [
    ["one", 4],
    ["one", 5],
    ["two", 2],
  ]) {
    await ingest.post({ events: [], sender: { id, service: "busy", losses: { queue_full: lost }, unmonitored: 3 } });
  }
  ingest.close();

  const messages = async () => (await readHealth(db)).problems.map(({ message }) => message);
  await expect
    .poll(messages, { timeout: 30_000 })
    .toEqual([
      "The hooks in “busy” lost 7 events.",
      "6 model calls from “busy” went unmonitored.",
      "Refused 3 events from “bad-clock” for far-off times.",
      "Refused 1 event from “__proto__”.",
      "Refused 1 whole request.",
    ]);
  expect((await readHealth(db)).refusals[0]).toMatchObject({ reason: "time_too_old", service: "bad-clock", count: 2 });
  expect((await readHealth(db, Date.now() + DAY_MS)).problems).toEqual([]);
});

it("reports background work that is behind or has failed", async () => {
  const { db } = await freshDatabase();
  await db.execute(sql`
    insert into diagnosis_queue (queued_at, call_time, call_id, shard, weight, arrival)
      values (now() - interval '1 hour', now(), 'a', 0, 2, '{}'), (now(), now(), 'b', 0, 2, '{}');
    insert into alert_rules (definition, evaluated_at)
      values ('{}', now() - interval '2 hours'), ('{}', now()), ('{"paused": true}', now() - interval '9 hours');
    insert into alert_channels (settings, secret) values ('{}', '');
    insert into alert_deliveries (channel_id, thread, event_ids, status, attempts, created_at, due_at, attempted_at)
      select id, '', array_fill(id, array[alerts]), status, attempts, now() - interval '3 hours', now() + interval '1 hour', now()
      from alert_channels, (values ('pending', 1, 4), ('pending', 1, 0), ('delivered', 1, 1),
        ('failed', 1, 9), ('failed', 2, 9), ('failed', 0, 1)) as deliveries (status, alerts, attempts)`);

  const { backlog, problems } = await readHealth(db);
  expect(backlog).toMatchObject({ diagnosis_waiting: 2, notifications_waiting: 1, notifications_failed: 2 });
  expect(problems.map(({ message }) => message)).toEqual([
    "The secrets of 1 channel cannot be read, so no alert is sent there.",
    expect.stringMatching(/^Diagnosis is [56]\d minutes behind/),
    expect.stringMatching(/^Alert evaluation is 1[12]\d minutes behind/),
    expect.stringMatching(/^A notification is 1[78]\d minutes behind/),
    "2 notifications could not be delivered.",
  ]);
});
