import { describe, expect, test } from "vitest";
import { type Platform, REPORTING_BETA, Simulator } from "@/simulator";

const BY_REFERENCE = "mid-conversation-tool-changes-2026-07-01";
const BY_DEFINITION = "inline-tools-2026-09-15";
const user = { role: "user", content: "Question" };
const assistant = { role: "assistant", content: "Answer" };
const system = (content: unknown = "Rule") => ({ role: "system", content });
const tool = (name, fields = {}) => ({ name, input_schema: { type: "object" }, ...fields });
const adding = (tool) => ({ messages: [user, system([{ type: "tool_addition", tool }])] });
const binding = (block_binding, type = "adaptive") => ({ thinking: { type, block_binding } });
const DROP = { prefix_mismatch_behavior: "drop_block" };
const errorOf = ({ response }: any) => response.error?.message;

function send(fields, betas: string[] = [], platform: Platform = "api") {
  const request = { model: "claude-opus-5-5", tools: [tool("a")], messages: [user], ...fields };
  return new Simulator({ platform }).send(request, [REPORTING_BETA, ...betas]);
}

/** One answered turn, and the request that follows it. */
function secondTurn(options, fields, blocks = ["thinking", "text"]) {
  const simulator = new Simulator(options);
  const request: any = { model: "claude-fable-5-2", messages: [user], ...fields };
  simulator.script({ blocks });
  const { message } = simulator.send(request);
  request.messages = [...request.messages, { role: "assistant", content: message?.content }, user];
  return { request, id: message?.id, again: (changes = {}) => simulator.send({ ...request, ...changes }) };
}

describe("conditions on a feature", () => {
  const searched = { role: "assistant", content: [{ type: "web_search_tool_result" }] };
  const effort = { ...system([]), output_config: { effort: "low" } };

  test.each<[string, object, string[]?]>([
    ["an effort anywhere", { messages: [effort, user, assistant, effort, user] }],
    ["a system-role message after a server tool's result", { messages: [user, searched, system()] }],
    ["two system-role messages", { messages: [user, system(), system(), assistant, user] }],
    ["a system-role message on Opus 4.8", { model: "claude-opus-4-8", messages: [user, system()] }],
    ["a reference to a declared tool", adding({ type: "tool_reference", name: "a" }), [BY_REFERENCE]],
  ])("%s is taken", (_, fields, betas) => expect(errorOf(send(fields, betas))).toBeUndefined());

  test.each<[string, object, string[]?]>([
    ["thinking.disabled.block_binding: Extra", binding(DROP, "disabled")],
    ["thinking.between_tools.block_binding: Extra", binding(DROP, "between_tools")],
    ["block_binding.mismatch_behavior: Extra", binding({ mismatch_behavior: "drop_block" })],
    ["should be 'error' or 'drop_block'", binding({ prefix_mismatch_behavior: "drop" })],
    ["messages.0: a system-role", { messages: [system()] }],
    ["messages.1: a system-role", { messages: [user, system(), effort, user] }],
    ["not supported on this model", { model: "claude-sonnet-5", messages: [user, system()] }],
    ["does not declare", adding({ type: "tool_reference", name: "b" }), [BY_REFERENCE]],
    [BY_DEFINITION, adding({ type: "tool_definition", definition: tool("b") }), [BY_REFERENCE]],
    ["at least one tool", { tools: [tool("a", { defer_loading: true })] }],
    ["on a thread", { thread: { type: "create" }, context_management: { edits: [{ type: "compact_20260112" }] } }],
  ])("refused with: %s", (words, fields, betas) => expect(errorOf(send(fields, betas))).toContain(words));

  test.each([{ tool_choice: { type: "none" } }, { output_config: { effort: "low" } }])("a thread fixes %j", (field) => {
    const { id, again } = secondTurn({}, { thread: { type: "create" } });
    const next = { thread: { type: "continue", previous_message_id: id }, messages: [user] };
    expect([again(next).status, again({ ...next, ...field }).status]).toEqual([200, 400]);
  });
});

describe("platforms", () => {
  test.each<[Platform, number[]]>([
    ["api", [200, 200, 200, 200, 200]],
    ["foundry", [200, 200, 200, 200, 200]],
    ["vertex", [200, 200, 400, 200, 200]],
    ["bedrock_mantle", [200, 200, 400, 200, 404]],
    ["bedrock_invoke", [200, 400, 400, 200, 200]],
    ["bedrock_converse", [400, 400, 400, 400, 200]],
  ])("%s: system-role messages, tools by reference and definition, compaction, Fable 5.2", (platform, expected) => {
    const exchanges = [
      send({ messages: [user, system()] }, [], platform),
      send(adding({ type: "tool_reference", name: "a" }), [BY_REFERENCE], platform),
      send(adding({ type: "tool_definition", definition: tool("b") }), [BY_DEFINITION], platform),
      send({ compaction: { type: "summarize" } }, ["compact-2026-09-04"], platform),
      send({ model: "claude-fable-5-2" }, [], platform),
    ];
    expect(exchanges.map(({ status }) => status)).toEqual(expected);
  });

  test("Bedrock takes either spelling of the behaviour, but not both", () => {
    const { again } = secondTurn({ platform: "bedrock_invoke" }, {});
    const other = { mismatch_behavior: "drop_block" };
    expect(again({ system: "Edited", ...binding(other) }).verdict.dropped).toHaveLength(1);
    expect(errorOf(again(binding({ ...DROP, ...other })))).toContain("Extra inputs");
  });

  test("Mythos 5.1 does not check on Bedrock", () => {
    const status = (platform) =>
      secondTurn({ platform }, { model: "claude-mythos-5-1" }).again({ system: "New" }).status;
    expect([status("api"), status("bedrock_invoke")]).toEqual([400, 200]);
  });
});

test.each([
  ["haiku-4-5-20251001", "sonnet-5", true],
  ["opus-4-8", "haiku-5-5", true],
  ["opus-5", "sonnet-5-6", true],
  ["opus-5", "sonnet-5-5", false],
  ["sonnet-5-5", "fable-5-1", false],
  ["fable-5-1", "mythos-5-1", true],
  ["fable-5-1", "opus-5-6", false],
  ["mythos-5-2", "opus-5-6", true],
  ["opus-5-6", "fable-5-2", false],
])("thinking of %s is read by %s: %s", (maker, reader, reads) => {
  const { again } = secondTurn({}, { model: `claude-${maker}` });
  expect(again({ model: `claude-${reader}` }).verdict.dropped).toHaveLength(reads ? 0 : 1);
});

test("the binding error's index leaves out system-role messages, and counts neighbours of one role once", () => {
  const refused = secondTurn({}, { messages: [user, user, system()] }).again({ system: "Edited" });
  expect(refused.verdict.rejected?.path).toBe("messages.3.content.0");
  expect(errorOf(refused)).toMatch(/^messages\.1\.content\.0: /);
});

test("an open tool turn may lose all its thinking but not a part, and keeps none once thinking is off", () => {
  const { request, again } = secondTurn({}, {}, ["thinking", "update", "tool_use"]);
  request.messages[2] = { role: "user", content: [{ type: "tool_result", tool_use_id: "t" }] };
  expect(errorOf(again({ thinking: { type: "disabled" } }))).toContain("When thinking is disabled");
  request.messages[1].content.splice(1, 1);
  expect(errorOf(again())).toContain("cannot be modified");
  request.messages[1].content.shift();
  expect(again().status).toBe(200);
});

test("no two answers have the same text", () => {
  const { request, again } = secondTurn({}, {});
  expect(again().message?.content[1]?.text).not.toBe(request.messages[1].content[1].text);
});
