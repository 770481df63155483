import { expect, test } from "vitest";
import { backtest, replay } from "@/alerts/rules/backtest";
import { seriesSource } from "@/db/alerts/series-source";
import { SPIKE_METRICS } from "@/domain/alerts/options";
import { ruleSchema } from "@/domain/alerts/rule";
import { toIso } from "@/domain/time";
import { storeTraffic } from "../../bench/alerts/store";
import { conversations } from "../../bench/alerts/traffic";
import { freshDatabase } from "../../support/database";
import { entry, event } from "../../support/events";
import { alertRig, at, BROKEN, calls, usualDay } from "../rig";

const { db, store, rule, channel, run, types } = await alertRig();

test("a spike fires for its own account, with the counts behind it", async () => {
  await rule({ group_by: ["account"] });
  await store(
    usualDay(),
    usualDay({ account: "calm" }),
    calls(20, 0, 4, BROKEN),
    calls(30, 0, 4),
    calls(50, 0, 4, { account: "calm" }),
  );
  const alerts = await run(5);
  expect(alerts).toHaveLength(1);
  expect(alerts[0]).toMatchObject({
    state: "firing",
    group: { account: "acme", environment: "production" },
    reading: {
      from: toIso(at(0)),
      to: toIso(at(5)),
      conversations: 20,
      affected_calls: 20,
      calls: 50,
      expected: expect.closeTo(1, 1),
    },
  });
});

test("a rule made during an incident takes its baseline from before it", async () => {
  await rule({});
  await store(usualDay(), calls(400, 0, 40, BROKEN));
  expect(await run(40)).toMatchObject([{ reading: { conversations: 50, expected: expect.closeTo(1, 0) } }]);
});

test("one conversation that mismatches on every turn is no spike", async () => {
  await rule({});
  await store(usualDay(), calls(200, 0, 4, { ...BROKEN, conversation: "loop" }));
  expect(await run(5)).toEqual([]);
});

test("without conversations, calls are counted", async () => {
  await rule({});
  await store(usualDay({ conversation: null }), calls(30, 0, 4, { ...BROKEN, conversation: null }));
  expect(await run(5)).toMatchObject([
    { reading: { conversations: 0, unlinked_calls: 30, expected: expect.closeTo(0.6, 1) } },
  ]);
});

test("an account that is always bad is held to its own baseline, and a new one borrows", async () => {
  await rule({ group_by: ["account"] });
  const half = (account: string) => (index: number) => ({ account, ...(index % 2 === 0 && BROKEN) });
  await store(
    usualDay(),
    calls(40, -1440, 0, half("chronic")),
    calls(60, 0, 4, half("chronic")),
    calls(60, 0, 4, half("launch")),
  );
  expect((await run(5)).map(({ group }) => group.account)).toEqual(["launch"]);
});

test("a rule for one new account borrows from the accounts outside its filter", async () => {
  await rule({ filters: { account: ["launch"] } });
  await store(
    calls(2000, -1440, 0),
    calls(6, 0, 4, { ...BROKEN, account: "launch" }),
    calls(60, 0, 4, { account: "launch" }),
  );
  expect(await run(5)).toMatchObject([{ state: "firing" }]);
});

test("an installation that is broken from its first minute fires", async () => {
  await rule({});
  await store(calls(20, 0, 1, BROKEN));
  expect(await run(1)).toMatchObject([{ state: "firing" }]);
});

test("environments have their own baselines, and staging is only a ticket", async () => {
  await rule({});
  const staging = { environment: "eu-staging" };
  await store(
    calls(500, -1440, 4, { ...BROKEN, environment: "lab" }),
    usualDay(staging),
    calls(30, 0, 4, { ...BROKEN, ...staging }),
  );
  expect(await run(5)).toMatchObject([{ group: staging, severity: "ticket" }]);
});

test.each([10, 30, 120, 600])("a spike that ended %i minutes before it arrived fires nothing", async (age) => {
  await rule({});
  await store(
    calls(3000, -1440, 30, (index) => (index % 50 === 7 ? BROKEN : {})),
    calls(100, -age - 4, -age, BROKEN),
  );
  for (let minute = 0; minute < 30; minute += 3) expect(await run(minute)).toEqual([]);
});

test("calls with an estimated time fire nothing, and do not thin the baseline", async () => {
  await rule({});
  await rule({ kind: "threshold", above: 0.5 });
  const third = (index: number) => (index % 3 === 0 ? BROKEN : {});
  await store(calls(150, -1440, 0, third), calls(4000, -900, -800, { time_estimated: true }), calls(90, 0, 4, third));
  await store(calls(500, 0, 4, { ...BROKEN, time_estimated: true }));
  expect(await run(5)).toEqual([]);
});

test("an incident of two days is never learned, resolves once, and can fire again", async () => {
  await Promise.all([rule({}), channel()]);
  await store(
    usualDay(),
    calls(30, 0, 4, BROKEN),
    calls(2880, 4, 2880, BROKEN),
    calls(300, 2880, 2910),
    calls(15, 2910, 2914, BROKEN),
  );
  for (const minute of [5, 600, 1500, 2880])
    expect(await run(minute)).toMatchObject([{ state: "firing", since: toIso(at(5)) }]);
  expect(await run(2886, 2890, 2900, 2910)).toMatchObject([{ state: "resolved" }]);
  await run(2915);
  expect(types()).toEqual(["alert.firing", "alert.resolved", "alert.firing"]);
});

