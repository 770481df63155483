import { beforeAll, describe, expect, test } from "vitest";
import { outlineOf } from "@/sdk/outline";
import { startConnectProxy } from "../sdk/connect-proxy";
import { gate, serve, startCollector, startSimulator } from "../sdk/support";
import { buildProduct } from "../support/server";
import { startTlsProxy } from "../support/tls-proxy";
import { type Addresses, type Run, startBun, startDeno, startNext, startWorker } from "./runtimes";

beforeAll(() => buildProduct("sdk"));

type Runtime = (addresses: Addresses) => Promise<Run>;

async function start(runtime: Runtime) {
  const { sim, api } = await startSimulator();
  const collector = await startCollector();
  const run = await runtime({ API_URL: api.url, BINDWATCH_URL: collector.url, BINDWATCH_KEY: collector.key });
  return { sim, collector, run };
}

test.each([
  ["Workers", startWorker],
  ["Workers of an older compatibility date", (addresses: Addresses) => startWorker(addresses, "2024-09-23")],
  ["Bun", startBun],
  ["Deno", startDeno],
  ["Next's edge runtime", async (addresses: Addresses) => (await startNext(addresses, "agent")).run],
])("on %s, calls are unharmed and give the events that Node would", async (_, runtime) => {
  const { sim, collector, run } = await start(runtime);
  const long = { blocks: ["thinking", { type: "text", text: "Grüße 👋 ".repeat(20_000) }] };
  for (const hook of ["middleware", "fetch"]) {
    const tasks = ["plain", "stream", "failure", "abort"].map((way) => ({ hook, way, account: way, flush: true }));
    sim.script(long, { blocks: ["thinking", "text"] }, { status: 529 }, { pause: { after: 1, until: gate().until } });
    const results = await run(tasks);
    const answered = sim.exchanges.slice(-4, -2);
    const contents = answered.map(({ message }) => message?.content);
    expect(results.map(({ answer }) => answer)).toEqual([...contents, 529, "message_start"]);
    expect(results.at(-1).flushed.dropped).toBe(0);
    expect(collector.events.splice(0)).toMatchObject([
      ...answered.map(({ request, message }, index) => ({
        id: message?.id,
        account: tasks[index]?.account,
        input_transformations: [],
        outline: JSON.parse(JSON.stringify(outlineOf({ ...request }, message?.content, { secret: "a-secret" }))),
      })),
      { account: "failure", status: 529 },
      { account: "abort", status: 200, cut_off: true },
    ]);
  }
});

/** `trustedBy` is the variable that names the server's certificate. */
async function startBehindTls(runtime: Runtime, trustedBy?: string, isProxied = false) {
  const [front, proxy] = await Promise.all([startTlsProxy(), startConnectProxy("made:up")]);
  const started = await start((addresses) => {
    front.forwardTo(addresses.BINDWATCH_URL);
    return runtime({
      ...addresses,
      ...(trustedBy && { [trustedBy]: front.certificateFile }),
      ...(isProxied && { HTTPS_PROXY: `http://made:up@${proxy.host}` }),
      BINDWATCH_URL: front.url,
    });
  });
  return { ...started, proxy };
}

describe.each([
  ["Bun", startBun, "NODE_EXTRA_CA_CERTS"],
  ["Deno", startDeno, "DENO_CERT"],
])("%s", (_, runtime, trustedBy) => {
  test("delivers at a normal exit, without a flush", async () => {
    const { collector, run } = await start(runtime);
    await run([{ way: "stream" }]);
    expect(collector.events).toMatchObject([{ stop_reason: "end_turn" }]);
  });

  test("outlives a connection that is reset", async () => {
    const { collector, run } = await start(runtime);
    collector.faults.push("reset");
    expect(await run([{ flush: true }])).toMatchObject([{ flushed: { sent: 1, dropped: 0 } }]);
  });

  test("begins to exit without waiting for a post that a silent server holds", async () => {
    const posted = gate();
    const seen: string[] = [];
    const silent = await serve((_, response) => {
      seen.push("posted");
      response.on("close", () => seen.push("given up"));
      posted.open();
    });
    const { sim, run } = await start((addresses) => runtime({ ...addresses, BINDWATCH_URL: silent.url }));
    // The second call keeps the script going until the first is being posted.
    sim.script({}, { pause: { after: 1, until: posted.until } });
    await expect(run([{}, { way: "stream" }])).rejects.toThrow("events lost: 2");
    expect(seen.slice(0, 2)).toEqual(["posted", "posted"]);
  });

  describe.each([false, true])("over TLS (through HTTPS_PROXY: %s)", (isProxied) => {
    test.each([true, false])("delivers (flush: %s)", async (flush) => {
      const { collector, proxy, run } = await startBehindTls(runtime, trustedBy, isProxied);
      await run([{ flush }]);
      expect([collector.events.length, proxy.tunnels.length]).toEqual([1, Number(isProxied)]);
    });

    test("outlives a certificate that is not trusted", async () => {
      const { run } = await startBehindTls(runtime, undefined, isProxied);
      await expect(run([{ flush: true }])).rejects.toThrow(/^(?:bindwatch: .*\n)+$/);
    });
  });
});

test("Deno delivers by fetch where it has no leave to read NODE_EXTRA_CA_CERTS", async () => {
  const { collector, run } = await startBehindTls(startDeno, "NODE_EXTRA_CA_CERTS");
  await run([{ flush: true }]);
  expect(collector.events).toHaveLength(1);
});

test.each(["agent", "node-agent"])("a Next server that is stopped delivers the last calls of /%s", async (route) => {
  let next!: Awaited<ReturnType<typeof startNext>>;
  const { collector, run } = await start(async (addresses) => {
    next = await startNext(addresses, route);
    return next.run;
  });
  await run(Array(5).fill({ way: "stream" }));
  next.server.kill("SIGTERM");
  expect(await next.closed).toEqual([143, null]);
  expect(new Set(collector.events.map(({ id }) => id)).size).toBe(5);
});

test("a Worker's overlapping requests share one monitor, and its own waitUntil delivers through a hiccup", async () => {
  const { collector, run } = await start(startWorker);
  collector.faults.push({ status: 503 });
  const accounts = Array.from({ length: 20 }, (_, index) => `account-${index}`);
  await Promise.all(accounts.map((account) => run([{ way: "stream", account }])));
  const delivered = () => collector.events.map(({ account }) => account).sort();
  await expect.poll(delivered, { timeout: 60_000 }).toEqual(accounts.sort());
});

test("what a Worker's request leaves undelivered goes with a later request's flush", async () => {
  const { collector, run } = await start((addresses) => startWorker({ ...addresses, NO_WAIT: true }));
  const results = await run([{ account: "first" }, { account: "second", way: "stream" }, { flush: true }]);
  expect(results[2].flushed).toEqual({ sent: 3, dropped: 0 });
  expect(collector.events).toHaveLength(3);
});
