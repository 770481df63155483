import { describe, expect, test } from "vitest";
import { REPORTING_BETA, Simulator, UPDATES_BETA } from "@/simulator";

const ALLOWS = "claude-opus-5-5";
const BETAS = [REPORTING_BETA, "inline-tools-2026-09-15", "compact-2026-09-04"];
const DROP = { type: "adaptive", block_binding: { prefix_mismatch_behavior: "drop_block" } };
const text = (words) => ({ type: "text", text: words });
const tool = (name, fields = {}) => ({ name, input_schema: { type: "object" }, ...fields });

/** Three answered turns, with thinking at messages 1, 3 and 5, and a fourth question. */
function conversation(options = {}, fields = {}, ...firstReplies) {
  const simulator = new Simulator(options);
  const request: any = {
    model: ALLOWS,
    system: "Be brief.",
    tools: [tool("a"), tool("b")],
    tool_choice: { type: "none" },
    messages: [{ role: "user", content: "Question 0" }],
    ...fields,
  };
  const turn = (betas = BETAS) => {
    const exchange = simulator.send(request, betas);
    const question = { role: "user", content: `Question ${request.messages.length + 1}` };
    request.messages.push({ role: "assistant", content: exchange.message?.content }, question);
    return exchange;
  };
  simulator.script(...firstReplies);
  for (let count = 0; count < 3; count++) turn();
  const stale = () => simulator.send(request, BETAS).verdict.stale.map(({ path }) => Number(path.split(".")[1]));
  const error = (betas?: string[]) => (simulator.send(request, betas).response as any).error;
  return { simulator, request, turn, stale, error };
}

