import { describe, expect, test } from "vitest";
import { sideBySide } from "@/diagnosis/edits/side-by-side";
import { createMessageReader } from "@/diagnosis/history/message";
import { Chat, diagnoseEvents, findingsOf, isThinking, text } from "../support";

const ENABLED = { type: "enabled", budget_tokens: 1024, display: "summarized" };

/** Two answered turns, then at message 5 a turn whose tool call message 6 answers. That request is not yet sent. */
function inToolLoop(blocks: unknown[] = ["thinking", "text", "tool_use"], settings: object = {}) {
  const chat = new Chat({ model: "claude-opus-5", thinking: ENABLED }, settings).turns(2).say(undefined, blocks);
  const result = { type: "tool_result", tool_use_id: chat.messages[5].content.at(-1).id, content: "Found" };
  chat.messages.push({ role: "user", content: [result] });
  return chat;
}

/** Sends the request three times, as a client that retries does. */
function refusedThrice(chat: Chat) {
  for (let attempt = 0; attempt < 3; attempt++) expect(chat.send().error).toBeDefined();
  return chat.events;
}

/** The events as the SDK of 0.1.0 sent them. */
const withoutNotes = (events: any[]) =>
  events.map((event) => ({ ...event, outline: { ...event.outline, notes: undefined } }));

const FAULTS: [name: string, damage: (messages: any[]) => unknown, cause: string, path: string][] = [
  ["a cut signature", (m) => (m[3].content[0].signature = "cut"), "signature_changed", "messages.3.content.0"],
  ["a lost signature", (m) => delete m[5].content[0].signature, "signature_changed", "messages.5.content.0"],
  ["an empty signature", (m) => (m[1].content[0].signature = ""), "signature_changed", "messages.1.content.0"],
  ["thinking left out", (m) => m[5].content.shift(), "thinking_stripped", "messages.5.content.0"],
  ["thinking as text", (m) => (m[5].content[0] = text("I thought.")), "thinking_stripped", "messages.5.content.0"],
  ["thinking moved", (m) => m[5].content.splice(1, 0, m[5].content.shift()), "turn_rebuilt", "messages.5.content.0"],
  ["thinking repeated", (m) => m[5].content.unshift(m[5].content[0]), "turn_rebuilt", "messages.5.content.1"],
  ["thinking reworded", (m) => (m[5].content[0].thinking = "Other"), "turn_rebuilt", "messages.5.content.0"],
  ["thinking without its text", (m) => delete m[5].content[0].thinking, "turn_rebuilt", "messages.5.content.0"],
];

describe.each(FAULTS)("%s", (name, damage, cause, path) => {
  const events = () => {
    const chat = inToolLoop();
    damage(chat.messages);
    return refusedThrice(chat);
  };

  test("is named once, however often it is retried", async () => {
    expect(await findingsOf(events())).toMatchObject([{ call: 3, cause, path, outcome: "refused", stale: 0 }]);
  });

  test("is named from the outlines of 0.1.0 too, unless only the thinking's text differs", async () => {
    const onlyText = /reworded|without its text/.test(name);
    expect(await findingsOf(withoutNotes(events()))).toMatchObject([{ call: 3, cause: onlyText ? "unknown" : cause }]);
  });

  test("shows in the side-by-side view", () => {
    const [, , good, bad] = events();
    const rows = sideBySide(good.outline, bad.outline, createMessageReader());
    expect(rows.filter(({ change }) => change !== "same" && change !== "appended")).not.toEqual([]);
  });
});

test("a block that arrived unsigned is not the client's doing", async () => {
  const events = refusedThrice(inToolLoop([{ type: "thinking", signature: "" }, "tool_use"]));
  for (const sent of [events, withoutNotes(events)]) {
    expect(await findingsOf(sent)).toMatchObject([
      { call: 3, cause: "arrived_unsigned", path: "messages.5.content.0" },
    ]);
  }
});

test("bytes that came back unchanged are never called damaged", async () => {
  const chat = inToolLoop();
  chat.sim.configure({ backend: "other" });
  expect(await findingsOf(refusedThrice(chat))).toMatchObject([
    { call: 3, cause: "refused_unchanged", path: "messages.1.content.0" },
  ]);
});

test("a signature error after an edit names the edit", async () => {
  const chat = inToolLoop(undefined, { refusesEdits: true });
  chat.messages.splice(0, 4, { role: "user", content: "So far: …" });
  expect(await findingsOf(refusedThrice(chat))).toMatchObject([
    { call: 3, cause: "compaction_summary", outcome: "refused" },
  ]);
});

test("a refusal of a turn whose making was never seen is unknown, once", async () => {
  const chat = inToolLoop();
  chat.messages[5].content[0].signature = "cut";
  expect(await findingsOf(refusedThrice(chat).slice(3))).toMatchObject([
    { call: 0, cause: "unknown", outcome: "refused" },
  ]);
});

test("a second fault in one conversation is a second finding", async () => {
  const chat = inToolLoop();
  const { signature } = chat.messages[3].content[0];
  chat.messages[3].content[0].signature = "cut";
  refusedThrice(chat);
  chat.messages[3].content[0].signature = signature;
  chat.messages[5].content.shift();
  expect((await findingsOf(refusedThrice(chat))).map(({ cause }) => cause)).toEqual([
    "signature_changed",
    "thinking_stripped",
  ]);
});

describe("the hint that thinking is removed on the way", () => {
  const stripping = (request: any) => {
    for (const message of request.messages) message.content = message.content.filter((block) => !isThinking(block));
    return request;
  };
  const hints = async (settings: object, request: object = {}) => {
    const chat = new Chat(request, settings);
    for (let turn = 0; turn < 6; turn++) chat.say(undefined, ["thinking", "thinking", "thinking", "text"]);
    expect(await findingsOf(chat.events)).toEqual([]);
    return (await diagnoseEvents(chat.events)).removalHints.length;
  };

  test("is given behind a gateway that strips it", async () =>
    expect(await hints({ rewrite: stripping })).toBeGreaterThan(2));
  test("is not given when the input grows", async () => expect(await hints({})).toBe(0));
  test("is not given for a model that forgets earlier turns' thinking", async () =>
    expect(await hints({ rewrite: stripping }, { model: "claude-haiku-4-5" })).toBe(0));
});
