import { readFileSync } from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { checkFiles } from "@/cli/check/check-files";
import { jsonReport } from "@/cli/check/json-report";
import { textReport } from "@/cli/check/text-report";
import { CAUSE_DESCRIPTIONS } from "@/domain/causes/causes";
import { Recorder, sessionWithEdit } from "../logs/claude-code-support";
import { folderWith, jsonLines, readFiles, SECRET } from "../logs/support";

const read = (lines: unknown[]) => readFiles({ "a.jsonl": jsonLines(lines) });
const check = (...files: unknown[][]) =>
  checkFiles([folderWith(Object.fromEntries(files.map((lines, index) => [`${index}.jsonl`, jsonLines(lines)])))]);

const toolUse = { type: "tool_use", id: "toolu_1", name: "Bash", input: {} };
const thinking = { type: "thinking", thinking: "", signature: "s" };
const user = (content: unknown, more = {}) => ({ type: "user", message: { role: "user", content }, ...more });
const result = user([{ type: "tool_result", tool_use_id: "toolu_1", content: SECRET }]);
const queued = (more: object) => ({ type: "attachment", attachment: { type: "queued_command", ...more } });
const answer = (id: string, more = {}, content: object[] = [toolUse]) => ({
  type: "assistant",
  uuid: `line-${id}`,
  requestId: `req_${id}`,
  message: { id: `msg_${id}`, model: "claude-fable-5-1", content },
  ...more,
});
const shown = (text: string, more = {}) => ({
  type: "assistant",
  isApiErrorMessage: true,
  message: { id: "local", model: "<synthetic>", content: [{ type: "text", text }] },
  ...more,
});

describe("recorded requests", () => {
  test.each(["claude-opus-5-5", "claude-opus-5-6"])("give the outlines of the wire on %s", async (model) => {
    const { lines, sim } = sessionWithEdit(model);
    const [rebuilt, wire] = [(await read(lines)).events, (await read(sim.capture())).events];
    const compared = ({ id, status, error, model, outline, trigger, thinking }) => [
      id,
      status,
      error,
      model,
      outline,
      trigger,
      thinking,
    ];
    expect(wire).toHaveLength(3);
    expect(rebuilt.map(compared)).toEqual(wire.map(compared));
    expect(JSON.stringify(rebuilt)).not.toContain(SECRET);
  });

  test("give the cause as Claude Code's own, from a transcript or a capture, with no code to change", async () => {
    const { lines, sim } = sessionWithEdit();
    for (const files of [[lines], [sim.capture()], [lines, sim.capture()], [lines.slice(0, 5), lines, lines]]) {
      const checked = await check(...files);
      expect(jsonReport(checked)).toMatchObject({
        metrics: { calls: 3, breaks: 1 },
        findings: [{ cause: "history_block_stripped", outcome: "allowed", claude_code: "2.1.358" }],
      });
      expect(textReport(checked)).toContain("(history_block_stripped), by Claude Code");
      expect(textReport(checked)).not.toContain(CAUSE_DESCRIPTIONS.history_block_stripped.fix);
    }
  });

  test("show the client's version, whatever release a capture is labelled with", async () => {
    const capture = sessionWithEdit().sim.capture();
    const checked = await check(capture.map((record) => ({ ...record, service: "team", release: "7" })));
    expect(jsonReport(checked)).toMatchObject({ findings: [{ claude_code: "2.1.358" }] });
  });

  test("of many sessions are summed, with one place for each cause unless all are asked for", async () => {
    const checked = await check(...Array.from({ length: 5 }, () => sessionWithEdit().lines));
    expect(textReport(checked)).toContain("by Claude Code: 5 times, 5 stale blocks");
    const places = (all: boolean) => textReport(checked, { all }).match(/, call \d+: /g)?.length;
    expect([places(false), places(true)]).toEqual([1, 5]);
  });

  test.each(["api-request-shape", "api-request-blob", "api-request", "user"])(
    "are not guessed when the first %s line is missing",
    async (type) => {
      const { lines } = sessionWithEdit();
      const { events } = await read(
        lines.toSpliced(
          lines.findIndex((line) => line.type === type),
          1,
        ),
      );
      expect(events).toHaveLength(3);
      expect(events[1].outline).toBeUndefined();
    },
  );

  test("without an answer are no calls, and Claude Code's note that it removed thinking is shown", async () => {
    const session = new Recorder().say().send({ blocks: ["thinking", "text"] });
    session.say("More").send({ status: 400 }).lines.pop();
    session.write({ type: "attachment", attachment: { type: "thinking_stripped" } });
    const checked = await check(session.lines, session.lines);
    expect(checked.metrics).toMatchObject({ calls: 1, failed_calls: 0 });
    expect(textReport(checked)).toContain("Claude Code noted 1 time that it removed its own thinking");
    expect(textReport(checked)).toContain("a request whose answer or error Claude Code did not record");
  });
});

