import { expect, test } from "vitest";
import { Chat, findingsOf, text, tool } from "../support";

const reversed = (value: any): any => {
  if (Array.isArray(value)) return value.map(reversed);
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(
    Object.entries(value)
      .reverse()
      .map(([key, field]) => [key, reversed(field)]),
  );
};
const cached = { cache_control: { type: "ephemeral" } };

/** Messages: 0 question, 1 tool call, 2 result, 3 answer, 4 question, 5 answer. */
const HARMLESS: Record<string, (messages: any[], request: any) => unknown> = {
  "other parameters": (_, r) => Object.assign(r, { max_tokens: 9000, tool_choice: { type: "none" } }),
  "a switch of model": (_, r) => (r.model = "claude-haiku-5-5"),
  cache_control: (m, r) =>
    [r.system[0], r.tools[0], m[2].content[0], m[3].content[1]].map((at) => Object.assign(at, cached)),
  "key order": (_, r) => Object.assign(r, reversed(r)),
  "a string for one text block": (m) => (m[0].content = m[0].content[0].text),
  "one text block for a result's string": (m) => (m[2].content[0].content = [text(m[2].content[0].content)]),
  "white space at the ends": (m, r) => [r.system[1], m[3].content[1]].map((at) => (at.text = `\n ${at.text} `)),
  "blank text blocks": (m, r) => r.system.unshift(text(" ")) && m[3].content.splice(1, 0, text("\n")),
  "the order of tools": (_, r) => r.tools.reverse(),
  "a deferred tool that nothing refers to": (_, r) => r.tools.push(tool("email", { defer_loading: true })),
  "a thinking block's visible text": (m) => (m[1].content[0].thinking = "other words"),
  "null and default fields": (m) => {
    m[0].content[0].citations = null;
    m[2].content[0].is_error = false;
    delete m[1].content[1].caller;
  },
  "an appended system-role message": (m) =>
    m.push(
      { role: "user", content: "More" },
      { role: "system", content: "Be brief.", clear_at: "next_user_message" },
      { role: "assistant", content: "Yes" },
    ),
  "a fork from an earlier turn": (m) => m.splice(4),
};

test.each(Object.entries(HARMLESS))("%s is no break", async (_, change) => {
  const chat = new Chat().useTool().say();
  change(chat.messages, chat.request);
  chat.turns(2);
  expect(chat.sim.exchanges.map(({ status, verdict }) => [status, verdict.stale])).toEqual(Array(5).fill([200, []]));
  expect(await findingsOf(chat.events)).toEqual([]);
});

test("Claude Code's attribution block may change", async () => {
  const chat = new Chat({ model: "claude-opus-5" });
  for (const hash of ["a1", "b2", "c3"]) {
    chat.request.system = [text(`x-anthropic-billing-header: cch=${hash};`), text("You write code.")];
    chat.say();
  }
  expect(await findingsOf(chat.events)).toEqual([]);
});

test("an edit after the last thinking block spoils nothing", async () => {
  const chat = new Chat().say().say(undefined, ["text"]);
  chat.messages[2].content[0].text = "Other";
  expect(await findingsOf(chat.turns(2).events)).toEqual([]);
});

test.each([
  ["oldest", [1], 1],
  ["newest", [5], 1],
  ["whole", [1, 3, 5], 3],
])("leaving out the %s thinking is a loss, counted once, and no break", async (_, indexes, stripped) => {
  const chat = new Chat().useTool().say();
  chat.stripThinking(indexes.map((index) => chat.messages[index])).turns(2);
  expect(await findingsOf(chat.events)).toEqual([
    {
      call: 3,
      cause: "thinking_stripped",
      path: `messages.${indexes[0]}.content.0`,
      stale: 0,
      stripped,
      outcome: "accepted",
    },
  ]);
});

test("stripping on every turn never turns green", async () => {
  const chat = new Chat();
  for (let turn = 0; turn < 4; turn++) chat.say().stripThinking().request.system = `It is ${turn} o'clock.`;
  expect(chat.events.flatMap((event) => event.input_transformations)).toEqual([]);
  expect((await findingsOf(chat.events)).map(({ cause, stripped }) => [cause, stripped])).toEqual(
    Array(3).fill(["thinking_stripped", 1]),
  );
});

