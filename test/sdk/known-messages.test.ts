import { expect, test } from "vitest";
import { outlineOf } from "@/sdk/outline";
import { cutOutMessages, KnownMessage, KnownMessages } from "@/sdk/outline/known-messages";
import { readExchange } from "@/sdk/read/exchange";
import { converse } from "../diagnosis/random-conversation";
import { seeded } from "../support/random";
import { MESSAGES_URL, params, startMonitor } from "./support";

const ANSWER = { type: "message", content: [{ type: "text", text: "Done" }] };

/** Sends the attempts through one monitor, and holds each event against that of the request parsed whole. */
async function expectSameAsWhole(attempts: { request: unknown; status?: number; response?: unknown }[]) {
  const exchanges = attempts.map((attempt) => ({ status: 200, response: ANSWER, ...attempt }));
  const answers = exchanges.map(({ status, response }) => Response.json(response, { status }));
  const { monitor, events } = await startMonitor({ fetch: async () => answers.shift() as Response });
  for (const { request } of exchanges) {
    await (await monitor.fetch(MESSAGES_URL, { method: "POST", body: JSON.stringify(request) })).text();
    await monitor.flush();
  }
  const reading = ({ outline, trigger, model, thinking }: any) => ({ outline, trigger, model, thinking });
  const whole = exchanges.map((exchange) => readExchange(exchange, { time: "", makeId: () => "" }));
  expect((await events()).map(reading)).toEqual(whole.map(reading));
}

const user = (content: unknown) => ({ role: "user", content });
const assistant = (...content: object[]) => ({ role: "assistant", content });
const toolUse = (input = {}) => ({ type: "tool_use", id: "toolu_1", name: "search", input });
const toolResult = (fields = {}) => ({ type: "tool_result", tool_use_id: "toolu_1", content: "Found", ...fields });
const TURN = [assistant({ type: "text", text: "Yes" }), user("And then?")];
const around = (...messages: object[]) => params({ messages: [user("Hello"), ...messages, ...TURN] });

test.each([1, 2, 3, 4, 5])("a conversation with edits and refusals reads as if parsed whole (seed %i)", (seed) =>
  expectSameAsWhole(converse(seeded(seed), 6).chat.sim.exchanges),
);

test.each<[string, object]>([
  ["a tool's input holds messages", around(assistant(toolUse({ messages: [...TURN, ...TURN] })), user("Go on"))],
  ["only a tool's input does", params({ messages: [assistant(toolUse({ messages: [...TURN, ...TURN] }))] })],
  ["a text quotes messages", around(...TURN, user(JSON.stringify([...TURN, ...TURN])))],
  ["a message begins with its content", around(...TURN, { content: "Hi", role: "user" }, ...TURN)],
  ["a tool failed", around(assistant(toolUse()), user([toolResult({ status: "failed" })]))],
  [
    "several messages follow the last answer",
    params({ messages: [user("Hello"), assistant(toolUse()), user([toolResult()]), user("Stop"), user("Now")] }),
  ],
])("a history reads the same each time when %s", (_, request) => expectSameAsWhole([{ request }, { request }]));

test("a known tool call is read again once its tool is deferred", () => {
  const request = around(assistant(toolUse()), user([toolResult()]));
  return expectSameAsWhole([
    { request },
    { request: { ...request, tools: [{ name: "search", defer_loading: true }] } },
  ]);
});

test("an edit of one character is seen anywhere in a long history, and so is a window that has moved", () => {
  const turns = Array.from({ length: 80 }, (_, turn) => `${"Grüße ".repeat(600)}${"👋".repeat(turn)}`);
  const request = (texts: string[]) => ({ request: around(...texts.map(user)) });
  const edited = [0, 17, 40, 79].map((at) => turns.with(at, turns[at]?.replace("ü", "\u01fc") as string));
  return expectSameAsWhole([turns, turns, ...edited, turns.slice(3), turns].map(request));
});

/** Gives how many of the request's messages were known already. */
function send(known: KnownMessages, request: object, secret?: string): number {
  const cut = cutOutMessages(JSON.stringify(request));
  const recalled = cut && known.recall(cut, secret);
  const outline = recalled && outlineOf(recalled.request, ANSWER.content, { secret });
  if (!recalled || !outline) throw new Error("The request was not read");
  recalled.remember(outline);
  return (recalled.request.messages as unknown[]).filter((message) => message instanceof KnownMessage).length;
}

test("messages are known the second time, but not under another secret", () => {
  const [known, request] = [new KnownMessages(), around(assistant(toolUse()), user([toolResult()]))];
  expect([send(known, request), send(known, request), send(known, request, "a-secret")]).toEqual([0, 2, 0]);
});

test("an idle conversation is forgotten, and one that goes on is not", () => {
  const known = new KnownMessages();
  const [idle, busy] = [around(user("Idle")), around(user("Busy"))];
  for (const request of [idle, busy]) send(known, request);
  for (let round = 0; round < 32; round++) {
    send(known, around(...Array.from({ length: 4_000 }, (_, index) => user(`${round} ${index}`))));
    expect(send(known, busy)).toBe(1);
  }
  expect(send(known, idle)).toBe(0);
});
