/** The fixes in the Anthropic SDKs. Each is one whole turn of a conversation, and the tests run it as written here. */

import { type Language, SUMMARY_PROMPT } from "./framework";

export type Example = Record<Language, string>;

/** Ends an example with the call, given the further arguments of each language, and with storing the answer. */
function turn(typescript: string, python: string, [fields, keywords] = ["", ""]): Example {
  return {
    typescript: `${typescript}
const response = await client.beta.messages.create({ ...params, messages${fields} });
messages.push({ role: "assistant", content: response.content }); // every block, as it came`,
    python: `${python}
response = client.beta.messages.create(**params, messages=messages${keywords})
messages.append({"role": "assistant", "content": response.content})  # every block, as it came`,
  };
}

const ASK = `messages.push({ role: "user", content: question });`;
const ASK_PYTHON = `messages.append({"role": "user", "content": question})`;
const WITH_BETAS: [string, string] = [", betas", ", betas=betas"];

export const REPLAY_WHOLE = turn(ASK, ASK_PYTHON);

export const KEEP_SETUP = turn(
  `conversation.setup ??= { system: renderSystemPrompt(), tools: buildTools() }; // once, then stored
params = { ...params, ...conversation.setup };
${ASK}`,
  `if "setup" not in conversation:  # once, then stored
    conversation["setup"] = {"system": render_system_prompt(), "tools": build_tools()}
params = {**params, **conversation["setup"]}
${ASK_PYTHON}`,
);

export const KEEP_SYSTEM = turn(
  `conversation.system ??= renderSystemPrompt(); // once, then stored
params = { ...params, system: conversation.system };
messages.push({
  role: "user",
  content: [{ type: "text", text: \`Today is \${today}.\` }, { type: "text", text: question }],
});`,
  `conversation.setdefault("system", render_system_prompt())  # once, then stored
params = {**params, "system": conversation["system"]}
messages.append({
    "role": "user",
    "content": [{"type": "text", "text": f"Today is {today}."}, {"type": "text", "text": question}],
})`,
);

export const KEEP_TOOLS = turn(
  `conversation.tools ??= buildTools(); // once, then stored
params = { ...params, tools: conversation.tools };
${ASK}`,
  `conversation.setdefault("tools", build_tools())  # once, then stored
params = {**params, "tools": conversation["tools"]}
${ASK_PYTHON}`,
);

export const DEFER_TOOLS = turn(
  `const betas = ["mid-conversation-tool-changes-2026-07-01"];
params = { ...params, tools: [search, { ...refund, defer_loading: true }] }; // the same on every call
${ASK}
if (refundJustAllowed) {
  // A system-role message goes after the newest user message, and stays there.
  const tool = { type: "tool_reference", name: "refund" } as const;
  messages.push({ role: "system", content: [{ type: "tool_addition", tool }] });
}`,
  `betas = ["mid-conversation-tool-changes-2026-07-01"]
params = {**params, "tools": [search, {**refund, "defer_loading": True}]}  # the same on every call
${ASK_PYTHON}
if refund_just_allowed:
    # A system-role message goes after the newest user message, and stays there.
    tool = {"type": "tool_reference", "name": "refund"}
    messages.append({"role": "system", "content": [{"type": "tool_addition", "tool": tool}]})`,
  WITH_BETAS,
);

export const RESTART_FROM_SUMMARY = turn(
  `if (tooLong) {
  const request = { role: "user", content: ${SUMMARY_PROMPT} } as const;
  const summary = await client.beta.messages.create({ ...params, messages: [...messages, request] });
  const content = summary.content.filter((block) => block.type === "text");
  if (summary.stop_reason === "end_turn" && content.length > 0) {
    messages.splice(0, Infinity, { role: "user", content }); // no turn is kept
  }
}
${ASK}`,
  `if too_long:
    request = {"role": "user", "content": ${SUMMARY_PROMPT}}
    summary = client.beta.messages.create(**params, messages=[*messages, request])
    content = [block for block in summary.content if block.type == "text"]
    if summary.stop_reason == "end_turn" and content:
        messages[:] = [{"role": "user", "content": content}]  # no turn is kept
${ASK_PYTHON}`,
);

export const COMPACT_ON_DEMAND = turn(
  `const betas = ["compact-2026-09-04"]; // on every later request too
if (tooLong) {
  // messages[keepFrom] must be a user's question that follows an assistant turn.
  const summary = await client.beta.messages.create({
    ...params, // the conversation's own model, system and tools
    messages: messages.slice(0, keepFrom),
    compaction: { type: "summarize" },
    betas,
  });
  // A summary that failed is an empty answer, and must replace nothing.
  if (summary.stop_reason === "compaction") {
    messages.splice(0, keepFrom, { role: "assistant", content: summary.content });
  }
}
${ASK}`,
  `betas = ["compact-2026-09-04"]  # on every later request too
if too_long:
    # messages[keep_from] must be a user's question that follows an assistant turn.
    summary = client.beta.messages.create(
        **params,  # the conversation's own model, system and tools
        messages=messages[:keep_from],
        extra_body={"compaction": {"type": "summarize"}},
        betas=betas,
    )
    # A summary that failed is an empty answer, and must replace nothing.
    if summary.stop_reason == "compaction":
        messages[:keep_from] = [{"role": "assistant", "content": summary.content}]
${ASK_PYTHON}`,
  WITH_BETAS,
);