test("a turn that never had thinking is not stripped, though another call gave the same words with some", async () => {
  const chat = new Chat();
  chat.say("Hi", ["thinking", text("Hello!")]).messages.length = 0;
  chat.say("Hi", [text("Hello!")]).say();
  expect(await findingsOf(chat.events)).toEqual([]);
});

test("leaving out blocks that the API dropped is neither a gap nor a loss", async () => {
  const chat = new Chat().turns(2);
  chat.messages[2].content[0].text = "Other";
  chat.say().stripThinking([chat.messages[3]]).turns(2);
  expect(await findingsOf(chat.events)).toMatchObject([{ call: 2, cause: "text_rewritten", stale: 1, stripped: 0 }]);
});

test("what a model thought and called before a fallback may be left out", async () => {
  const chat = new Chat().say();
  chat.messages.push({ role: "user", content: "Next" });
  chat.answer({
    blocks: ["thinking", "text"],
    fallback: { to: "claude-opus-5-5", before: ["thinking", "text", "tool_use"] },
  });
  const turn = chat.messages[3];
  expect(turn.content.map(({ type }: any) => type)).toContain("fallback");
  turn.content = turn.content.filter(({ type }: any, index: number) => index > 2 || type === "text");
  expect(await findingsOf(chat.turns(2).events)).toEqual([]);
});

test("a new URL is a break only when the API says so", async () => {
  const run = (settings: object) => {
    const picture = { type: "image", source: { type: "url", url: "https://example.test/a?token=1" } };
    const chat = new Chat({}, settings).say([text("Look"), picture]);
    picture.source.url = "https://example.test/a?token=2";
    return findingsOf(chat.turns(2).events);
  };
  expect(await run({ media: () => "the same bytes" })).toEqual([]);
  expect(await run({})).toMatchObject([{ call: 1, cause: "media_stripped", path: "messages.0.content.1", stale: 1 }]);
});

test("a prompt for each model is a break only when the API says so", async () => {
  const run = (first: string, second: string) => {
    const chat = new Chat();
    for (const model of [first, second, first])
      Object.assign(chat.request, { model, system: `You are ${model}.` }) && chat.say();
    return findingsOf(chat.events);
  };
  expect(await run("claude-opus-5", "claude-opus-5-6")).toEqual([]);
  expect(await run("claude-opus-5-5", "claude-opus-5-6")).toMatchObject([
    { call: 1, cause: "system_rerendered", stale: 1 },
  ]);
});

const TOOLSET = { type: "mcp_toolset", mcp_server_name: "calendar" };

test.each<[string, string, (messages: any[], tools: any[]) => unknown]>([
  ["a pinned MCP list", "tool_schema_changed", (_, tools) => (tools[1] = { ...TOOLSET, tools: [{ name: "book" }] })],
  [
    "a new deferred toolset",
    "tool_set_changed",
    (_, tools) => tools.push({ ...TOOLSET, mcp_server_name: "mail", default_config: { defer_loading: true } }),
  ],
  [
    "a failure spelled another way",
    "tool_results_rewritten",
    (messages) => Object.assign(messages[2].content[0], { is_error: undefined, status: "failed" }),
  ],
])("%s is a break only when the API says so", async (_, cause, change) => {
  const run = (mindsDoubtful: boolean) => {
    const chat = new Chat({ tools: [tool("search"), TOOLSET] }, { mindsDoubtful }).say(undefined, [
      "thinking",
      "tool_use",
    ]);
    chat.say([{ type: "tool_result", tool_use_id: chat.messages[1].content[1].id, content: "No", is_error: true }]);
    change(chat.messages, chat.request.tools);
    return findingsOf(chat.turns(2).events);
  };
  expect(await run(false)).toEqual([]);
  expect(await run(true)).toMatchObject([{ call: 2, cause }]);
});

test("a sub-agent with its own prompt, interleaved, is no edit", async () => {
  const chat = new Chat().say();
  const parent = chat.request;
  const child = { ...parent, system: "You search.", tools: [], messages: [] };
  for (const request of [child, parent, child, parent]) Object.assign(chat, { request }).say();
  expect(await findingsOf(chat.events)).toEqual([]);
});
