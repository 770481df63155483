/** Rescue against the simulator. test/conformance/rescue has its rules, and clients.test.ts each client. */

import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { createMonitor } from "@/sdk/index";
import { digestOf, Marks } from "@/sdk/rescue/marks";
import { blocksOf, isThinking, Simulator } from "@/simulator";
import { MESSAGES_URL, params, startClient } from "../support";

const MODEL = "claude-fable-5-2";
const user = (content: string) => ({ role: "user", content });

function frozen<Value>(value: Value): Value {
  if (typeof value === "object" && value !== null) Object.values(Object.freeze(value)).forEach(frozen);
  return value;
}

/** The request of a conversation's second turn, whose `system` is not the one that its thinking was made under. */
function staleRequest(sim: Simulator, fields: object = {}) {
  const first = params({ model: MODEL, system: "Monday", ...fields });
  const content = sim.send(first).message?.content;
  return { ...first, system: "Tuesday", messages: [...first.messages, { role: "assistant", content }, user("Go on")] };
}

test("BINDWATCH_RESCUE turns it on, without a server too, and the option comes first", async () => {
  vi.stubEnv("BINDWATCH_RESCUE", "1");
  const sim = new Simulator();
  const init = { method: "POST", body: JSON.stringify(staleRequest(sim)) };
  const statusWith = async (options: object) =>
    (await createMonitor({ url: "", log() {}, fetch: sim.fetch, ...options }).fetch(MESSAGES_URL, init)).status;
  expect([await statusWith({}), await statusWith({ rescue: false })]).toEqual([200, 400]);
  vi.unstubAllEnvs();
});

test("it logs once, changes none of the caller's objects, and stamps the retry after the refusal", async () => {
  const { client, sim, logged, events } = await startClient("middleware", { rescue: true, now: () => 1e12 });
  await client.messages.create(frozen(staleRequest(sim)));
  await client.messages.create(frozen(staleRequest(sim)));
  expect(logged).toEqual([expect.stringContaining("sent on mended (drop_block)")]);
  const stamps = (await events()).map(({ status, time }) => `${status} at ${Date.parse(time) - 1e12}`);
  expect(new Set(stamps)).toEqual(new Set(["400 at 0", "200 at 1"]));
});

test("a call that is cancelled during its refusal is not sent again", async () => {
  const sim = new Simulator();
  const cancel = new AbortController();
  const fetch = async (url, init) => {
    const response = await sim.fetch(url, init);
    cancel.abort();
    return response;
  };
  const { monitor, events } = await startClient("fetch", { rescue: true, fetch });
  await monitor.fetch(MESSAGES_URL, { method: "POST", body: JSON.stringify(staleRequest(sim)), signal: cancel.signal });
  expect(sim.exchanges.map(({ status }) => status)).toEqual([200, 400]);
  expect(await events()).toMatchObject([{ status: 400, not_rescued: "cancelled" }]);
});

test("all but the thinking is sent as it was written, and an escaped signature is known again", async () => {
  const bodies: unknown[] = [];
  const refusal = { message: "messages.1.content.0: Invalid `signature` in `thinking` block" };
  const fetch = async (_, init) => Response.json(refusal, { status: bodies.push(init.body) === 1 ? 400 : 200 });
  const monitor = createMonitor({ url: "", log() {}, rescue: true, fetch });
  const call = '{"type":"tool_use","id":"t","name":"get","input":{"id":12345678901234567890,"at":1.50}}';
  const body = (blocks: string) =>
    `{"seed": 1.0,"messages":[{"role":"user","content":"\\u00e9"},{"role":"assistant","content":[${blocks}]}]}`;
  const init = { method: "POST", body: body(`{"type":"thinking","thinking":"","signature":"a\\/b\\u003d"},${call}`) };
  await monitor.fetch(MESSAGES_URL, init);
  await monitor.fetch(MESSAGES_URL, init);
  expect(bodies).toEqual([init.body, body(call), body(call)]);
});