describe("the prefix check", () => {
  test.each<[string, (request) => unknown]>([
    ["other parameters", (r) => Object.assign(r, { model: "claude-opus-5-6", temperature: 0 })],
    ["a text block for a string", (r) => (r.system = [{ cache_control: { type: "ephemeral" }, ...text("Be brief.") }])],
    ["white space and blank blocks", (r) => (r.messages[0].content = [text(" "), text("Question 0\n")])],
    ["the order of tools", (r) => r.tools.reverse()],
    ["a deferred tool", (r) => r.tools.push(tool("c", { defer_loading: true }))],
    ["a null field", (r) => (r.messages[1].content[1].citations = null)],
    ["leaving out the oldest thinking", (r) => r.messages[1].content.shift()],
    ["leaving out the newest thinking", (r) => r.messages[5].content.shift()],
    ["a thinking block's text", (r) => (r.messages[1].content[0].thinking = "changed")],
    ["Claude Code's attribution", (r) => (r.system = [text("x-anthropic-billing-header: cch=1;"), text("Be brief.")])],
    [
      "a prompt for a model that cannot read the blocks",
      (r) => Object.assign(r, { model: "claude-haiku-5-5", system: "" }),
    ],
    ["an appended system message", (r) => r.messages.push({ role: "system", content: "New rule" })],
  ])("%s is no edit", (_name, change) => {
    const { request, stale } = conversation();
    change(request);
    expect(stale()).toEqual([]);
  });

  test.each<[string, (request) => unknown, number[]]>([
    ["The `system` prompt differs", (r) => (r.system = "Be long."), [1, 3, 5]],
    ["The `tools` list differs", (r) => r.tools.pop(), [1, 3, 5]],
    ["both differ", (r) => Object.assign(r, { system: "", tools: [] }), [1, 3, 5]],
    ["first at `messages.2.content.0`", (r) => (r.messages[2].content = "Edited"), [3, 5]],
    ["starting at `messages.2`", (r) => r.messages.splice(2, 2), [3]],
    ["block that preceded this one", (r) => r.messages[3].content.shift(), [5]],
  ])("an edit spoils what follows it, and the 400 says: %s", (hint, change, expected) => {
    const { request, stale, error } = conversation({ newAccount: true });
    change(request);
    expect(stale()).toEqual(expected);
    expect(error().message).toMatch(/^messages\.\d\.content\.0: .*bound to a different conversation/);
    expect(error().message).toContain(hint);
  });

  test("blocks made after an edit are valid, and dropped ones may be left out", () => {
    const { request, turn, stale } = conversation({}, { thinking: DROP });
    request.messages[2].content = "Edited";
    turn();
    expect(stale()).toEqual([3, 5]);
    for (const index of [3, 5]) request.messages[index].content.shift();
    expect(stale()).toEqual([]);
  });

  test("putting a block back spoils those made meanwhile", () => {
    const { request, turn, stale } = conversation();
    const oldest = request.messages[1].content.shift();
    turn();
    request.messages[1].content.unshift(oldest);
    expect(stale()).toEqual([7]);
  });

  test("a deferred tool counts from its first reference", () => {
    const { request, turn, stale } = conversation({}, { tools: [tool("c", { defer_loading: true }), tool("a")] });
    const addition = { type: "tool_addition", tool: { type: "tool_reference", name: "c" } };
    request.messages.push({ role: "system", content: [addition] });
    turn();
    request.tools[0].description = "Reworded";
    expect(stale()).toEqual([8]);
  });

  test("nothing before a compaction block is compared", () => {
    const { simulator, request, turn, stale } = conversation();
    simulator.script({ blocks: ["compaction", "thinking", "text"] });
    turn();
    request.messages[0].content = "Edited";
    expect(stale()).toEqual([]);
    request.messages.splice(0, 7);
    expect(stale()).toEqual([]);
  });

  test.each([
    [2, []],
    [4, [2]],
  ])("turns kept behind an on-demand summary of 2 messages that replaces %i", (replaced, expected) => {
    const { simulator, request, stale } = conversation();
    const summarise = { ...request, messages: request.messages.slice(0, 2), compaction: { type: "summarize" } };
    request.messages.splice(0, replaced, {
      role: "assistant",
      content: simulator.send(summarise, BETAS).message?.content,
    });
    expect(stale()).toEqual(expected);
  });

  test.each<[string, object, (messages) => unknown]>([
    ["was made under another system", { system: "Summarise." }, () => {}],
    ["was made without the tools", { tools: [] }, () => {}],
    ["was made by a model that does not preserve thinking", { model: "claude-opus-5" }, () => {}],
    [
      "is followed by the last summarised role",
      {},
      (messages) => messages.push({ role: "user", content: "Question 2" }),
    ],
  ])("kept turns are stale behind a summary that %s", (_, fields, extend) => {
    const { simulator, request, stale } = conversation();
    request.messages[2].content = [text("Question 2")];
    const messages = request.messages.slice(0, 2);
    extend(messages);
    const summary = simulator.send({ ...request, ...fields, messages, compaction: { type: "summarize" } }, BETAS);
    request.messages.splice(0, 2, { role: "assistant", content: summary.message?.content });
    expect(stale()).toEqual([2, 4]);
  });

  test("half of a touching pair left out is a gap, and the whole pair is none", () => {
    const { request, stale } = conversation({}, {}, { blocks: ["thinking", "thinking", "text"] });
    request.messages[1].content.shift();
    expect(stale()).toEqual([1, 3, 5]);
    request.messages[1].content.shift();
    expect(stale()).toEqual([]);
  });

  test("blocks of a model that does not check hold no prefix record", () => {
    const { request, turn } = conversation({}, { model: "claude-opus-5" });
    Object.assign(request, { model: "claude-opus-5-6", system: "Another" });
    expect(turn().message?.input_transformations).toEqual([]);
  });

  test.each([
    [false, []],
    [true, [1, 3, 5]],
  ])("with mindsDoubtful %s, a pinned MCP list or a deferred toolset spoils %j", (mindsDoubtful, expected) => {
    const toolset = { type: "mcp_toolset", mcp_server_name: "calendar" };
    const { request, stale } = conversation({ mindsDoubtful }, { tools: [toolset] });
    request.tools = [{ ...toolset, tools: [{ name: "book" }] }];
    expect(stale()).toEqual(expected);
    request.tools = [toolset, { ...toolset, mcp_server_name: "mail", default_config: { defer_loading: true } }];
    expect(stale()).toEqual(expected);
  });

  test("before a fallback, a server tool call may be left out only if it has no result", () => {
    const before = [{ type: "mcp_tool_use", id: "paired" }, "server_tool_use"];
    const { request, stale } = conversation({}, {}, {}, { fallback: { to: ALLOWS, before } });
    request.messages[3].content.splice(1, 0, { type: "server_tool_use", id: "unpaired" });
    expect(stale()).toEqual([]);
    request.messages[3].content.splice(1, 2);
    expect(stale()).toEqual([3, 5]);
  });

  test("what came before a fallback may be left out", () => {
    const { request, stale } = conversation({}, {}, {}, { fallback: { to: ALLOWS, before: ["thinking", "tool_use"] } });
    request.messages[3].content.splice(0, 2);
    expect(stale()).toEqual([]);
  });

  test("media are compared by their bytes", () => {
    const image = (url) => [{ type: "image", source: { type: "url", url } }];
    const messages = [{ role: "user", content: image("https://example.com/a?1") }];
    const { request, stale } = conversation({ media: (url) => url.split("?")[0] }, { messages });
    request.messages[0].content = image("https://example.com/a?2");
    expect(stale()).toEqual([]);
    request.messages[0].content = image("https://example.com/b");
    expect(stale()).toEqual([1, 3, 5]);
  });
});

