import { sql } from "drizzle-orm";
import { afterAll, describe, expect, test } from "vitest";
import { ArrivalLog } from "@/alerts/detect/arrival-log";
import { backtest } from "@/alerts/rules/backtest";
import { seriesSource } from "@/db/alerts/series-source";
import { arrivalAt, newCall } from "@/db/calls/new-call";
import { storeCalls } from "@/db/calls/store-calls";
import { followQueued } from "@/db/conversations/follow";
import { eraseAccount } from "@/db/erasure";
import { dropOldArrivals } from "@/db/health/off-time";
import { readHealth } from "@/db/health/read-health";
import { noteUptime } from "@/db/health/uptime";
import type { Arrival } from "@/domain/alerts/series";
import { MINUTE_MS, toIso } from "@/domain/time";
import { type ParsedEvent, parseEvent } from "@/ingest/parse-event";
import { event, startIngest } from "../../support/events";
import { alertRig, at, BROKEN, calls, usualDay } from "../rig";

const { db, store, rule, run } = await alertRig();
const ingest = await startIngest(db);
afterAll(ingest.close);

const minuteOf = (time: string) => (Date.parse(time) - at(0)) / MINUTE_MS;
const minutes = (from: number, to: number, step = 1) =>
  Array.from({ length: Math.floor((to - from) / step) + 1 }, (_, index) => from + index * step);

/** Stores events as ingest would at that minute. */
function arrive(minute: number, ...lists: object[][]) {
  const batch = lists.flat().map((raw) => newCall(parseEvent(raw) as ParsedEvent, arrivalAt(at(minute))));
  return storeCalls(db, batch).then(() => followQueued(db));
}

/** Delivers each minute's calls after their sender's delay, and gives each change of state with its minute. */
async function watch(from: number, to: number, ...senders: { delay: number; events: any[] }[]) {
  const changes: [string, number][] = [];
  for (const minute of minutes(from, to)) {
    const due = senders.map(({ delay, events }) =>
      events.filter(({ time }) => Math.max(Math.ceil(minuteOf(time)) + delay, from) === minute),
    );
    await arrive(minute, ...due);
    const state = (await run(minute))[0]?.state ?? "ok";
    if (state !== (changes.at(-1)?.[0] ?? "ok")) changes.push([state, minute]);
  }
  return changes;
}

describe("the live evaluator finds what the backtest finds, as soon as the calls have arrived", () => {
  const incident = () => [calls(100, -10, 0), calls(50, 0, 5, BROKEN), calls(200, 5, 25)].flat();
  test.each([
    ["spike", 6, false],
    ["spike", 60, false],
    ["spike", 30, true],
    ["threshold", 20, true],
  ])("a %s, %i minutes late, beside senders on time: %s", async (kind, delay, beside) => {
    const made = await rule({ kind, ...(kind === "threshold" && { above: 0.15, window_minutes: 5 }) });
    await store(usualDay(), beside ? calls((delay + 7) * 10, -10, delay - 3) : []);
    const onTime = { delay: 0, events: beside ? calls(230, delay - 3, delay + 20) : [] };
    const live = await watch(delay - 3, delay + 20, { delay, events: incident() }, onTime);

    const [replayed, ...others] = await backtest(db, made, { from: at(-3), to: at(20) });
    expect(others).toEqual([]);
    expect(live).toEqual([
      ["firing", minuteOf(replayed?.time ?? "") + delay],
      ["resolved", expect.closeTo(minuteOf(replayed?.ended_at ?? "") + delay + 1, -0.5)],
    ]);
  });

  test("from a clock that runs ahead, and only once", async () => {
    const made = await rule({ kind: "threshold", above: 0.15, window_minutes: 5 });
    await store(usualDay(), calls(100, -30, -10));
    const live = await watch(-13, 14, { delay: -10, events: incident() });
    const [replayed] = await backtest(db, made, { from: at(-3), to: at(20) });
    expect(live).toEqual([
      ["firing", minuteOf(replayed?.time ?? "") - 10],
      ["resolved", expect.any(Number)],
    ]);
  });
});

test("one late delivery pages while other services are on time, with the calls' own times", async () => {
  await rule({ group_by: ["service"] });
  await store(usualDay(), calls(400, 0, 46, { service: "prompt" }));
  await arrive(45, calls(40, 0, 4, BROKEN));
  expect(await run(45.1)).toEqual([]);
  expect(await run(45.6)).toMatchObject([
    { state: "firing", group: { service: "agent" }, reading: { to: toIso(at(4)), conversations: 40 } },
  ]);
});

test.each([
  ["reaches the present", () => calls(300, 4, 45)],
  ["is itself late", () => calls(200, 4, 25)],
  ["goes on sparsely", () => calls(6, 4, 40)],
])("a spike that is over stays quiet in a backlog that %s", async (_, after) => {
  await rule({});
  await store(usualDay());
  await arrive(45, calls(40, 0, 4, BROKEN));
  expect(await run(45.1)).toEqual([]);
  await arrive(45.2, after());
  expect(await run(45.3, 46, 48, 55, 70)).toEqual([]);
});

