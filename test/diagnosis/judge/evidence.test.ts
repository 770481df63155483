import { describe, expect, test } from "vitest";
import { Chat, compacted, DROP, diagnoseEvents, findingsOf, thread } from "../support";

const ADAPTIVE = { type: "adaptive" };

function broken(request: object, betas?: string[]) {
  const chat = new Chat(request);
  chat.betas = betas ?? chat.betas;
  chat.turns(2).request.system = "Changed";
  return chat.say();
}

describe("the API's outcome stands beside the break", () => {
  test.each([
    ["rejected", { thinking: ADAPTIVE }, undefined],
    ["dropped", {}, undefined],
    ["allowed", { thinking: ADAPTIVE, model: "claude-opus-5-5" }, undefined],
    ["not_reported", { thinking: ADAPTIVE, model: "claude-opus-5-5" }, []],
    ["accepted", { thinking: ADAPTIVE, model: "claude-opus-5" }, undefined],
  ])("%s", async (outcome, request, betas) => {
    expect(await findingsOf(broken(request, betas).events)).toMatchObject([
      { cause: "system_rerendered", stale: 2, outcome },
    ]);
  });

  test("a downgrade that hides the edit is not called accepted", async () => {
    const chat = new Chat().say();
    chat.request.model = "claude-haiku-5-5";
    chat.messages[0].content[0].text = "Other";
    expect(await findingsOf(chat.say().events)).toMatchObject([
      { cause: "first_message_rewritten", outcome: "not_reported" },
    ]);
  });
});

test("a 400 and its retries are one break", async () => {
  const chat = broken({ thinking: ADAPTIVE });
  chat.send();
  chat.request.thinking = DROP;
  expect(await findingsOf(chat.answer().say().events)).toMatchObject([{ call: 2, stale: 2, outcome: "rejected" }]);
});

test("an attempt that failed is never the break", async () => {
  const chat = new Chat().say();
  chat.request.system = "Changed";
  chat.messages.push({ role: "user", content: "Next" });
  chat.send({ status: 529 });
  expect(await findingsOf(chat.answer().events)).toMatchObject([{ call: 2 }]);
});

describe("missing evidence", () => {
  test("a mismatch whose origin was never seen is unknown, once", async () => {
    const events = broken({}).turns(2).events.slice(2);
    expect(await findingsOf(events)).toMatchObject([{ call: 0, cause: "unknown", path: null, stale: 2 }]);
    expect(await diagnoseEvents(events)).toMatchObject({ replayedBlocks: 4, unknownOriginBlocks: 2 });
  });

  test("without the API's word, it is nothing", async () => {
    expect(await findingsOf(broken({ model: "claude-opus-5" }).events.slice(2))).toEqual([]);
  });

  test("a 400 that names no block takes the blocks that its retry names", async () => {
    const chat = broken({ thinking: ADAPTIVE });
    chat.send();
    chat.request.thinking = DROP;
    expect(await findingsOf(chat.answer().events.slice(2))).toMatchObject([{ call: 0, cause: "unknown", stale: 2 }]);
  });

  test("an older block of known origin still names the edit", async () => {
    const { events } = broken({});
    expect(await findingsOf([events[0], events[2]])).toMatchObject([{ cause: "system_rerendered", stale: 2 }]);
  });

  test("outlines under different secrets are never compared", async () => {
    const chat = new Chat();
    for (const digestSecret of ["one", "two", undefined]) Object.assign(chat, { privacy: { digestSecret } }).say();
    expect(await diagnoseEvents(chat.events)).toMatchObject({
      findings: [],
      replayedBlocks: 3,
      unknownOriginBlocks: 3,
    });
  });
});

test.each([
  ["drops", DROP],
  ["rejects", ADAPTIVE],
])("a gateway's rewrite lies outside the client when the API %s", async (_, thinking) => {
  const chat = new Chat({ thinking }).turns(2);
  chat.sim.configure({ rewrite: (request) => ({ ...request, system: "The gateway's own" }) });
  chat.say().send();
  expect(await findingsOf(chat.events)).toMatchObject([{ call: 2, cause: "outside_client", path: null }]);
});

describe("threads", () => {
  test("a continuation is no truncation, and a thread may be resent whole", async () => {
    expect(await diagnoseEvents(thread(3).say().events)).toMatchObject({ findings: [], unknownOriginBlocks: 0 });
  });

  test("a block made in a thread is held against all that the thread had", async () => {
    const chat = thread(3);
    chat.messages[2].content[0].text = "Other";
    expect(await findingsOf(chat.say().events)).toMatchObject([
      { cause: "text_rewritten", path: "messages.2.content.0", stale: 2 },
    ]);
  });

  test("a thread whose start was never seen accuses nobody", async () => {
    expect(await findingsOf(thread(3).say().events.slice(1))).toEqual([]);
  });

  test("stale blocks that a thread began with are one break, however often the API repeats them", async () => {
    const chat = new Chat().turns(2);
    chat.request.system = "Changed";
    const { events } = thread(4, chat);
    expect(await findingsOf(events)).toMatchObject([{ call: 2, cause: "system_rerendered", stale: 2 }]);
    expect(await findingsOf(events.slice(3))).toMatchObject([{ call: 0, cause: "unknown" }]);
  });
});

describe("compaction", () => {
  test("turns kept behind an on-demand block stay valid", async () => {
    expect(await diagnoseEvents(compacted(4, 4).turns(2).events)).toMatchObject({
      findings: [],
      unknownOriginBlocks: 0,
    });
  });

  test("unless it replaces other messages than it summarises", async () => {
    expect(await findingsOf(compacted(4, 6).turns(2).events)).toMatchObject([
      { call: 5, cause: "compaction_summary", path: "messages.0.content.0", stale: 1 },
    ]);
  });

  test.each<[string, object]>([
    ["another system", { system: "Summarise." }],
    ["other tools", { tools: [] }],
    ["a model that does not preserve thinking", { model: "claude-opus-5" }],
  ])("or was made with %s", async (_, fields) => {
    expect((await findingsOf(compacted(4, 4, fields).turns(2).events)).at(-1)).toMatchObject({
      call: 5,
      cause: "compaction_summary",
      path: "messages.0.content.0",
      stale: 2,
      outcome: "dropped",
    });
  });

  test("an edit to a kept turn is named at its new place", async () => {
    const chat = compacted(4, 4);
    chat.messages[3].content[0].text = "Other";
    expect(await findingsOf(chat.say().events)).toMatchObject([
      { cause: "text_rewritten", path: "messages.3.content.0" },
    ]);
  });

  test("kept turns go unjudged when the compaction call was never seen", async () => {
    const events = compacted(4, 4).turns(2).events.toSpliced(4, 1);
    expect(await diagnoseEvents(events)).toMatchObject({ findings: [], unknownOriginBlocks: 1 });
  });

  test("before a server-side compaction block, anything may change or go", async () => {
    const chat = new Chat().turns(2).say(undefined, ["compaction", "thinking", "text"]).say();
    chat.stripThinking([chat.messages[3]]).messages[0].content[0].text = "Other";
    chat.say().messages.splice(0, 5);
    expect(await findingsOf(chat.say().events)).toEqual([]);
  });

  test("a compaction block that is not sent back is a stripped block", async () => {
    const chat = new Chat().turns(2).say(undefined, ["compaction", "thinking", "text"]);
    chat.messages[5].content.shift();
    expect(await findingsOf(chat.say().events)).toMatchObject([
      { cause: "history_block_stripped", path: "messages.5.content.0" },
    ]);
  });
});