describe("what a stale block gives", () => {
  test.each([
    ["claude-opus-5-6", undefined, 400, undefined],
    ["claude-mythos-5-1", undefined, 400, undefined],
    ["claude-opus-5-6", DROP, 200, ["thinking_dropped"]],
    ["claude-fable-5-1", undefined, 200, ["thinking_mismatch_allowed"]],
    ["claude-opus-5", undefined, 200, []],
    ["claude-haiku-4-5-20251001", undefined, 200, []],
  ])("%s with %j", (model, thinking, status, types) => {
    const { request, turn } = conversation({}, { model, thinking });
    request.messages[4].content = "Edited";
    const exchange = turn();
    expect(exchange.status).toBe(status);
    expect(exchange.message?.input_transformations?.map(({ type }) => type)).toEqual(types);
    expect(exchange.verdict.stale).toHaveLength(1);
  });

  test("a downgrade hides an edit, another organisation hides both, and without the beta nothing is said", () => {
    const { simulator, request } = conversation();
    const reasons = (betas?) => simulator.send(request, betas).message?.input_transformations?.map((e) => e.reason);
    Object.assign(request, { model: "claude-haiku-5-5", system: "Edited" });
    expect(reasons()).toEqual(Array(3).fill("model_binding_mismatch"));
    simulator.configure({ organization: "other" });
    expect(reasons()).toEqual(Array(3).fill("organization_binding_mismatch"));
    expect(reasons([])).toBeUndefined();
    expect(simulator.last.verdict.dropped).toHaveLength(3);
  });

  test("an edit rewrites the cache", () => {
    const { request, turn } = conversation({}, { cache_control: { type: "ephemeral" } });
    const before = turn().message?.usage;
    request.system = "Edited";
    const after = turn().message?.usage;
    expect(after?.cache_read_input_tokens).toBeLessThan(before?.cache_read_input_tokens ?? 0);
    expect(after?.cache_creation_input_tokens).toBeGreaterThan(before?.cache_creation_input_tokens ?? Infinity);
  });
});

test("cache writes are split at the last breakpoint of an hour", () => {
  const system = [{ ...text("Be brief. ".repeat(40)), cache_control: { type: "ephemeral", ttl: "1h" } }];
  const { simulator } = conversation({}, { system, cache_control: { type: "ephemeral" } });
  const [first, second] = simulator.exchanges.map(({ message }) => message?.usage as any);
  const { ephemeral_1h_input_tokens: hour, ephemeral_5m_input_tokens: minutes } = first.cache_creation;
  expect([hour > 100, minutes > 0, hour + minutes]).toEqual([true, true, first.cache_creation_input_tokens]);
  expect(second.cache_creation).toEqual({
    ephemeral_1h_input_tokens: 0,
    ephemeral_5m_input_tokens: second.cache_creation_input_tokens,
  });
});

describe("a request that the API would not take gets a 400 that names the place", () => {
  const reminder = { role: "system", content: "Be brief." };
  test.each<[string, (request) => unknown]>([
    ["model: Field required", (r) => delete r.model],
    ["messages.2: ", (r) => (r.messages[2] = null)],
    ["messages.0.role: ", (r) => (r.messages[0].role = "tool")],
    ["messages.0.content: ", (r) => (r.messages[0].content = [7])],
    ["system: ", (r) => (r.system = 7)],
    ["tools: ", (r) => (r.tools = {})],
    ["tools.0: ", (r) => (r.tools = [null])],
    ["anthropic_beta: ", (r) => (r.anthropic_beta = 7)],
    ["context_management.edits.0.type: ", (r) => (r.context_management = { edits: [{}] })],
    ["needs a `type`", (r) => (r.messages[0].content = [{ type: "tool_result", content: [null] }])],
    ["messages.6: a system-role", (r) => (r.messages[6] = reminder)],
    ["messages.0: a system-role", (r) => r.messages.unshift(reminder)],
    ["messages.7.clear_at: needs", (r) => r.messages.push({ ...reminder, clear_at: "next_user_message" })],
    ["messages.7.content.0: needs", (r) => r.messages.push({ ...reminder, content: [{ type: "tool_removal" }] })],
    ["compaction: needs", (r) => (r.compaction = { type: "summarize" })],
  ])("%s", (words, change) => {
    const { request, error } = conversation();
    change(request);
    expect(error()).toEqual({ type: "invalid_request_error", message: expect.stringContaining(words) });
  });

  test.each(["", "{", "null", "[]", "7"])("the body %j", async (body) => {
    expect((await new Simulator().fetch("http://127.0.0.1/v1/messages", { method: "POST", body })).status).toBe(400);
  });
});