test("a call that a capture and an event file both hold counts once, in either order", async () => {
  const capture = sessionWithEdit().sim.capture();
  const { events } = await read(capture);
  expect((await check(capture, events)).metrics.calls).toBe(3);
  expect((await check(events, capture)).metrics.calls).toBe(3);
});

test("API errors count once each, and Claude Code's own notices do not", async () => {
  const retried = { type: "system", subtype: "api_error", uuid: "u", error: { status: 529, requestID: "req_3" } };
  const lines = [
    answer("a"),
    shown(`API Error: 400 ${SECRET} bound to a different conversation`, { requestId: "req_1" }),
    shown("Something went wrong", { apiErrorStatus: 429, requestId: "req_2" }),
    retried,
    shown('API Error: 529 {"request_id":"req_3"}'),
    shown("API Error: the response exceeded the 32000 output token maximum"),
  ];
  const { events } = await readFiles({ "a.jsonl": jsonLines(lines), "fork.jsonl": jsonLines(lines) });
  expect(events.map(({ id, status, error, model }) => [id, status, error?.kind, model])).toEqual([
    ["msg_a", 200, undefined, "claude-fable-5-1"],
    ["req_1", 400, "prefix_binding", "claude-fable-5-1"],
    ["req_2", 429, "other", "claude-fable-5-1"],
    ["req_3", 529, "other", "claude-fable-5-1"],
  ]);
  expect(JSON.stringify(events)).not.toContain(SECRET);
});

test("two responses under one request id stay apart, and share one drop", async () => {
  const drop = { type: "attachment", attachment: { type: "thinking_drop", requestId: "req_a" } };
  const { metrics } = await check([answer("a"), answer("b", { requestId: "req_a" }), drop]);
  expect(metrics).toMatchObject({ calls: 2, dropped_blocks: 1 });
});

test("a sub-agent counts once, inside progress lines or in its own file too", async () => {
  const inside = (message: object) => ({
    type: "progress",
    sessionId: "s",
    version: "2.1.33",
    data: { agentId: "x", message },
  });
  const parent = [answer("a"), inside(user("Go")), inside(answer("b")), inside(answer("c")), result, answer("d")];
  const { events } = await readFiles({ "a.jsonl": jsonLines(parent), "a/subagents/x.jsonl": jsonLines([answer("b")]) });
  expect(events.map(({ id }) => id).sort()).toEqual(["msg_a", "msg_b", "msg_c", "msg_d"]);
  expect(events.find(({ id }) => id === "msg_c")).toMatchObject({ conversation: "s", release: "2.1.33" });
  expect(events.find(({ id }) => id === "msg_d").trigger).toBe("tool");
});

test.each<[string | undefined, object[]]>([
  ["user", [user("Next")]],
  ["tool", [result]],
  ["mixed", [result, user("A skill's text", { isMeta: true })]],
  ["interjection", [result, queued({ commandMode: "prompt" })]],
  ["tool", [result, queued({ commandMode: "task-notification" })]],
  ["tool", [result, queued({ commandMode: "prompt", origin: { kind: "coordinator" } })]],
  ["tool", [result, { ...queued({ commandMode: "prompt" }), agentId: "another" }]],
  [undefined, [user("Continue", { isMeta: true })]],
])("the trigger is %s after %j", async (trigger, between) => {
  const { events } = await read([answer("a"), ...between, answer("b"), result, answer("c")]);
  expect(events.map((event) => event.trigger)).toEqual([undefined, trigger, "tool"]);
});

test("a response that was stopped while thinking is no empty answer", async () => {
  expect((await check([answer("a", {}, [thinking])])).metrics).toMatchObject({ calls: 1, empty_responses: 0 });
});

test("the Agent SDK's stream does not show a person's words, so its interjections are unknown and not 0", async () => {
  const lines = [answer("a"), result, answer("b")].map((line) => ({ ...line, session_id: "s" }));
  expect((await check(lines)).metrics).toMatchObject({ calls: 2, interjections: null });
});

test("the Agent SDK's stream gets its session, version and request id", async () => {
  const stream = readFileSync(path.join(import.meta.dirname, "../cases/agent-sdk-stream.jsonl"));
  const { events } = await readFiles({ "a.jsonl": stream });
  expect(events).toMatchObject([
    { service: "claude-code", conversation: "session-n23", release: "2.1.309", request_id: "req_a14e157a7e4a5d850e51" },
  ]);
});
