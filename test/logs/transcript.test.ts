import { utimesSync } from "node:fs";
import { expect, test } from "vitest";
import { Transcripts } from "@/logs/claude-code/transcripts";
import { createStamper } from "@/logs/exchange-event";
import { readEvents } from "@/logs/read-events";
import { Report } from "@/logs/report";
import { folderWith, jsonLines, readFiles, SECRET } from "./support";

const thinking = { type: "thinking", thinking: "", signature: SECRET };
const toolUse = { type: "tool_use", id: "toolu_1", name: "Bash", input: { command: SECRET } };
const listed = [{ type: "thinking_dropped", path: "messages.1.content.0", reason: "model_binding_mismatch" }];

/** One line for each block, a second apart. */
function response(id: string, blocks: object[], message = {}): any[] {
  return blocks.map((block, index) => ({
    type: "assistant",
    uuid: `${id}-${index}`,
    sessionId: "session-1",
    version: "2.4.0",
    timestamp: `2026-12-20T10:00:0${index}.000Z`,
    requestId: `req_${id}`,
    ...(block === thinking && { thinkingDisplay: "omitted" }),
    message: {
      id: `msg_${id}`,
      model: "claude-fable-5-1",
      content: [block],
      stop_reason: index === blocks.length - 1 ? "tool_use" : null,
      usage: { output_tokens: 10 * (index + 1) },
      ...message,
    },
  }));
}

function drop(id: string, newlyDropped: unknown) {
  return { type: "attachment", attachment: { type: "thinking_drop", requestId: `req_${id}`, newlyDropped } };
}

const read = (lines: unknown[]) => readFiles({ "session.jsonl": jsonLines(lines) });

test("the lines of a response become one event, also with others between them", async () => {
  const [first, second, third] = response("a", [thinking, thinking, toolUse], { input_transformations: listed });
  const user = { type: "user", message: { role: "user", content: SECRET } };
  const local = response("local", [toolUse], { model: "<synthetic>" });
  const { events, summary } = await read([user, first, ...local, second, ...response("b", [toolUse]), third]);
  expect(events.map(({ id }) => id)).toEqual(["msg_a", "msg_b"]);
  expect(events[0]).toEqual({
    id: "msg_a",
    time: "2026-12-20T10:00:00.000Z",
    model: "claude-fable-5-1",
    service: "claude-code",
    release: "2.4.0",
    conversation: "session-1",
    request_id: "req_a",
    status: 200,
    trigger: "user",
    imported: true,
    thinking: { display: "omitted" },
    input_transformations: listed,
    content: [
      { type: "thinking", chars: 0 },
      { type: "thinking", chars: 0 },
      { type: "tool_use", name: "Bash" },
    ],
    stop_reason: "tool_use",
    usage: { output_tokens: 30 },
  });
  expect(summary).toMatchObject({ read: 6, skipped: 2, refused: 0 });
});

test("resumed, forked and cut copies count once, as the fullest", async () => {
  const lines = response("a", [thinking, thinking, toolUse]);
  const { events } = await readFiles({
    "1-fork.jsonl": jsonLines(lines.slice(1, 2)),
    "2-resumed.jsonl": jsonLines([...lines, ...lines]),
    "3/subagents/copy.jsonl": jsonLines(lines.slice(0, 2).map((line) => ({ ...line, uuid: `new-${line.uuid}` }))),
  });
  expect(events).toEqual((await read(lines)).events);
});

