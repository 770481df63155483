import { CONTEXT_EDITED, type Framework, KEEP_PROMPT, REFUSE_IN_TOOL, SHORTENED, SUMMARY_PROMPT } from "../framework";

const turn = ({
  imports = "",
  before = "",
  options = "",
  settings = "instructions, tools",
  ask = "await ask(question);",
}): string =>
  `import { Agent } from "@mastra/core/agent";
${imports}import { Memory } from "@mastra/memory";

${before}const options = { lastMessages: Number.MAX_SAFE_INTEGER${options} }; // the whole thread
const memory = new Memory({ storage, options });
const agent = new Agent({ id: "support", name: "Support", model, memory, ${settings} });
function ask(content) {
  const thread = conversation.threadId;
  return agent.generate(content, { memory: { thread, resource: userId } });
}
${ask}`;

const CREATE_TOOL = 'import { createTool } from "@mastra/core/tools";\n';

export const MASTRA: Framework = {
  title: "Mastra",
  language: "typescript",
  name: "@mastra/core",
  version: "1.85.0",
  fixes: [
    {
      causes: ["system_rerendered", "system_and_tools_changed", ...CONTEXT_EDITED],
      text: `Look for \`workingMemory\`, which Mastra writes into the system prompt unless you set \`useStateSignals\`, and for \`instructions\` given as a function. ${KEEP_PROMPT}`,
      code: turn({
        before: `conversation.instructions ??= renderSystemPrompt(); // once, then stored
const workingMemory = { enabled: true, useStateSignals: true };
`,
        options: ", workingMemory",
        settings: "instructions: conversation.instructions, tools",
        ask: "await ask([context, question]);",
      }),
    },
    {
      causes: ["tool_set_changed", "system_and_tools_changed"],
      text: `Look for \`activeTools\`, \`toolsets\`, and \`tools\` given as a function. ${REFUSE_IN_TOOL}`,
      code: turn({
        imports: CREATE_TOOL,
        before: `const refund = createTool({
  id: "refund",
  description: "Refunds an order.",
  inputSchema,
  execute: async (input) => (refundAllowed ? issueRefund(input) : "Refunds are not allowed yet."),
});
`,
        settings: "instructions, tools: { refund, ...tools }",
      }),
    },
    {
      causes: SHORTENED,
      text: "By default, `Memory` sends only the last 10 messages, which breaks a conversation at about its seventh turn. Send the whole thread, and when it grows too long, go on in a new one that opens with a summary. Avoid the API's compaction here: Mastra 1.85 sends its block back incomplete.",
      code: turn({
        ask: `const summary = tooLong && (await ask(${SUMMARY_PROMPT})).text;
if (summary) conversation.threadId = crypto.randomUUID();
await ask(summary ? [summary, question] : question);`,
      }),
    },
    {
      causes: ["tool_results_rewritten", "tool_use_rewritten"],
      text: "Look for `ToolCallFilter` among the `inputProcessors`. Remove it, and cap each result inside its tool.",
      code: turn({
        imports: CREATE_TOOL,
        before: `const search = createTool({
  id: "search",
  description: "Finds an order.",
  inputSchema,
  execute: async (input) => (await runSearch(input)).slice(0, 20_000),
});
`,
        settings: "instructions, tools: { ...tools, search }",
      }),
    },
  ],
};