/** An image goes with the question. Each argument is the line that reads its bytes. */
function sendImage(typescript: string, python: string): Example {
  return turn(
    `${typescript}
const source = { type: "base64", media_type: "image/png", data: png.toString("base64") } as const;
messages.push({ role: "user", content: [{ type: "image", source }, { type: "text", text: question }] });`,
    `import base64

${python}
source = {"type": "base64", "media_type": "image/png", "data": base64.b64encode(png).decode()}
messages.append({"role": "user", "content": [{"type": "image", "source": source}, {"type": "text", "text": question}]})`,
  );
}

export const SHRINK_FIRST = sendImage(
  "const png = await downscale(screenshot); // before it is first sent, and never touched again",
  "png = downscale(screenshot)  # before it is first sent, and never touched again",
);

export const SEND_BYTES = sendImage(
  "const png = await download(imageUrl); // once: the bytes behind a URL can change, and these cannot",
  "png = download(image_url)  # once: the bytes behind a URL can change, and these cannot",
);

const SEND_RESULT = `const result = { type: "tool_result", tool_use_id: toolUseId, content: output.slice(0, 20_000) } as const;
messages.push({ role: "user", content: [result] }); // capped before it is first sent`;
const SEND_RESULT_PYTHON = `result = {"type": "tool_result", "tool_use_id": tool_use_id, "content": output[:20_000]}
messages.append({"role": "user", "content": [result]})  # capped before it is first sent`;

export const CAP_RESULT = turn(SEND_RESULT, SEND_RESULT_PYTHON);

export const CLEAR_ON_SERVER = turn(
  `const betas = ["context-management-2025-06-27"];
params = { ...params, context_management: { edits: [{ type: "clear_tool_uses_20250919" }] } };
${SEND_RESULT}`,
  `betas = ["context-management-2025-06-27"]
params = {**params, "context_management": {"edits": [{"type": "clear_tool_uses_20250919"}]}}
${SEND_RESULT_PYTHON}`,
  WITH_BETAS,
);

export const APPEND_CONTEXT = turn(
  `// Earlier messages stay as they were. What is new goes with the newest question.
messages.push({ role: "user", content: [{ type: "text", text: context }, { type: "text", text: question }] });`,
  `# Earlier messages stay as they were. What is new goes with the newest question.
messages.append({"role": "user", "content": [{"type": "text", "text": context}, {"type": "text", "text": question}]})`,
);

export const REMIND_IN_PLACE = turn(
  `const betas = ["mid-conversation-system-clear-at-2026-08-21"];
${ASK}
// It goes after the newest user message, and stays. The API stops showing it at the next one.
messages.push({ role: "system", content: reminder, clear_at: "next_user_message" });`,
  `betas = ["mid-conversation-system-clear-at-2026-08-21"]
${ASK_PYTHON}
# It goes after the newest user message, and stays. The API stops showing it at the next one.
messages.append({"role": "system", "content": reminder, "clear_at": "next_user_message"})`,
  WITH_BETAS,
);

export const MONITOR_EVERYWHERE = turn(
  `// In every process that adds to these conversations:
const monitor = createMonitor({ url, key, service: "worker", environment: "production" });
const client = new Anthropic({ middleware: [monitor.middleware] });
${ASK}`,
  `# In every process that adds to these conversations:
monitor = Monitor(url=url, key=key, service="worker", environment="production")
client = Anthropic(middleware=[monitor.middleware])
${ASK_PYTHON}`,
);

export const GO_AROUND_GATEWAY = turn(
  `const client = clients.direct; // until the gateway passes signatures on
${ASK}`,
  `client = clients["direct"]  # until the gateway passes signatures on
${ASK_PYTHON}`,
);

export const STORE_FINISHED: Example = {
  typescript: `const asked = { role: "user", content: question } as const;
const stream = client.beta.messages.stream({ ...params, messages: [...messages, asked] });
const response = await stream.finalMessage(); // throws if the stream is cut off, and then nothing is stored
messages.push(asked, { role: "assistant", content: response.content });`,
  python: `asked = {"role": "user", "content": question}
with client.beta.messages.stream(**params, messages=[*messages, asked]) as stream:
    response = stream.get_final_message()
if response.stop_reason:  # a stream that was cut off has none, and is not stored
    messages += [asked, {"role": "assistant", "content": response.content}]`,
};

export const KEEP_THINKING_SETTING = turn(
  `conversation.thinking ??= chooseThinking(); // once, then stored
params = { ...params, thinking: conversation.thinking };
${SEND_RESULT}`,
  `conversation.setdefault("thinking", choose_thinking())  # once, then stored
params = {**params, "thinking": conversation["thinking"]}
${SEND_RESULT_PYTHON}`,
);

export const STAY_ON_ROUTE = turn(
  `conversation.route ??= pickRoute(); // once, then stored
const client = clients[conversation.route];
${ASK}`,
  `conversation.setdefault("route", pick_route())  # once, then stored
client = clients[conversation["route"]]
${ASK_PYTHON}`,
);
