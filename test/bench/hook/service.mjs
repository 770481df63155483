/** A service under measurement, in a process of its own and on the built package. It runs the tasks that it is sent. */
import { randomUUID } from "node:crypto";
import { setImmediate, setTimeout } from "node:timers/promises";
import Anthropic from "@anthropic-ai/sdk";
import { createMonitor } from "../../../sdk/dist/index.js";
import { peakMiB } from "../peak-memory.mjs";
import { openinference, sentry } from "./rivals/index.mjs";

const CALLS_A_TURN = 50;

const [variant, url] = process.argv.slice(2);
const options = { baseURL: url, apiKey: "made-up", maxRetries: 0 };
const settings = { url, key: "made-up", log: () => {} };

function instrumented() {
  const rival = { openinference, sentry }[variant];
  if (rival) return rival(Anthropic, options, url);
  const monitor = createMonitor(settings);
  const middleware = variant === "bindwatch" ? [monitor.middleware] : [];
  return { client: new Anthropic({ ...options, middleware }), flush: monitor.flush };
}
const { client, flush } = await instrumented();

async function cpuMs(work) {
  const start = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
}

/** The longest turn of the event loop during `work`. Taking the lesser of wall and CPU time leaves out other processes. */
async function longestTurnMs(work) {
  let [longest, done] = [0, false];
  const working = setImmediate()
    .then(work)
    .finally(() => {
      done = true;
    });
  while (!done) {
    const start = performance.now();
    const cpu = await cpuMs(setImmediate);
    longest = Math.max(longest, Math.min(cpu, performance.now() - start));
  }
  await working;
  return longest;
}

async function callWith(fetch, bodies) {
  for (const body of bodies) {
    await (await fetch(`${url}/v1/messages`, { method: "POST", body })).json();
    await setImmediate();
  }
}

/** Gives the request's JSON again and again, each time with a new number in each of its last messages. */
function bodiesOf(request, newMessages) {
  const firstNew = request.messages.length - newMessages;
  const messages = request.messages.map((message, at) => (at < firstNew ? message : { ...message, id: "SERIAL" }));
  const parts = JSON.stringify({ ...request, messages }).split("SERIAL");
  let serial = 0;
  return () => parts.join(String(serial++));
}

function answering(message) {
  const text = JSON.stringify(message);
  return async () => new Response(text, { headers: { "content-type": "application/json" } });
}

const toolResult = () => ({
  role: "user",
  content: [{ type: "tool_result", tool_use_id: "t", content: randomUUID() }],
});
const toolTurn = () => [
  { type: "thinking", thinking: "Look.", signature: randomUUID() },
  { type: "text", text: randomUUID() },
  { type: "tool_use", id: randomUUID(), name: "read", input: {} },
];

/** Gives the function that makes one agent's next call. A broken agent is told of every stale block each time. */
function startAgent(monitor, answers, turns, isBroken) {
  const turn = (content) => `,${JSON.stringify({ role: "assistant", content })},${JSON.stringify(toolResult())}`;
  const labels = { conversation: randomUUID(), user: randomUUID() };
  let history = JSON.stringify(toolResult()) + Array.from({ length: turns - 1 }, () => turn(toolTurn())).join("");
  const input_transformations = Array.from({ length: isBroken ? turns - 1 : 0 }, (_, at) => ({
    type: "thinking_dropped",
    path: `messages.${2 * at + 1}.content.0`,
    reason: "prefix_binding_mismatch",
  }));
  return async () => {
    const [content, model] = [toolTurn(), "claude-fable-5-1"];
    const message = { id: `msg_${randomUUID()}`, type: "message", model, content, input_transformations };
    answers.push(Response.json(message, { headers: { "request-id": `req_${randomUUID()}` } }));
    await monitor.withLabels(labels, () => callWith(monitor.fetch, [`{"model":"${model}","messages":[${history}]}`]));
    history += turn(content);
  };
}

let fleet;

const TASKS = {
  /** The first task starts the agents, and later ones carry on with them. */
  async agents({ agents, turns, calls }) {
    if (agents) {
      const answers = [];
      const fetch = async () => answers.shift();
      const monitor = createMonitor({ ...settings, url: `${url}/checked`, fetch, flushTimeoutMs: 2_000 });
      fleet = {
        monitor,
        calls: Array.from({ length: agents }, (_, at) => startAgent(monitor, answers, turns, at % 10 === 0)),
      };
    }
    for (let call = 0; call < calls; call++) await fleet.calls[call % fleet.calls.length]();
    return fleet.monitor.flush();
  },

  flush,

  async stream({ request }) {
    const start = performance.now();
    const times = [];
    for await (const _ of await client.messages.create({ ...request, stream: true })) times.push(performance.now());
    const whole = performance.now() - start;
    // Lets the work that follows a call end before another process is timed.
    await setTimeout(10);
    return { first: times[0] - start, whole, events: times.length };
  },

  /** In each call, the last `newMessages` were never sent before. The three kinds of work take turns. */
  async cpu({ request, message, calls, newMessages }) {
    const fetch = answering(message);
    const monitor = createMonitor({ ...settings, fetch });
    const nextBody = bodiesOf(request, newMessages);
    let [parse, bare, hooked] = [0, 0, 0];
    for (let done = 0; done < calls; done += CALLS_A_TURN) {
      const bodies = Array.from({ length: Math.min(CALLS_A_TURN, calls - done) }, nextBody);
      parse += await cpuMs(() => {
        for (const body of bodies) JSON.parse(body);
      });
      bare += await cpuMs(() => callWith(fetch, bodies));
      hooked += await cpuMs(() => callWith(monitor.fetch, bodies).then(monitor.flush));
    }
    return { parse: parse / calls, hook: (hooked - bare) / calls, ...(await monitor.flush()) };
  },

  async stall({ request, message, calls }) {
    const monitor = createMonitor({ ...settings, fetch: answering(message) });
    const stalls = [];
    for (let call = 0; call < calls; call++) {
      const body = JSON.stringify(request);
      stalls.push(await longestTurnMs(() => callWith(monitor.fetch, [body]).then(monitor.flush)));
    }
    const body = JSON.stringify(request);
    return { stalls, parse: await longestTurnMs(() => JSON.parse(body)), ...(await monitor.flush()) };
  },

  async memory({ request, message, calls }) {
    const monitor = createMonitor({ ...settings, fetch: answering(message), flushTimeoutMs: 1 });
    await callWith(monitor.fetch, Array(calls).fill(JSON.stringify(request)));
    return { peakMiB: peakMiB(process.pid), ...(await monitor.flush()) };
  },
};

process.on("message", async ({ task, ...input }) => process.send((await TASKS[task](input)) ?? {}));
process.on("disconnect", () => process.exit());
process.send("ready");
