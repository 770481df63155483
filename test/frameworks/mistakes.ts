/** Each framework's own settings that cost thinking, as the code of one turn. */

import type { Cause } from "@/domain/causes/causes";
import type { Application } from "./application";

export interface Mistake {
  name: string;
  cause: Cause;
  code: string;
  /** Where the API accepts the loss, and the conversation goes on. */
  silent?: true;
  noSafeWay?: true;
  /** The turn that gets the first 400, where the fix's text names it. */
  breaksAt?: number;
  /** The context overflows once, which the fix prevents by keeping the history small. */
  overflows?: true;
  simulator?: object;
}

const calls = ({ tools, messages }) => tools?.length && !JSON.stringify(messages.at(-1)).includes("tool_result");
const replying = (blocks: unknown[]) => ({ reply: (request) => (calls(request) ? { blocks } : undefined) });
const TEXT_BEFORE_CALL = replying(["thinking", "text", "tool_use"]);

const aiSdk = (settings: string) => `import { generateText, isStepCount, pruneMessages } from "ai";
messages.push({ role: "user", content: question });
const result = await generateText({ model, instructions, tools, stopWhen: isStepCount(5), messages, ${settings} });
messages.push(...result.responseMessages);`;
const pruning = (options: string) =>
  aiSdk(`prepareStep: ({ messages }) => ({ messages: pruneMessages({ messages, ${options} }) })`);

const langChain = (middleware: string, stored = "state.messages") => `import * as lc from "langchain";
const wrapping = (change) => lc.createMiddleware({
  name: "edit",
  wrapModelCall: async (request, handler) => handler({ ...request, ...(await change(request)) }),
});
const agent = lc.createAgent({ model, systemPrompt, tools, middleware: [${middleware}] });
const state = await agent.invoke({ messages: [...conversation.messages, { role: "user", content: question }] });
conversation.messages = ${stored};`;

const WHOLE_THREAD = "lastMessages: 1000";
const mastra = (options: string, settings = "", call = "") => `import { Agent } from "@mastra/core/agent";
import { ToolCallFilter } from "@mastra/core/processors";
import { Memory } from "@mastra/memory";
const memory = new Memory({ storage, options: { ${options} } });
const agent = new Agent({ id: "support", name: "Support", model, instructions, tools, memory, ${settings} });
await agent.generate(question, { memory: { thread: conversation.threadId, resource: userId }, ${call} });`;

const strands = (settings: string) => `import * as strands from "@strands-agents/sdk";
const agent = new strands.Agent({ model, systemPrompt, tools, messages: conversation.messages, ${settings} });
await agent.invoke(question);
conversation.messages = agent.messages;`;

const openAi = (settings: string, options = "") => `import { Agent, run } from "@openai/agents";
const agent = new Agent({ name: "Support", model, instructions, tools, ${settings} });
const result = await run(agent, [...conversation.messages, { role: "user", content: question }], { ${options} });
conversation.messages = result.history;`;

const pi = (context: string, display = "summarized") => `import { complete } from "@mariozechner/pi-ai";
messages.push({ role: "user", content: question, timestamp: Date.now() });
const options = { client, thinkingEnabled: true, thinkingDisplay: "${display}" };
const answer = await complete(model, { systemPrompt, tools, messages, ${context} }, options);
if (answer.errorMessage) throw new Error(answer.errorMessage);
messages.push(answer);`;

/** Updates Mastra's working memory whenever it may call a tool. */
function remember(request) {
  const name = request.tools?.find((tool) => /WorkingMemory/.test(tool.name))?.name;
  const input = { memory: `Seen ${request.messages.length} messages` };
  const asked = /Where is order/.test(JSON.stringify(request.messages.at(-1)));
  return name && { blocks: ["thinking", asked ? { type: "tool_use", name, input } : "text"] };
}

/** Fails once as a full context does, which is when Strands shortens. */
function overflowing() {
  const seen = new Set<string>();
  return {
    reply({ messages }) {
      const firstAnswer = JSON.stringify(messages[1]);
      if (messages.length < 17 || seen.has(firstAnswer)) return undefined;
      seen.add(firstAnswer);
      return { status: 400, errorMessage: "prompt is too long" };
    },
  };
}

