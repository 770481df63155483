import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { promisify } from "node:util";
import Anthropic from "@anthropic-ai/sdk";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { listCauses } from "@/db/causes/list-causes";
import { queryMetrics } from "@/db/metrics/query-metrics";
import { AGENTS } from "@/demo/cast";
import { Conversation } from "@/demo/conversation";
import { diagnoseQueued } from "@/diagnosis/worker";
import { DAY_MS } from "@/domain/time";
import { createMonitor } from "@/sdk/index";
import { type Exchange, REPORTING_BETA } from "@/simulator";
import { toCapture } from "@/simulator/exchange";
import { listen } from "@/simulator/listen";
import { folderWith, jsonLines, toHar } from "../logs/support";
import { freshDatabase } from "../support/database";
import { startIngest } from "../support/events";
import { BIN, buildProduct, cleanEnv } from "../support/server";

type Send = (body: any, betas: string[]) => Promise<unknown>;
interface Destination {
  url: string;
  key: string;
}

/** One under which every outcome occurs, as the first test checks. */
const SEED = 11;
const CONVERSATIONS_PER_RELEASE = 4;

/** The demo's agents at each of their releases, every second call streamed. Gives what the simulated API saw. */
async function converse(connect: (apiUrl: string) => Send | Promise<Send>): Promise<Exchange[]> {
  const conversations = AGENTS.filter(({ environment }) => environment === "production").flatMap((agent) =>
    agent.releases.flatMap((release) =>
      Array.from(
        { length: release.habits ? CONVERSATIONS_PER_RELEASE : 1 },
        (_, index) =>
          new Conversation(agent, `${SEED} ${agent.service} ${release.name} ${index}`, 0, () => release, Infinity),
      ),
    ),
  );
  let current = conversations[0] as Conversation;
  const api = await listen((input, init) => current.api.fetch(input, init), 0);
  const send = await connect(api.url);
  let count = 0;
  for (current of conversations) {
    for (const { init } of current.calls()) {
      const body = JSON.parse(init.body as string);
      const betas = new Headers(init.headers).get("anthropic-beta")?.split(",") ?? [];
      await send({ ...body, stream: body.stream || count++ % 2 === 0 }, betas);
    }
  }
  await api.close();
  return conversations.flatMap(({ api }) => api.exchanges);
}

function viaSdk(options: object): Send {
  const client = new Anthropic({ apiKey: "made-up", maxRetries: 0, ...options });
  return async (body, betas) => {
    try {
      const answer: any = await client.beta.messages.create({ ...body, betas });
      if (body.stream) for await (const _event of answer);
    } catch (error) {
      if (!(error instanceof Anthropic.APIError)) throw error;
    }
  };
}

function viaHook(hooks: (monitor) => object) {
  return async (destination: Destination) => {
    const monitor = createMonitor({ ...destination, flushTimeoutMs: 60_000 });
    await converse((baseURL) => viaSdk({ baseURL, ...hooks(monitor) }));
    await monitor.flush();
  };
}

function envFor({ url, key }: Destination) {
  return { env: { ...cleanEnv(), BINDWATCH_URL: url, BINDWATCH_KEY: key } };
}

async function viaProxy(destination: Destination) {
  let proxy;
  await converse(async (upstream) => {
    proxy = spawn(process.execPath, [BIN, "proxy", "--upstream", upstream, "--port", "0"], envFor(destination));
    onTestFinished(() => void proxy.kill("SIGKILL"));
    return viaSdk({ baseURL: /Forwarding (\S+)/.exec(String(await once(proxy.stdout, "data")))?.[1] });
  });
  proxy.kill("SIGTERM");
  await once(proxy, "exit");
}

let exchanges: Exchange[];
let capture: any[];
let expected;

function run(command: string[], text: string, destination = { url: "", key: "" }) {
  const file = path.join(folderWith({ input: text }), "input");
  return promisify(execFile)(process.execPath, [BIN, ...command, file], { ...envFor(destination), maxBuffer: 1e8 });
}

async function resultOf(wayIn: (destination: Destination) => Promise<unknown>) {
  const { db } = await freshDatabase();
  const ingest = await startIngest(db);
  await wayIn({ url: ingest.url, key: ingest.key }).finally(ingest.close);
  await diagnoseQueued(db);
  const scope = { from: Date.now() - DAY_MS, to: Date.now() + DAY_MS, filters: {} };
  return {
    totals: (await queryMetrics(db, scope)).rows[0],
    byModel: (await queryMetrics(db, { ...scope, groupBy: ["model"] })).rows,
    causes: (await listCauses(db, scope)).rows.map(({ first_seen, last_seen, recurring_since, trend, ...row }) => row),
  };
}

beforeAll(async () => {
  await buildProduct("cli");
  exchanges = await converse((baseURL) => {
    const send = viaSdk({ baseURL });
    return (body, betas) => send(body, [...new Set([...betas, REPORTING_BETA])]);
  });
  capture = exchanges.map(toCapture);
  expected = await resultOf(viaHook((monitor) => ({ middleware: [monitor.middleware] })));
});

test("the middleware's numbers are the simulator's own", () => {
  const stale = new Set<string>();
  const breaks = exchanges.filter(({ verdict }) => {
    const before = stale.size;
    for (const { signature } of verdict.stale) stale.add(signature);
    return stale.size > before;
  });
  const entries = exchanges.map(({ message }) => message?.input_transformations ?? []);
  const callsWith = (word: string) => entries.filter((list) => JSON.stringify(list).includes(word)).length;
  const judged = {
    calls: exchanges.filter(({ status, verdict }) => status === 200 || verdict.rejected).length,
    prefix_rejected_calls: exchanges.filter(({ verdict }) => verdict.rejected).length,
    prefix_allowed_calls: callsWith("thinking_mismatch_allowed"),
    model_mismatch_calls: callsWith("model_binding_mismatch"),
    dropped_blocks: entries.flat().filter(({ type }) => type === "thinking_dropped").length,
    breaks: breaks.length,
    newly_stale_blocks: stale.size,
  };
  expect(expected.totals).toMatchObject(judged);
  expect(Object.entries(judged).filter(([, count]) => count === 0)).toEqual([]);
  expect(expected.causes.length).toBeGreaterThanOrEqual(5);
});

test.each<[string, (destination: Destination) => Promise<unknown>]>([
  ["the hook as a fetch", viaHook((monitor) => ({ fetch: monitor.fetch }))],
  ["the proxy", viaProxy],
  ["importing a capture", (destination) => run(["import"], jsonLines(capture), destination)],
  ["importing a HAR file", (destination) => run(["import"], JSON.stringify(toHar(capture)), destination)],
  [
    "importing the events of a dry run",
    async (destination) =>
      run(["import"], (await run(["import", "--dry-run"], jsonLines(capture))).stdout, destination),
  ],
])("%s gives the same metrics and causes", async (_name, wayIn) => {
  expect(await resultOf(wayIn)).toEqual(expected);
});

test("check gives the same metrics and causes", async () => {
  const { code, stdout } = await run(["check", "--json"], jsonLines(capture)).catch((failure) => failure);
  const { metrics, findings } = JSON.parse(stdout);
  expect(code).toBe(1);
  expect(metrics).toEqual(expected.totals);
  expect(
    findings
      .filter(({ stale_blocks }) => stale_blocks > 0)
      .map(({ cause }) => cause)
      .sort(),
  ).toEqual(expected.causes.flatMap(({ cause, breaks }) => Array(breaks).fill(cause)).sort());
});
