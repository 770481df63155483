import { describe, expect, test } from "vitest";
import { CAUSES } from "@/domain/causes/causes";
import { Chat, findingsOf, image, text, tool } from "../support";

/**
 * Messages: 0 question, 1 answer | 2 question with an image, 3 answer | 4 question, 5 tool call, 6 result, 7 answer |
 * 8 question with a reminder, 9 answer | 10 question, 11 answer. Each assistant message opens with thinking.
 */
function history(model: string) {
  return new Chat({ model })
    .say()
    .say([text("What is this?"), image("AAAA")])
    .useTool([text("Found it."), image("BBBB")])
    .say([text("Go on."), text("<reminder>Be brief.</reminder>")])
    .say();
}

type Edit = (messages: any[], request: any) => unknown;
const user = (...content: object[]) => ({ role: "user", content });

const EDITS: [name: string, edit: Edit, cause: string, path: string][] = [
  ["a date in system", (_, { system }) => (system[1].text = "Today is Tuesday."), "system_rerendered", "system.1"],
  ["a system block removed", (_, { system }) => system.pop(), "system_rerendered", "system.1"],
  ["a system block put first", (_, { system }) => system.unshift(text("New")), "system_rerendered", "system.0"],
  ["system and a tool", (_, r) => r.system.pop() && r.tools.pop(), "system_and_tools_changed", "system.1"],
  ["system and a message", (m, r) => r.system.pop() && m.splice(0, 2), "system_rerendered", "system.1"],
  ["a tool added", (_, { tools }) => tools.push(tool("email")), "tool_set_changed", "tools.email"],
  ["a tool removed", (_, { tools }) => tools.pop(), "tool_set_changed", "tools.refund"],
  ["a tool reworded", (_, { tools }) => (tools[1].description = "Pays."), "tool_schema_changed", "tools.refund"],
  [
    "a tool reworded and one added",
    (_, { tools }) => tools.splice(0, 1, tool("search", { description: "Finds." }), tool("email")),
    "tool_set_changed",
    "tools.email",
  ],
  ["a window", (m) => m.splice(0, 4), "rolling_truncation", "messages.0.content.0"],
  [
    "a window and a cleared result",
    (m) => [m.splice(0, 2), Object.assign(m[4].content[0], { content: "[cleared]" })],
    "rolling_truncation",
    "messages.0.content.0",
  ],
  ["the middle cut", (m) => m.splice(1, 4), "tail_kept", "messages.1.content.0"],
  ["a later turn cut", (m) => m.splice(4, 4), "tail_kept", "messages.4.content.0"],
  ["the middle cut between two user messages", (m) => m.splice(1, 3), "tail_kept", "messages.1.content.0"],
  ["a summary", (m) => m.splice(0, 8, user(text("So far: …"))), "compaction_summary", "messages.0.content.0"],
  [
    "a summary and its acknowledgement",
    (m) => m.splice(0, 8, user(text("So far: …")), { role: "assistant", content: "Noted." }),
    "compaction_summary",
    "messages.0.content.0",
  ],
  [
    "a summary after the first message",
    (m) => m.splice(1, 7, user(text("So far: …"))),
    "compaction_summary",
    "messages.1.content.0",
  ],
  ["an image removed", (m) => m[2].content.pop(), "media_stripped", "messages.2.content.1"],
  ["an image replaced by text", (m) => (m[2].content[1] = text("[image]")), "media_stripped", "messages.2.content.1"],
  ["an image gone from a result", (m) => m[6].content[0].content.pop(), "media_stripped", "messages.6.content.0"],
  [
    "a result shortened",
    (m) => (m[6].content[0].content[0].text = "…"),
    "tool_results_rewritten",
    "messages.6.content.0",
  ],
  ["a tool's input", (m) => (m[5].content[1].input = { query: "x" }), "tool_use_rewritten", "messages.5.content.1"],
  [
    "a tool call and its result pruned",
    (m) => m[5].content.pop() && m.splice(6, 1),
    "tool_use_rewritten",
    "messages.5.content.1",
  ],
  ["the first message", (m) => (m[0].content[0].text = "Hi"), "first_message_rewritten", "messages.0.content.0"],
  [
    "context put into the first message",
    (m) => m[0].content.unshift(text("It is 9:30.")),
    "first_message_rewritten",
    "messages.0.content.0",
  ],
  ["a reminder not kept", (m) => m[8].content.pop(), "history_block_stripped", "messages.8.content.1"],
  ["a block put in", (m) => m[4].content.push(text("P.S.")), "block_inserted", "messages.4.content.1"],
  [
    "a system-role message put in",
    (m) => m.splice(3, 0, { role: "system", content: "Mind." }),
    "block_inserted",
    "messages.3.content.0",
  ],
  ["a message put first", (m) => m.unshift(user(text("Context"))), "block_inserted", "messages.0.content.0"],
  ["an answer reworded", (m) => (m[3].content[1].text = "Other"), "text_rewritten", "messages.3.content.1"],
  [
    "a question reworded, and a result after it",
    (m) => [m[4].content.fill(text("Other")), Object.assign(m[6].content[0], { content: "[cleared]" })],
    "text_rewritten",
    "messages.4.content.0",
  ],
  ["thinking lost in the middle", (m) => m[3].content.shift(), "predecessor_missing", "messages.3.content.0"],
  [
    "thinking lost before a reworded question",
    (m) => [m[3].content.shift(), m[8].content.fill(text("Other"), 0, 1)],
    "predecessor_missing",
    "messages.3.content.0",
  ],
  [
    "thinking swapped between turns",
    (m) => ([m[1].content[0], m[3].content[0]] = [m[3].content[0], m[1].content[0]]),
    "predecessor_reordered",
    "messages.1.content.0",
  ],
  [
    "the newest two thinking blocks swapped",
    (m) => ([m[9].content[0], m[11].content[0]] = [m[11].content[0], m[9].content[0]]),
    "predecessor_reordered",
    "messages.9.content.0",
  ],
];