describe("a long conversation is known again", () => {
  const answer = (turn: number, thinks = true) => ({
    role: "assistant",
    content: [
      ...(thinks ? [{ type: "thinking", thinking: "", signature: `signature-${turn}` }] : []),
      { type: "text", text: "Done" },
    ],
  });
  const answers = (...turns: number[]) => turns.map((turn) => answer(turn));
  const plain = answer(0, false);
  const sparse = (length: number) => Array.from({ length }, (_, turn) => answer(turn, turn === 20));
  const roleLast = ({ role, content }: { role: string; content: unknown }) => ({ content, role });

  // It was refused with turns 3 to 7, and its retry made turn 8. Other processes made the later ones.
  test.each([
    ["when its window has moved on elsewhere", answers(5, 6, 7, 8, 9, 10), true],
    ["when only its last answer here is left", answers(8, 9, 10, 11), true],
    ["when older turns come back", answers(1, 2, 7, 8), true],
    ["in a fork that went on elsewhere", answers(3, 4, 20, 21), true],
    ["between answers without thinking", [plain, plain, ...answers(7, 9), plain, plain], true],
    ["behind answers without thinking", [...answers(1, 8), plain, plain], true],
    ["where some answers have their role last", [plain, roleLast(answer(8)), ...answers(9, 10)], true],
    ["where it thought only once, far from either end", sparse(41), true, sparse(40)],
    ["but no other is", answers(20, 21, 22, 23), false],
  ])("%s", async (_, later, isMended, refused = answers(3, 4, 5, 6, 7)) => {
    const bodies: string[] = [];
    const refusal = { message: "messages.1.content.0: The block is bound to a different conversation." };
    const fetch = async (_, init) =>
      bodies.push(init.body) === 1
        ? Response.json(refusal, { status: 400 })
        : Response.json({ type: "message", ...answer(8), input_transformations: [] });
    const monitor = createMonitor({ url: "", log() {}, rescue: true, fetch });
    for (const turns of [refused, later]) {
      const messages = [user("Summary"), ...turns.flatMap((turn) => [turn, user("Go on")])];
      await monitor.fetch(MESSAGES_URL, { method: "POST", body: JSON.stringify(params({ model: MODEL, messages })) });
      await monitor.flush();
    }
    expect(bodies.map((body) => body.includes("drop_block"))).toEqual([false, true, isMended]);
  });
});

test("its memory forgets what has gone unused longest", () => {
  const marks = new Marks(100);
  marks.add(digestOf("in use"), 1);
  marks.add(digestOf("ended"), 1);
  for (let other = 0; other < 1_000; other++) {
    marks.add(digestOf(`other ${other}`), 1);
    expect(marks.has(digestOf("in use"), 1)).toBe(true);
  }
  expect(marks.has(digestOf("ended"), 1)).toBe(false);
});

const FAULTS: Record<string, (request: any) => void> = {
  system: (request) => Object.assign(request, { system: `${request.system}!` }),
  firstMessage: ({ messages }) => messages.splice(0, 1, user(`${messages[0].content}!`)),
  signature: ({ messages }) => {
    const block = messages.flatMap(({ content }) => blocksOf(content)).findLast(isThinking);
    if (block) block.signature += "!";
  },
};

test("whatever the faults, each costs at most one refusal, and the newest thinking reaches the model", async () => {
  const step = fc.record({
    fault: fc.option(fc.constantFrom(...Object.keys(FAULTS)), { freq: 2 }),
    calls: fc.boolean(),
  });
  const route = fc.constantFrom("accepted" as const, "stripped" as const);
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 4, maxLength: 10 }), route, async (steps, beta) => {
      const sim = new Simulator({ beta });
      const monitor = createMonitor({ url: "", log() {}, rescue: true, fetch: sim.fetch });
      const request = params({
        model: MODEL,
        system: "Help",
        tools: [{ name: "get", input_schema: { type: "object" } }],
      });
      for (const { fault, calls } of steps) {
        if (fault) FAULTS[fault]?.(request);
        sim.script({ blocks: ["thinking", calls ? "tool_use" : "text"] });
        const before = sim.exchanges.length;
        const response = await monitor.fetch(MESSAGES_URL, { method: "POST", body: JSON.stringify(request) });
        const { content } = await response.json();
        await monitor.flush();
        expect(response.status).toBe(200);
        expect(sim.exchanges.length - before).toBeLessThanOrEqual(fault ? 2 : 1);
        if (!fault && request.messages.length > 1) {
          expect(sim.last.request.messages.at(-2)).toEqual(request.messages.at(-2));
          const newest = `messages.${request.messages.length - 2}.content.0`;
          expect(sim.last.verdict.entries.map(({ path }) => path)).not.toContain(newest);
        }
        const result = { role: "user", content: [{ type: "tool_result", tool_use_id: content[1].id, content: "Got" }] };
        request.messages.push({ role: "assistant", content }, calls ? result : user("Go on"));
      }
    }),
    { seed: 24, numRuns: 30 },
  );
});