describe("errors that look alike", () => {
  const openToolTurn = (request) => (request.messages[6].content = [{ type: "tool_result", tool_use_id: "t" }]);

  test("a damaged signature", () => {
    const { request, error } = conversation({}, { thinking: DROP });
    request.messages[1].content[0].signature += "x";
    expect(error().message).toBe("messages.1.content.0: Invalid `signature` in `thinking` block");
  });

  test.each<[string, (content) => unknown]>([
    ["messages.5.content.0.thinking.signature: Field required", ([block]) => delete block.signature],
    ["messages.5.content.0.thinking.thinking: Field required", ([block]) => delete block.thinking],
    [
      "Invalid `data` in `redacted_thinking` block",
      (content) => (content[0] = { type: "redacted_thinking", data: "x" }),
    ],
    ["the first block must be `thinking`", (content) => content.reverse()],
    ["messages.5.content.1: `thinking` or `redacted_thinking` blocks", (content) => content.unshift(content[0])],
  ])("%s", (words, change) => {
    const { request, error } = conversation();
    openToolTurn(request);
    change(request.messages[5].content);
    expect(error().message).toContain(words);
  });

  test("an intact signature, on another backend or after an edit on an older model", () => {
    const { simulator, request, error } = conversation({ refusesEdits: true }, { model: "claude-opus-5" });
    request.messages[4].content = "Edited";
    expect(error().message).toBe("messages.5.content.0: Invalid `signature` in `thinking` block");
    simulator.configure({ backend: "other" });
    expect(error().message).toBe("messages.1.content.0: Invalid `signature` in `thinking` block");
  });

  test("a rebuilt last turn, and one without its thinking", () => {
    const { request, error } = conversation({}, { thinking: { type: "enabled" } });
    openToolTurn(request);
    request.messages[5].content[0].thinking = "changed";
    expect(error().message).toContain("blocks in the latest assistant message cannot be modified");
    request.messages[5].content.shift();
    expect(error().message).toContain("Expected `thinking` or `redacted_thinking`, but found `text`");
  });

  test("a stripped or refused beta", () => {
    const { simulator, error } = conversation({}, { thinking: DROP });
    simulator.configure({ beta: "stripped" });
    expect(error().message).toContain("block_binding: Extra inputs are not permitted");
    simulator.configure({ beta: "refused" });
    expect(error().message).toContain(`Unexpected value(s) \`${REPORTING_BETA}\``);
  });

  test("a thread whose betas changed", () => {
    const { simulator, request, error } = conversation({}, { thread: { type: "create" } });
    request.thread = { type: "continue", previous_message_id: simulator.last.message?.id };
    expect(error([]).details).toEqual({ error_code: "thread_fingerprint_mismatch" });
  });
});

test.each([
  ["claude-fable-5", { type: "adaptive" }, ["thinking hidden", "thinking hidden"]],
  ["claude-fable-5", { type: "adaptive", display: "updates" }, ["thinking hidden", "thinking shown"]],
  ["claude-fable-5", { type: "adaptive", display: "summarized" }, ["thinking shown", "thinking shown"]],
  ["claude-fable-5", { type: "between_tools" }, ["thinking shown"]],
  ["claude-opus-4-8", { type: "adaptive" }, ["thinking hidden", "text shown"]],
])("reasoning and a note from %s with %j", (model, thinking, expected) => {
  const simulator = new Simulator();
  simulator.script({ blocks: ["thinking", "note"] });
  const { message } = simulator.send({ model, thinking, messages: [] }, [UPDATES_BETA]);
  expect(message?.content.map((b) => `${b.type} ${b.thinking || b.text ? "shown" : "hidden"}`)).toEqual(expected);
});

test("a seed fixes every id", () => {
  const history = (seed) => conversation({ seed }).request.messages;
  expect(history(1)).toEqual(history(1));
  expect(history(1)).not.toEqual(history(2));
});
