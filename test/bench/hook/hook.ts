import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import path from "node:path";
import { setTimeout } from "node:timers/promises";
import { type Figure, median, ratios, repeat, round, type Size } from "../figure";
import { conversation, startStage } from "./stage";

const HISTORY_BYTES = 400_000;
const RIVALS = ["sentry", "openinference"];

/** A call adds a turn to its conversation, and a client that caches prompts moves its mark off the turn before. */
const NEXT_TURN = { history: "whose last two turns are new", newMessages: 4, target: { atMost: 2 } };
const FIRST_SIGHT = { history: "that is all new to the process", newMessages: Infinity, target: undefined };

async function measureCpu(
  { quick, rounds }: Size,
  { history, newMessages, target }: typeof NEXT_TURN | typeof FIRST_SIGHT,
): Promise<Figure> {
  const { request, message } = conversation(HISTORY_BYTES);
  const calls = quick ? 20 : 1_000;
  const stage = await startStage([]);
  try {
    const run = await stage.startService("bare");
    const task = { request, message, calls, newMessages: Math.min(newMessages, request.messages.length) };
    const results = (await repeat(rounds + 1, () => run("cpu", task))).slice(1);
    for (const { sent, dropped } of results) assert.deepEqual([sent, dropped], [calls, 0]);
    const [hook = [], parse = []] = ["hook", "parse"].map((name) => results.map((result) => result[name]));
    return {
      what: `The hook's CPU for a call with a 400 KB history ${history}, against \`JSON.parse\` of it`,
      samples: ratios(hook, parse),
      target,
      detail: `${round(median(hook))} ms with delivery, against ${round(median(parse))} ms; ${request.messages.length} messages`,
    };
  } finally {
    stage.close();
  }
}

const LARGE_BYTES = 30_000_000;

/** The two ways in which a request gets large. */
function largeRequests() {
  const { request, message } = conversation(HISTORY_BYTES);
  const source = { type: "base64", media_type: "application/pdf", data: "JVBE".repeat(LARGE_BYTES / 4) };
  const document = [{ role: "user", content: [{ type: "document", source }] }];
  const history = Array.from({ length: LARGE_BYTES / HISTORY_BYTES }, () => request.messages).flat();
  return Object.entries({ document, history }).map(([kind, messages]) => ({
    kind,
    request: { ...request, messages },
    message,
  }));
}

async function measureStalls({ rounds }: Size): Promise<Figure[]> {
  const stage = await startStage([]);
  try {
    const run = await stage.startService("bare");
    const figures: Figure[] = [];
    for (const { kind, request, message } of largeRequests()) {
      const { stalls, parse, sent } = await run("stall", { request, message, calls: rounds });
      assert.equal(sent, rounds);
      figures.push({
        what: `The hook's longest hold on the event loop, for a 30 MB ${kind}`,
        samples: stalls,
        unit: " ms",
        target: { atMost: 100 },
        detail: `\`JSON.parse\` of it holds the loop for ${round(parse)} ms`,
      });
    }
    return figures;
  } finally {
    stage.close();
  }
}

function installRivals() {
  const cwd = path.join(import.meta.dirname, "rivals");
  if (!existsSync(path.join(cwd, "node_modules"))) execFileSync("npm", ["ci", "--ignore-scripts"], { cwd });
}

/** A quick run installs no rivals, and compares with the bare client. */
async function measureDelay({ quick, rounds }: Size): Promise<Figure[]> {
  if (!quick) installRivals();
  const others = quick ? ["bare"] : RIVALS;
  const variants = [...new Set(["bare", "bindwatch", ...others])];
  const { request, events } = conversation(HISTORY_BYTES);
  const stage = await startStage(events);
  try {
    const services = await Promise.all(variants.map(stage.startService));
    // Turn about, so that each meets the same noise. The first round warms up.
    const oneEach = () => repeat(services.length, (index) => services[index]?.("stream", { request }) as Promise<any>);
    const results = (await repeat(rounds + 1, () => repeat(quick ? 5 : 40, oneEach))).slice(1);
    for (const call of results.flat(2)) assert.equal(call.events, events.length);
    for (const run of services) await run("flush");
    assert.equal(stage.exportedTo.size, variants.length - 1, "Each instrumented client must have exported");

    return Object.entries({ first: "first chunk", whole: "whole stream" }).map(([name, title]) => {
      const ms = (variant: string) =>
        results.map((calls) => median(calls.map((each) => each[variants.indexOf(variant)][name])));
      const [best = "bare"] = others.toSorted((a, b) => median(ms(a)) - median(ms(b)));
      return {
        what: `Time to the ${title} with the hook, against ${quick ? "a bare client" : "the better of Sentry and OpenInference"}`,
        samples: ratios(ms("bindwatch"), ms(best)),
        target: quick ? undefined : { atMost: 1 },
        detail: variants.map((variant) => `${variant} ${round(median(ms(variant)))} ms`).join(", "),
      };
    });
  } finally {
    stage.close();
  }
}

async function measureMemory({ quick, longRounds }: Size): Promise<Figure> {
  const { request, message } = conversation(30_000);
  const most = quick ? 1_000 : 20_000;
  async function peakMiB(calls: number): Promise<number> {
    const stage = await startStage([]);
    stage.outage.isDown = true;
    try {
      const result = await (await stage.startService("bare"))("memory", { request, message, calls });
      assert.deepEqual([result.sent, result.dropped, result.queued], [0, 0, calls]);
      return result.peakMiB;
    } finally {
      stage.close();
    }
  }
  const small = await repeat(longRounds, () => peakMiB(most / 10));
  const large = await repeat(longRounds, () => peakMiB(most));
  return {
    what: "The hook's peak memory with its server down, against a tenth of the calls",
    samples: ratios(large, small),
    target: { atMost: 1.5 },
    detail: `${round(median(large))} MiB after ${round(most)} calls, against ${round(median(small))} MiB`,
  };
}

/** The calls of three minutes at 100 a second, made as fast as they go. */
async function measureOutage({ quick }: Size): Promise<Figure> {
  const [agents, calls] = quick ? [10, 300] : [500, 18_000];
  const stage = await startStage([]);
  try {
    const run = await stage.startService("bare");
    await run("agents", { agents, turns: 200, calls: agents });
    stage.outage.isDown = true;
    const { queued } = await run("agents", { calls });
    assert.equal(queued, calls);
    stage.outage.isDown = false;
    while ((await run("agents", { calls: 0 })).queued) await setTimeout(100);
    return {
      what: "Outlines lost in a 3-minute outage at 100 calls a second, from turn 200, with the default queue",
      samples: [agents + calls - stage.outlined.size],
      unit: "",
      target: { atMost: 0 },
      detail: `${round(calls)} calls of ${agents} agents, a tenth of them broken`,
    };
  } finally {
    stage.close();
  }
}

export async function measureHook(size: Size): Promise<Figure[]> {
  return [
    await measureCpu(size, NEXT_TURN),
    await measureCpu(size, FIRST_SIGHT),
    ...(await measureStalls(size)),
    ...(await measureDelay(size)),
    await measureMemory(size),
    await measureOutage(size),
  ];
}