test.each([
  ["traffic stops", () => [], "no_data"],
  ["the API stops reporting", () => calls(500, 4, 60, { input_transformations: null }), "no_data"],
  [
    "the broken conversations carry on",
    () => calls(500, 4, 60, (index) => ({ ...BROKEN, conversation: `b${index % 30}` })),
    "firing",
  ],
])("it is no recovery when %s", async (_, after, state) => {
  await Promise.all([rule({}), channel()]);
  await store(
    usualDay(),
    calls(30, 0, 4, (index) => ({ ...BROKEN, conversation: `b${index}` })),
    after(),
  );
  expect(await run(5, 8, 12, 20, 40, 60)).toMatchObject([{ state }]);
  expect(types()).toEqual(["alert.firing"]);
});

test("the calm hours before a spike are no sign that it has ended", async () => {
  await Promise.all([rule({}), channel()]);
  await store(
    usualDay(),
    calls(2000, -240, 0, (index) => (index % 50 === 7 ? BROKEN : {})),
    calls(40, 0, 4, (index) => (index % 4 === 0 ? BROKEN : {})),
  );
  expect(await run(5, 8, 12, 20, 40, 90)).toMatchObject([{ state: "no_data" }]);
  expect(types()).toEqual(["alert.firing"]);
});

test("a spike that is past its peak when first seen, but far from over, fires", async () => {
  await rule({});
  await store(
    calls(200, -1440, 0, (index) => (index % 100 === 7 ? BROKEN : {})),
    calls(150, 0, 15, BROKEN),
    calls(50, 15, 20, (index) => (index % 2 === 0 ? BROKEN : {})),
  );
  expect(await run(20)).toMatchObject([{ state: "firing", reading: { conversations: 175 } }]);
});

test("a rule for stuck conversations leaves out those whose retry got through", async () => {
  await rule({ metric: "prefix_rejected_calls", stuck_only: true, group_by: ["service"] });
  const rejected = { status: 400, error: { kind: "prefix_binding" }, input_transformations: null };
  const attempts = (service: string, minute: number, fields = {}) =>
    calls(20, minute, minute + 0.2, (index) => ({ service, conversation: `${service}${index}`, ...fields }));
  await store(usualDay(), attempts("stuck", 0, rejected), attempts("retries", 0, rejected));
  expect(await run(0.4)).toEqual([]);
  await store(attempts("stuck", 0.5, rejected), attempts("retries", 0.5));
  expect(await run(2)).toMatchObject([
    { group: { service: "stuck" }, reading: { conversations: 20, affected_calls: 40 } },
  ]);
});

test("every metric that a spike takes can be read, and counts only its own fault", async () => {
  await store(
    usualDay(),
    calls(40, 0, 4, { input_transformations: [entry("thinking_dropped", "model_binding_mismatch")] }),
  );
  const fired = [];
  for (const metric of SPIKE_METRICS) {
    if ((await backtest(db, ruleSchema.parse({ kind: "spike", metric }), { from: at(0), to: at(5) })).length > 0)
      fired.push(metric);
  }
  expect(fired.sort()).toEqual([
    "dropped_blocks",
    "model_dropped_blocks",
    "model_mismatch_calls",
    "model_mismatch_rate",
  ]);
});

test.each([
  ["as many as one long conversation makes", 40, 0],
  ["more than one could make", 120, 1],
])("after a day with only a few unlabelled faults, %s: %i give %i alerts", async (_, count, alerts) => {
  await rule({});
  const unlabelled = { conversation: undefined };
  await store(calls(1000, -1440, 0, (index) => ({ ...unlabelled, ...(index % 400 === 7 && BROKEN) })));
  await store(calls(count, 0, 10, { ...unlabelled, ...BROKEN }));
  expect(await run(5, 10)).toHaveLength(alerts);
});

test("live evaluation, the backtest and the benchmark's pooled rows agree", async () => {
  const breaking = (_: number, time: number) => (time >= at(10) && time < at(25) ? 0.9 : 0.02);
  const simulated = [
    ...conversations({ seed: 1, perMinute: 0.1, from: at(-1800), to: at(0) }),
    ...conversations({ seed: 2, perMinute: 3, from: at(0), to: at(60), breaking }),
  ].map((conversation) => ({ ...conversation, times: conversation.times.map(Math.floor) }));
  await store(
    simulated.flatMap(({ group, times, brokenFrom }, conversation) =>
      times.map((time, call) =>
        event({ ...group, conversation, time, input_transformations: call < brokenFrom ? [] : [entry()] }),
      ),
    ),
  );
  const spike = await rule({});
  const range = { from: at(0), to: at(60) };
  const stored = await replay(spike, seriesSource(db), range);
  expect(stored).toMatchObject([{ ended_at: expect.any(String) }]);
  const pooled = await freshDatabase();
  await storeTraffic(pooled.db, simulated);
  expect(await replay(spike, seriesSource(pooled.db), range)).toEqual(stored);
  // Only a rush of short conversations would let these change a firing.
  const query = { edges: [-1800, 0, 10, 25, 60].map(at), groupBy: ["environment"], filters: {} } as const;
  const starts = async (from: typeof db) => (await seriesSource(from).starts(query)).sort((a, b) => a.time - b.time);
  expect(await starts(db)).toHaveLength(4);
  expect(await starts(pooled.db)).toEqual(await starts(db));

  const changes = new Set();
  for (let minute = 1; minute <= 60; minute++) for (const { since } of await run(minute)) changes.add(since);
  expect([...changes]).toEqual([stored[0]?.time, stored[0]?.ended_at]);
});