type Mistaken = Application & { mistakes: Mistake[] };

/** Its fixes are run in test/domain/fixes. */
export const ANTHROPIC_SDK: Mistaken = {
  names: "",
  mistakes: [
    {
      name: "system",
      cause: "system_rerendered",
      code: `messages.push({ role: "user", content: question });
const answer = await client.messages.create({ model: "claude-fable-5-2", max_tokens: 1024, system: context, messages });
messages.push({ role: "assistant", content: answer.content });`,
    },
  ],
};

export const APPLICATIONS: Record<string, Mistaken> = {
  "ai-sdk": {
    basePath: "/v1",
    names: `const model = anthropic("claude-fable-5-2");
const search = { inputSchema, execute: runSearch };
const tools = { search, track: search };`,
    mistakes: [
      { name: "instructions", cause: "system_rerendered", code: aiSdk("instructions: renderSystemPrompt()") },
      {
        name: "activeTools",
        cause: "tool_set_changed",
        code: aiSdk(`prepareStep: ({ stepNumber }) => (stepNumber ? { activeTools: ["search"] } : {})`),
      },
      {
        name: "streamText with new instructions",
        cause: "system_rerendered",
        code: `import { streamText } from "ai";
messages.push({ role: "user", content: question });
messages.push(...(await streamText({ model, instructions: context, messages }).responseMessages));`,
      },
      { name: "pruning tool calls", cause: "tail_kept", code: pruning(`toolCalls: "before-last-2-messages"`) },
      {
        name: "pruning tool calls that follow text",
        cause: "tool_use_rewritten",
        code: pruning(`toolCalls: "before-last-2-messages"`),
        simulator: TEXT_BEFORE_CALL,
      },
      {
        name: "pruning reasoning",
        cause: "thinking_stripped",
        code: pruning(`reasoning: "before-last-message"`),
        silent: true,
      },
    ],
  },
  langchain: {
    names: `import { tool as makeTool } from "langchain";
const tools = ["search", "track"].map((name) => makeTool(runSearch, { name, schema: inputSchema }));`,
    mistakes: [
      {
        name: "dynamicSystemPromptMiddleware",
        cause: "system_rerendered",
        code: langChain("lc.dynamicSystemPromptMiddleware(renderSystemPrompt)"),
      },
      {
        name: "filtered tools",
        cause: "tool_set_changed",
        code: langChain("wrapping(({ tools }) => ({ tools: refundAllowed ? tools : tools.slice(1) }))"),
      },
      {
        name: "trimMessages",
        cause: "rolling_truncation",
        code: langChain(`wrapping(async ({ messages }) => ({ messages: await lc.trimMessages(messages, {
          maxTokens: 7, tokenCounter: (all) => all.length, strategy: "last", startOn: "human" }) }))`),
      },
      {
        name: "summarizationMiddleware",
        cause: "compaction_summary",
        code: langChain("lc.summarizationMiddleware({ model, trigger: { messages: 8 }, keep: { messages: 4 } })"),
      },
      {
        name: "ClearToolUsesEdit",
        cause: "tool_results_rewritten",
        code: langChain(`lc.contextEditingMiddleware({
          edits: [new lc.ClearToolUsesEdit({ trigger: { messages: 5 }, keep: { messages: 1 } })] })`),
      },
      {
        name: "rebuilt messages",
        cause: "thinking_stripped",
        code: langChain(
          "",
          `state.messages.map((m) => m.type === "ai" ? new lc.AIMessage({ content: m.text, tool_calls: m.tool_calls }) : m)`,
        ),
        silent: true,
      },
    ],
  },
  mastra: {
    basePath: "/v1",
    names: `import { InMemoryStore } from "@mastra/core/storage";
import { createTool as makeTool } from "@mastra/core/tools";
const storage = new InMemoryStore();
const lookUp = (id) => makeTool({ id, description: "Finds an order.", inputSchema, execute: runSearch });
const tools = { search: lookUp("search"), track: lookUp("track") };`,
    mistakes: [
      { name: "its default memory", cause: "rolling_truncation", code: mastra(""), breaksAt: 7 },
      {
        name: "workingMemory",
        cause: "system_rerendered",
        code: mastra(`${WHOLE_THREAD}, workingMemory: { enabled: true }`),
        simulator: { reply: remember },
      },
      {
        name: "activeTools",
        cause: "tool_set_changed",
        code: mastra(WHOLE_THREAD, "", `activeTools: refundAllowed ? ["search", "track"] : ["search"]`),
      },
      {
        name: "ToolCallFilter",
        cause: "tool_use_rewritten",
        code: mastra(WHOLE_THREAD, "inputProcessors: [new ToolCallFilter()]"),
      },
    ],
  },
  strands: {
    names: `import { tool as makeTool } from "@strands-agents/sdk";
const tools = ["search", "track"].map((name) => makeTool({ name, description: "Finds an order.", inputSchema, callback: runSearch }));`,
    mistakes: [
      {
        name: "a redacted block",
        cause: "signature_changed",
        code: strands("conversationManager: new strands.NullConversationManager()"),
        simulator: replying(["redacted_thinking", "tool_use"]),
        noSafeWay: true,
      },
      { name: "its default window", cause: "rolling_truncation", code: strands(""), breaksAt: 12 },
      { name: "systemPrompt", cause: "system_rerendered", code: strands("systemPrompt: renderSystemPrompt()") },
      { name: "tools", cause: "tool_set_changed", code: strands("tools: refundAllowed ? tools : tools.slice(1)") },
      {
        name: "an overflow",
        cause: "tool_results_rewritten",
        code: strands(""),
        overflows: true,
        simulator: overflowing(),
      },
      {
        name: "SummarizingConversationManager",
        cause: "system_and_tools_changed",
        code: strands("conversationManager: new strands.SummarizingConversationManager({ preserveRecentMessages: 4 })"),
        overflows: true,
        simulator: overflowing(),
      },
    ],
  },
  "openai-agents": {
    basePath: "/v1",
    names: `import * as agents from "@openai/agents";
const lookUp = (name, isEnabled) => agents.tool({ name, description: "Finds an order.", parameters: inputSchema, execute: runSearch, isEnabled });
const tools = [lookUp("search")];
const agent = new agents.Agent({ name: "Support", model, instructions, tools });
const session = new agents.MemorySession();
const billingInstructions = "You answer questions about bills.";
const show = () => {};`,
    mistakes: [
      {
        name: "a handoff",
        cause: "system_and_tools_changed",
        code: openAi(
          `tools: [], handoffs: [new Agent({ name: "Billing", model, instructions: billingInstructions, tools })]`,
        ),
      },
      { name: "instructions", cause: "system_rerendered", code: openAi("instructions: renderSystemPrompt") },
      {
        name: "isEnabled",
        cause: "tool_set_changed",
        code: openAi(`tools: [...tools, lookUp("refund", () => refundAllowed)]`),
      },
      {
        name: "callModelInputFilter",
        cause: "rolling_truncation",
        code: openAi(
          "",
          `callModelInputFilter: ({ modelData }) => ({ ...modelData,
            input: modelData.input.slice(modelData.input.findIndex(({ content }) => turn < 3 || content === \`Where is order \${turn - 1}?\`)) })`,
        ),
      },
      {
        name: "a streamed run",
        cause: "turn_rebuilt",
        code: `const result = await agents.run(agent, question, { stream: true, session });
for await (const text of result.toTextStream()) show(text);
await result.completed;`,
      },
    ],
  },
  pi: {
    simulator: { reply: () => ({ blocks: ["thinking", "text"] }) },
    names: `import { getModel } from "@mariozechner/pi-ai";
const model = { ...getModel("anthropic", "claude-opus-4-7"), id: "claude-fable-5-2" };
const tools = [{ name: "search", description: "Finds an order.", parameters: { type: "object", properties: {} } }];
const buildTools = () => [...tools, { ...tools[0], name: \`refund_\${messages.length}\` }];`,
    mistakes: [
      { name: "systemPrompt", cause: "system_rerendered", code: pi("systemPrompt: renderSystemPrompt()") },
      { name: "tools", cause: "tool_set_changed", code: pi("tools: buildTools()") },
      { name: "a window", cause: "rolling_truncation", code: pi("messages: messages.slice(-5)") },
      { name: "empty thinking", cause: "thinking_stripped", code: pi("", "omitted"), silent: true },
    ],
  },
};
