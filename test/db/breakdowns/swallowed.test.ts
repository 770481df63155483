import { describe, expect, it } from "vitest";
import { getTimeline } from "@/api/conversations/timeline";
import { readSwallowedText } from "@/db/calls/read-swallowed";
import { diagnoseQueued } from "@/diagnosis/worker";
import { HOUR_MS } from "@/domain/time";
import { diagnosedTraffic } from "../../support/diagnosed-traffic";
import { event, storeEvents } from "../../support/events";

const { db, traffic } = await diagnosedTraffic();
const THINKING = { type: "thinking", chars: 0 };
const tool = (name: string) => ({ type: "tool_use", name });
const hidden = (name = "search") => ({ content: [THINKING, THINKING, tool(name)] });
const TEXT = { content: [{ type: "text", chars: 9 }] };
const SWALLOWED = { blocks: ["thinking", "update", tool("search")] };
const START = Date.now() - HOUR_MS;

async function store(shared: object, calls: object[]) {
  const events = calls.map((call, index) => event({ time: START + index * 1000, ...shared, ...call }));
  await storeEvents(db, events);
  await diagnoseQueued(db);
  return events;
}

describe("a person's message", () => {
  type Traffic = ReturnType<typeof traffic>;
  async function callsOf(t: Traffic, chat: ReturnType<Traffic["chat"]>) {
    await t.settle();
    return (await getTimeline(db, { call: chat.answers[0].id }))?.calls ?? [];
  }
  const fates = (calls: Awaited<ReturnType<typeof callsOf>>) =>
    calls.map(({ message_fate: fate }) => fate && [fate.state, calls.findIndex(({ id }) => id === fate.call.id) + 1]);

  it("is followed to the text that answers it, and to the call that trims it", async () => {
    const t = traffic();
    const chat = await t.chat({ conversation: "c" }).say(SWALLOWED);
    const result = { type: "tool_result", tool_use_id: chat.answers[0].content.at(-1).id, content: "Found" };
    const interjection = { role: "user", content: [result, { type: "text", text: "Wait, why?" }] };
    chat.request.messages.push(interjection);
    Object.assign(chat.labels, { trigger: "interjection" });
    await chat.send(SWALLOWED);
    Object.assign(chat.labels, { trigger: undefined });
    await chat.say();
    await t
      .chat({ conversation: "c" }, { model: "claude-haiku-5-5", system: "Write a title.", tools: undefined })
      .say({ blocks: ["text"] });
    interjection.content.pop();
    await chat.turns(2);

    const calls = await callsOf(t, chat);
    expect(calls.map(({ trigger }) => trigger)).toEqual(["user", "interjection", "tool", "user", "user", "user"]);
    expect(calls[1]?.reply).toMatchObject({ state: "text", call: { number: 3 } });
    expect(fates(calls)).toEqual([["kept", 6], ["trimmed", 5], undefined, undefined, ["kept", 6], undefined]);
    expect(calls.filter(({ helper }) => helper)).toEqual([calls[3]]);
  });

  it("is trimmed by a moving window, also when the thinking goes with it", async () => {
    const t = traffic();
    const chat = t.chat();
    for (const word of ["One. ", "Two. ", "Three. "])
      await chat.say({ blocks: ["thinking", { type: "text", text: word.repeat(40) }] });
    chat.stripThinking().request.messages.splice(0, 2);
    await chat.say({ blocks: [tool("search")] });
    expect(fates(await callsOf(t, chat))).toEqual([["trimmed", 4], ["kept", 4], ["kept", 4], undefined]);
  });

  it("is not trimmed by a fork from an earlier turn, nor by the removal of a reminder beside it", async () => {
    const t = traffic();
    const chat = t.chat();
    const first = { role: "user", content: ["Hello", "Be brief"].map((text) => ({ type: "text", text })) };
    chat.request.messages.push(first);
    await (await chat.send()).turns(2);
    chat.request.messages.length = 2;
    await chat.say();
    first.content.pop();
    await chat.say();
    expect(fates(await callsOf(t, chat))).toEqual([
      ["partly_trimmed", 5],
      ["kept", 3],
      undefined,
      ["kept", 5],
      undefined,
    ]);
  });

  it("is not called kept on the strength of a later copy", async () => {
    const t = traffic();
    const chat = t.chat();
    for (let turn = 0; turn < 2; turn++) {
      chat.request.messages.push({ role: "user", content: [{ type: "text", text: "Go on" }] });
      await chat.send();
    }
    chat.request.messages.splice(0, 2);
    await chat.say();
    expect(fates(await callsOf(t, chat))).toEqual([undefined, undefined, undefined]);
  });
});