describe.each([
  ["with the beta", "claude-opus-5-6", "dropped"],
  ["on a model that does not check", "claude-opus-5", "accepted"],
])("an edit is named once, %s", (_, model, outcome) => {
  test.each(EDITS)("%s", async (_name, edit, cause, path) => {
    const chat = history(model);
    edit(chat.messages, chat.request);
    const stale = chat.say().sim.last.verdict.stale.length;
    expect(await findingsOf(chat.turns(2).events)).toMatchObject([{ call: 6, cause, path, stale, outcome }]);
  });
});

test("the edits cover every cause that outlines alone can show", () => {
  expect(new Set(EDITS.map(([, , cause]) => cause))).toEqual(
    new Set(CAUSES.slice(0, CAUSES.indexOf("compaction_block_changed"))),
  );
});

test("a window is recognised among repeated messages", async () => {
  const chat = new Chat();
  for (let turn = 0; turn < 5; turn++) chat.say("continue", ["thinking", text("OK")]);
  chat.messages.splice(0, 4);
  expect(await findingsOf(chat.say().events)).toMatchObject([{ cause: "rolling_truncation", stale: 3 }]);
});

test.each([
  ["after the first message", 1, 4, "messages.1.content.0"],
  ["in the middle", 3, 2, "messages.3.content.0"],
])("turns cut %s are placed by their thinking when all have the same words", async (_, start, count, path) => {
  const chat = new Chat().say(undefined, ["thinking", text("OK")]);
  for (let turn = 0; turn < 4; turn++) chat.say("continue", ["thinking", text("OK")]);
  chat.messages.splice(start, count);
  expect(await findingsOf(chat.say().events)).toMatchObject([{ cause: "tail_kept", path, stale: 3 }]);
});

