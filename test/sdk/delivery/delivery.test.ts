import { expect, test } from "vitest";
import type { MonitorOptions } from "@/sdk/index";
import { Simulator } from "@/simulator";
import { MESSAGES_URL, postInit, startCollector, startMonitor } from "../support";

async function start(options: MonitorOptions = {}) {
  const rig = await startMonitor({ fetch: new Simulator().fetch, service: "agent", ...options });
  async function call(count = 1, fields: object = {}) {
    for (let index = 0; index < count; index++) await (await rig.monitor.fetch(MESSAGES_URL, postInit(fields))).text();
  }
  return { ...rig, call };
}

const longHistory = (turns: number) => ({
  messages: Array.from({ length: turns }, (_, turn) => ({ role: "user", content: `Turn ${turn}` })),
});

test("events leave by themselves, compressed and with the key", async () => {
  const { call, collector } = await start();
  await call(3);
  await expect.poll(() => collector.events.length, { timeout: 30_000 }).toBe(3);
  expect(collector.requests[0]).toMatchObject({
    url: "/api/v1/events",
    headers: { authorization: `Bearer ${collector.key}`, "content-encoding": "gzip" },
  });
});

test.each(["/", "/watch", "/watch/api/v1/events/"])("the url may end in %s", async (path) => {
  const collector = await startCollector();
  const { call, monitor } = await start({ url: collector.url + path, key: collector.key });
  await call();
  await monitor.flush();
  expect(collector.requests[0]?.url).toBe(`${path === "/" ? "" : "/watch"}/api/v1/events`);
});

test("a monitor left from another test adds nothing to the collector that now has its port", async () => {
  const collector = await startCollector();
  const { call, monitor } = await start({ url: collector.url });
  await call();
  expect([await monitor.flush(), collector.requests]).toEqual([{ sent: 0, dropped: 1 }, []]);
});

test("thousands of events go in batches of bounded size, each once", async () => {
  const { call, monitor, collector } = await start();
  await call(2_000);
  const results = await Promise.all([monitor.flush(), monitor.flush()]);
  expect(results).toEqual(Array(2).fill({ sent: 2_000, dropped: 0 }));
  expect(new Set(collector.events.map((event) => event.id)).size).toBe(2_000);
  expect(collector.bodies.length).toBeGreaterThan(1);
  expect(Math.max(...collector.bodies.map((body) => body.length))).toBeLessThan(520 * 1024);
});

test("it sends the same batch again after 429, 502, 503, 504 and a lost connection, and warns once", async () => {
  const { call, monitor, collector, logged } = await start();
  collector.faults.push("reset", ...[429, 502, 503, 504].map((status) => ({ status })));
  await call();
  expect(await monitor.flush()).toEqual({ sent: 1, dropped: 0 });
  expect(collector.bodies).toEqual(Array(6).fill(collector.bodies[0]));
  expect(logged).toEqual([expect.stringContaining("is not taking events")]);
});

test("not even a flush sends before Retry-After", async () => {
  const { call, monitor, collector } = await start({ flushTimeoutMs: 1_500 });
  collector.faults.push({ status: 429, headers: { "retry-after": "200" } });
  await call();
  await expect.poll(() => collector.bodies.length, { timeout: 30_000 }).toBe(1);
  expect(await monitor.flush()).toEqual({ sent: 0, dropped: 0, queued: 1 });
  expect(collector.bodies).toHaveLength(1);
});

test("a 413 splits the batch, then costs an event its outline, and only then the event", async () => {
  const { call, monitor, collector } = await start();
  collector.fault = (body) => (body.length > 3_000 || body.includes("never-fits") ? { status: 413 } : undefined);
  await call(10);
  await monitor.withLabels({ account: "long" }, () => call(1, longHistory(500)));
  await monitor.withLabels({ account: "never-fits" }, call);
  await call();
  // On a busy machine that event may be read last, and its loss is then reported only with a later batch.
  await monitor.flush();
  await call();
  expect(await monitor.flush()).toEqual({ sent: 13, dropped: 3 });
  expect(collector.events.filter(({ outline }) => !outline).map(({ account }) => account)).toEqual(["long"]);
  expect(collector.sender.losses).toEqual({ outline_shed: 2, too_large: 1 });
});

test("with the server down the queue stays bounded, and the loss is reported once it is back", async () => {
  const { call, monitor, collector, logged } = await start({ maxQueueBytes: 10_000 });
  collector.fault = () => "reset";
  await call(100);
  await expect.poll(() => logged.some((line) => line.includes("queue is full")), { timeout: 30_000 }).toBe(true);
  collector.fault = () => undefined;
  const { sent, dropped } = await monitor.flush();
  const shed = collector.events.filter(({ outline }) => !outline).length;
  expect([sent, sent + dropped - shed]).toEqual([collector.events.length, 100]);
  expect(JSON.stringify(collector.events).length).toBeLessThan(10_100);
  expect(collector.sender).toMatchObject({ service: "agent", losses: { queue_full: 100 - sent, outline_shed: shed } });
});

test.each([
  [{ status: 401 }, "unauthorized", "mistyped"],
  [{ status: 403 }, "unauthorized", "ingest scope"],
  [{ status: 404 }, "refused", "check the url"],
  [{ status: 200, body: "<html>" }, "refused", "check the url"],
  [{ status: 500 }, "undelivered", "keeps failing"],
])("%j drops events as %s, and says so once", async (fault, reason, warning) => {
  const { call, monitor, collector, logged } = await start();
  collector.fault = () => fault;
  for (const dropped of [1, 2]) {
    await call();
    expect(await monitor.flush()).toEqual({ sent: 0, dropped });
  }
  expect(logged.filter((line) => line.includes(warning))).toHaveLength(1);
  expect(logged.join()).not.toContain(collector.key);
  collector.fault = () => undefined;
  await call();
  await monitor.flush();
  expect(collector.sender.losses).toEqual({ [reason]: 2 });
});

test("an event that the server rejects is counted and reported", async () => {
  const { call, monitor, collector, logged } = await start();
  const rejected = [{ index: 0, error: "time: too old" }];
  collector.faults.push({ status: 200, body: JSON.stringify({ accepted: 0, duplicates: 0, rejected }) });
  await call();
  expect(await monitor.flush()).toEqual({ sent: 0, dropped: 1 });
  expect(collector.sender.losses).toEqual({ refused: 1 });
  expect(logged).toEqual([expect.stringContaining("time: too old")]);
});

test("debug prints exactly what is sent, or would be", async () => {
  const { call, monitor, collector, logged } = await start({ debug: true });
  await call();
  await monitor.flush();
  expect(logged).toEqual([`bindwatch: ${collector.bodies[0]}`]);

  const dry = await start({ debug: true, url: "" });
  await dry.call();
  await dry.monitor.flush();
  expect(dry.logged).toEqual([expect.stringMatching(/^bindwatch: \{"events":\[\{"id":"msg_/)]);
});