test("a thinking_drop line becomes entries only when its response lists none", async () => {
  const twoBlocks = { blockCount: 2, reason: "prefix_mismatch" };
  const { events, summary } = await read([
    drop("before", twoBlocks),
    ...response("before", [toolUse]),
    ...response("empty", [toolUse], { input_transformations: [] }),
    drop("empty", { reason: "new_word" }),
    drop("empty", { reason: "new_word" }),
    ...response("listed", [toolUse], { input_transformations: listed }),
    drop("listed", twoBlocks),
    ...response("silent", [toolUse]),
    drop("absent", twoBlocks),
    drop("silent", { blockCount: 1e9 }),
  ]);
  expect(events.map((event) => event.input_transformations)).toEqual([
    Array(2).fill({ type: "thinking_dropped", reason: "prefix_binding_mismatch" }),
    [{ type: "thinking_dropped", reason: "new_word" }],
    listed,
    undefined,
  ]);
  expect(summary).toMatchObject({ skips: [{ first: [{ line: 9 }] }], refusals: [{ line: 10 }] });
});

test.each(["uuid", "sessionId", "version", "timestamp", "requestId", "id", "model", "usage"])(
  "a response stays whole when a line lacks %s",
  async (field) => {
    for (const index of [0, 1]) {
      const lines = response("a", [thinking, toolUse]);
      delete lines[index][field];
      delete lines[index].message[field];
      expect((await read(lines)).events).toMatchObject([
        {
          id: "msg_a",
          model: "claude-fable-5-1",
          conversation: "session-1",
          content: [{ chars: 0 }, { name: "Bash" }],
        },
      ]);
    }
  },
);

test("the model that answered is the one after a fallback", async () => {
  const fallback = { type: "fallback", to: { model: "claude-opus-4-8" } };
  const { events } = await read(response("a", [thinking, fallback, thinking, toolUse]));
  expect(events).toMatchObject([{ model: "claude-opus-4-8" }]);
});

test("only the oldest responses are let go, and their lines are not held any longer", () => {
  const transcripts = new Transcripts({ labels: {} }, createStamper(), new Report(), () => 0);
  const released = ["a", "b", "c"].flatMap((id) =>
    response(id, [thinking, toolUse]).flatMap((line) => {
      transcripts.add(line, { file: "session.jsonl", line: 1 });
      return [...transcripts.release(1)].map(({ event }) => event);
    }),
  );
  expect(released).toMatchObject(["msg_a", "msg_b"].map((id) => ({ id, content: [{ chars: 0 }, { name: "Bash" }] })));
  expect([...transcripts.release(0)]).toHaveLength(1);
});

test("entries beside the message are read when the message's own are null", async () => {
  const [line] = response("a", [toolUse], { input_transformations: null });
  const { events } = await read([{ ...line, input_transformations: listed }]);
  expect(events[0].input_transformations).toEqual(listed);
});

test("a response that is still being written waits for the next import, whichever lines have its stop reason", async () => {
  const importing = (lines: unknown[]) => readFiles({ "session.jsonl": jsonLines(lines) }, {}, { waitsForEnd: true });
  for (const message of [{}, { stop_reason: "tool_use" }]) {
    const lines = [...response("a", [toolUse]), ...response("b", [thinking, thinking, toolUse], message)];
    for (const written of [2, 3]) {
      const { events, summary } = await importing(lines.slice(0, written));
      expect([events, summary.skips]).toMatchObject([
        [{ id: "msg_a" }],
        [{ reason: expect.stringContaining("later import") }],
      ]);
    }
    expect((await importing(lines)).events[1].content).toHaveLength(3);
  }
  const interrupted = [response("a", [thinking, toolUse])[0], { type: "user", message: { content: "Stop" } }];
  expect((await importing(interrupted)).events).toMatchObject([{ cut_off: true }]);
});

test("an unfinished response in a file that has been left for an hour is imported as cut off", async () => {
  const folder = folderWith({ "session.jsonl": jsonLines(response("a", [thinking, toolUse]).slice(0, 1)) });
  const longAgo = new Date(Date.now() - 3_700_000);
  utimesSync(`${folder}/session.jsonl`, longAgo, longAgo);
  const { value } = await readEvents([folder], { labels: {}, waitsForEnd: true }, new Report()).next();
  expect(value?.event).toMatchObject({ id: "msg_a", cut_off: true });
});