test("a cut in the middle is no window, although the first turn has the same words", async () => {
  const chat = new Chat();
  for (let turn = 0; turn < 4; turn++) chat.say("continue", ["thinking", text("OK")]);
  chat.messages.splice(3, 2);
  expect(await findingsOf(chat.say().events)).toMatchObject([
    { cause: "tail_kept", path: "messages.3.content.0", stale: 2 },
  ]);
});

test("cut turns are recognised when every answer opens with the same words", async () => {
  const chat = new Chat().say(undefined, ["thinking", text("Let me check."), "tool_use"]);
  for (let turn = 0; turn < 3; turn++) {
    const result = { type: "tool_result", tool_use_id: chat.messages.at(-1).content[2].id, content: "ok" };
    chat.say([result], ["thinking", text("Let me check."), turn < 2 ? "tool_use" : "text"]);
  }
  chat.messages.splice(1, 2);
  expect(await findingsOf(chat.say().events)).toMatchObject([{ cause: "tail_kept", path: "messages.1.content.0" }]);
});

test("a renewed summary is a summary, although its acknowledgement stays", async () => {
  const messages = [user(text("Summary 1")), { role: "assistant", content: [text("Noted.")] }];
  const chat = new Chat({ messages }).turns(3);
  chat.messages.splice(0, 4, user(text("Summary 2")), messages[1]);
  expect(await findingsOf(chat.say().events)).toMatchObject([
    { cause: "compaction_summary", path: "messages.0.content.0" },
  ]);
});

test("a system-role message that is not kept is a stripped block", async () => {
  const chat = new Chat().say();
  chat.messages.push(user(text("Next")), { role: "system", content: "Be brief." });
  chat.answer().messages.splice(3, 1);
  expect(await findingsOf(chat.say().events)).toMatchObject([
    { cause: "history_block_stripped", path: "messages.3.content.0" },
  ]);
});

test("thinking that is put back spoils the blocks made meanwhile", async () => {
  const chat = new Chat().turns(2);
  const block = chat.messages[1].content.shift();
  chat.turns(2).messages[1].content.unshift(block);
  expect(await findingsOf(chat.say().events)).toMatchObject([
    { call: 2, cause: "thinking_stripped", stripped: 1 },
    { call: 4, cause: "block_inserted", path: "messages.1.content.0", stale: 2 },
  ]);
});

test("a prompt that changes on every turn breaks on every turn, one new block at a time", async () => {
  const chat = new Chat();
  for (let turn = 0; turn < 4; turn++) chat.say().request.system = `It is ${turn} o'clock.`;
  expect((await findingsOf(chat.events)).map(({ call, stale }) => [call, stale])).toEqual([
    [1, 1],
    [2, 1],
    [3, 1],
  ]);
});

test("a deferred tool counts once something has referred to it", async () => {
  const chat = new Chat({ tools: [tool("search"), tool("refund", { defer_loading: true })] }).say();
  chat.useTool([{ type: "tool_reference", tool_name: "refund" }]).request.tools[1].description = "Pays.";
  expect(await findingsOf(chat.say().events)).toMatchObject([
    { cause: "tool_schema_changed", path: "tools.refund", stale: 1 },
  ]);
});

test("without names, a tool is given by its index", async () => {
  const chat = new Chat();
  chat.privacy = { toolNames: false };
  chat.say().request.tools[1].description = "Pays.";
  expect(await findingsOf(chat.say().events)).toMatchObject([{ path: "tools.1" }]);
  expect(JSON.stringify(chat.events)).not.toContain("refund");
});

test.each([
  ["removed", { clear_at: "next_user_message" }, undefined],
  ["added", {}, "next_user_message"],
])("`clear_at` %s is a rewrite of its message", async (_, fields, clear_at) => {
  const chat = new Chat().say();
  chat.messages.push(user(text("Next")), { role: "system", content: "Be brief.", ...fields });
  chat.answer().messages[3].clear_at = clear_at;
  expect(await findingsOf(chat.say().events)).toMatchObject([
    { cause: "text_rewritten", path: "messages.3.content.0" },
  ]);
});