it("a long conversation opens where it went silent, and a run is whole on both of its pages", async () => {
  const calls = Array.from({ length: 220 }, (_, index) => (index >= 190 && index < 206 ? hidden() : TEXT));
  const [first] = await store({ environment: "long", conversation: "long" }, [...calls, { content: [] }]);
  const run = { first: { number: 191 }, last: { number: 206 }, calls: 16, hidden_updates: 16, duration_ms: 15_000 };
  const silence = { longest_run: run, swallowed_replies: null, empty_responses: { count: 1, latest: { number: 221 } } };
  const call = first.id;
  expect(await getTimeline(db, { call })).toMatchObject({ offset: 0, silent_runs: [], silence });
  expect(await getTimeline(db, { call, open: "notable" })).toMatchObject({ offset: 100, silent_runs: [run] });
  expect(await getTimeline(db, { call, open: "notable", page: 3 })).toMatchObject({ offset: 200, silent_runs: [run] });
});

it("swallowed text is broken down by display setting and tool, with the longest runs", async () => {
  const environment = "breakdown";
  await store({ environment, conversation: "quiet", trigger: "tool" }, [
    hidden(),
    { ...hidden(), trigger: "interjection" },
    { content: [THINKING, tool("search"), tool("search")] },
    { ...TEXT, model: "claude-opus-5" },
    hidden("AskUserQuestion"),
    { content: [tool("read")] },
    { status: 529 },
  ]);
  const summarised = { content: [{ type: "thinking", chars: 30 }, tool("search")] };
  await store({ environment, conversation: "told", thinking: { display: "updates" } }, [summarised, summarised]);
  await store({ environment, thinking: { type: "between_tools" } }, [summarised]);
  await store({ environment: "elsewhere", conversation: "quiet" }, [hidden(), hidden()]);

  const scope = { from: START, to: Date.now(), filters: { environment: [environment], model: ["claude-fable-5-1"] } };
  const { displays, tools, runs } = await readSwallowedText(db, scope);
  expect(displays.rows).toMatchObject([
    { display: null, calls: 5, swallowed_hidden_responses: 3, undetermined_responses: 1, swallowed_replies: 1 },
    { display: "updates", swallowed_responses: 2, swallowed_hidden_responses: 0, trigger_known_calls: 0 },
    { display: "between_tools", tool_call_responses: 1, swallowed_responses: 1 },
  ]);
  expect(tools).toEqual({
    rows: [
      { tool: "AskUserQuestion", asks_user: true, responses: 1, swallowed: 1, hidden: 1 },
      { tool: "search", asks_user: false, responses: 6, swallowed: 5, hidden: 2 },
    ],
  });
  // The other model's text ends the first run, although the filter leaves that call out.
  expect(runs.rows).toMatchObject([
    { conversation: "quiet", calls: 3, hidden_updates: 2 },
    { conversation: "quiet", calls: 2, hidden_updates: 1 },
  ]);
  expect((await readSwallowedText(db, { ...scope, from: START + 3000 })).runs.rows).toMatchObject([{ calls: 2 }]);
  expect((await readSwallowedText(db, { ...scope, to: START })).runs.rows).toEqual([]);
});
