/** Calls through the built hook, with and without rescue. It reads its task as JSON, and prints what it measured. */
import { json } from "node:stream/consumers";
import { setImmediate } from "node:timers/promises";
import { createMonitor } from "../../../sdk/dist/index.js";

const CALLS_A_TURN = 20;

const { url, healthy, stale, answer, refusal, calls, rounds } = await json(process.stdin);
const answerText = JSON.stringify(answer);
let [refusals, serial, isStale] = [0, 0, false];

async function api(_, { body }) {
  if (!isStale || body.lastIndexOf("drop_block") >= 0) {
    return new Response(answerText, { headers: { "content-type": "application/json" } });
  }
  refusals++;
  return Response.json(refusal, { status: 400 });
}

const [off, on] = [false, true].map((rescue) => createMonitor({ url, key: "made-up", log() {}, fetch: api, rescue }));
const bare = { fetch: api, flush() {} };

async function cpuMs(monitor, request) {
  isStale = request === stale && monitor === on;
  const bodies = Array.from({ length: CALLS_A_TURN }, () => {
    const messages = [...request.messages, { role: "user", content: `Turn ${serial++}` }];
    return Buffer.from(JSON.stringify({ ...request, messages })).toString();
  });
  const start = process.cpuUsage();
  for (const body of bodies) {
    await (await monitor.fetch(`${url}/v1/messages`, { method: "POST", body })).json();
    await setImmediate();
  }
  await monitor.flush();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
}

/** The kinds of call take turns, so that each meets the same noise. */
async function measureRound() {
  const spent = { off: 0, healthy: 0, mended: (await cpuMs(on, stale)) / CALLS_A_TURN };
  for (let done = 0; done < calls; done += CALLS_A_TURN) {
    const without = await cpuMs(bare, healthy);
    const pair = Object.entries({ off, healthy: on });
    for (const [name, monitor] of done % (2 * CALLS_A_TURN) ? pair : pair.reverse()) {
      spent[name] += ((await cpuMs(monitor, healthy)) - without) / calls;
    }
  }
  return spent;
}

const measured = [];
for (let round = 0; round <= rounds; round++) measured.push(await measureRound());
console.log(JSON.stringify({ rounds: measured.slice(1), refusals }));