test("a late 400 waits for its retry, which is as late", async () => {
  await rule({ metric: "prefix_rejected_calls", stuck_only: true, group_by: ["service"] });
  const rejected = { status: 400, error: { kind: "prefix_binding" }, input_transformations: null };
  const attempts = (service: string, minute: number, fields = {}) =>
    calls(20, minute, minute + 0.1, (index) => ({ service, conversation: `${service}${index}`, ...fields }));
  await store(usualDay());
  await arrive(30, attempts("stuck", 0, rejected), attempts("retries", 0, rejected));
  expect(await run(30.6)).toEqual([]);
  await arrive(30.8, attempts("retries", 0.8));
  expect(await run(31.5)).toMatchObject([{ group: { service: "stuck" } }]);
});

describe("a no-calls rule", () => {
  test("takes a late sender for alive, until it stops", async () => {
    await rule({ kind: "silence", window_minutes: 5, min_calls: 20 });
    const live = await watch(8, 30, { delay: 8, events: calls(100, 0, 10) });
    expect(live).toEqual([["firing", 24]]);
  });

  test("does not take Bindwatch's own outage for a service's", async () => {
    await db.execute(sql`delete from uptime`);
    const silence = await rule({ kind: "silence", group_by: ["service"] });
    await rule({ kind: "threshold", metric: "calls", below: 100, min_calls: 1, filters: { service: ["agent"] } });
    await store(calls(300, -30, 0), calls(300, -30, 0, { service: "stops" }), calls(200, 21, 41));
    for (const minute of [0, ...minutes(20, 40, 0.25)]) await noteUptime(db, at(minute));
    expect(await run(0, 20, 20.5, 22, 25)).toEqual([]);
    expect(await run(34)).toEqual([]);
    expect(await run(35)).toMatchObject([{ group: { service: "stops" }, reading: { previous_calls: 150 } }]);
    expect(await backtest(db, silence, { from: at(0), to: at(40) })).toMatchObject([{ time: toIso(at(35)) }]);
  });
});

test("Health names a late sender and a fast clock, and not a backlog that has caught up or a long call", async () => {
  const sent = (service: string, ages: number[], fields = {}) =>
    ages.map((age) => event({ service, environment: "production", time: Date.now() - age * MINUTE_MS, ...fields }));
  await ingest.post([
    ...sent("shipper", [20, 21, 22]),
    ...sent("fast", [-30]),
    ...sent("prompt", [0, 1]),
    ...sent("caught-up", minutes(0, 90)),
    ...sent("patient", [10], { duration_ms: 10 * MINUTE_MS }),
    ...sent("archive", [3000]),
  ]);
  const { problems } = await readHealth(db);
  expect(problems.map(({ message }) => message)).toEqual([
    "In the last hour, 3 events from “shipper” in production arrived 20 to 22 minutes late.",
    "In the last hour, 1 event from “fast” in production had a time 30 minutes ahead of this server's.",
  ]);
});

test("Health adds up a sender's deliveries, tells it from a quiet one, and forgets what is erased or an hour old", async () => {
  const deliver = (service: string, ages: number[], account = "acme") =>
    ingest.post(ages.map((age) => event({ service, account, time: Date.now() - age * MINUTE_MS })));
  for (const age of [23, 20, 21]) await deliver("shipper", [age, age + 0.25, age + 0.5, age + 0.75]);
  for (const age of [20, 50]) await deliver("quiet", [age]);
  const late = async () => (await readHealth(db)).off_time;
  expect(await late()).toMatchObject([{ service: "shipper", events: 12, least_seconds: 1200, most_seconds: 1425 }]);
  await deliver("shipper", [19.5], "globex");
  expect(await late()).toMatchObject([{ events: 13, least_seconds: 1170 }]);
  await eraseAccount(db, "globex");
  expect(await late()).toMatchObject([{ events: 12, least_seconds: 1200 }]);
  await dropOldArrivals(db, Date.now() + 55 * MINUTE_MS);
  expect(await late()).toHaveLength(1);
  await dropOldArrivals(db, Date.now() + 62 * MINUTE_MS);
  expect(await late()).toEqual([]);
});

test("a later evaluation reads only the late calls that have just arrived, and knows as much as a full read", async () => {
  const source = seriesSource(db);
  const spans: number[] = [];
  const remembering = new ArrivalLog().over({
    ...source,
    arrivals(query) {
      spans.push((query.to - query.from) / MINUTE_MS);
      return source.arrivals(query);
    },
  });
  const byDelay = (found: Arrival[]) => found.toSorted((a, b) => a.delayMs - b.delayMs);
  for (const minute of [30, 31, 35, 36, 50]) {
    await arrive(minute, calls(6, minute - 22, minute - 19));
    const query = { from: at(minute - 80), to: at(minute), groupBy: ["service"] as const, filters: {} };
    expect(byDelay(await remembering.arrivals(query))).toEqual(byDelay(await source.arrivals(query)));
  }
  expect(spans).toEqual([80, 3, 6, 3, 16]);
});
