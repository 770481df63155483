import {
  CONTEXT_EDITED,
  type Framework,
  KEEP_PROMPT,
  NOT_REPLAYED,
  REFUSE_IN_TOOL,
  SHORTENED,
  START_FROM_SUMMARY,
  SUMMARY_PROMPT,
} from "../framework";

const turn = ({
  imports = "",
  before = "",
  settings = "systemPrompt, tools",
  first = "",
  content = "question",
}): string =>
  `import { createAgent${imports} } from "langchain";

${before}const agent = createAgent({ model, ${settings} });
async function ask(content) {
  const state = await agent.invoke({ messages: [...conversation.messages, { role: "user", content }] });
  conversation.messages = state.messages; // every message, as it came
  return state.messages.at(-1).text;
}
${first}await ask(${content});`;

export const LANGCHAIN: Framework = {
  title: "LangChain and LangGraph",
  language: "typescript",
  name: "@langchain/anthropic",
  version: "1.6.6",
  fixes: [
    {
      causes: ["system_rerendered", "system_and_tools_changed", ...CONTEXT_EDITED],
      text: `Look for \`dynamicSystemPromptMiddleware\`, and for a \`wrapModelCall\` or graph node that renders a prompt on each call. ${KEEP_PROMPT}`,
      code: turn({
        before: "conversation.systemPrompt ??= renderSystemPrompt(); // once, then stored\n",
        settings: "systemPrompt: conversation.systemPrompt, tools",
        content: '[{ type: "text", text: context }, { type: "text", text: question }]',
      }),
    },
    {
      causes: ["tool_set_changed", "system_and_tools_changed"],
      text: `Look for a \`wrapModelCall\` that filters \`request.tools\`, and for graph nodes that share messages but call \`bindTools\` with different tools. ${REFUSE_IN_TOOL}`,
      code: turn({
        imports: ", tool",
        before: `const refund = tool(async (input) => (refundAllowed ? issueRefund(input) : "Refunds are not allowed yet."), {
  name: "refund",
  schema: inputSchema,
});
`,
        settings: "systemPrompt, tools: [refund, ...tools]",
      }),
    },
    {
      causes: SHORTENED,
      text: `Look for \`summarizationMiddleware\`, \`trimMessages\` and \`RemoveMessage\`. ${START_FROM_SUMMARY} With a checkpointer, go on under a new \`thread_id\`. Avoid the API's compaction here: LangChain 1.6 sends its block back incomplete.`,
      code: turn({
        first: `if (tooLong) {
  const summary = await ask(${SUMMARY_PROMPT});
  if (summary) conversation.messages = [{ role: "user", content: summary }];
}
`,
      }),
    },
    {
      causes: ["tool_results_rewritten", "tool_use_rewritten"],
      text: "Look for `contextEditingMiddleware` with `ClearToolUsesEdit`, which edits the history in your process. Remove it, and cap each result inside its tool.",
      code: turn({
        imports: ", tool",
        before: `const search = tool(async (input) => (await runSearch(input)).slice(0, 20_000), {
  name: "search",
  schema: inputSchema,
});
`,
        settings: "systemPrompt, tools: [search]",
      }),
    },
    {
      causes: NOT_REPLAYED,
      text: `Look for an \`AIMessage\` rebuilt from its \`text\` and \`tool_calls\`, which loses the thinking in its \`content\`. Keep the agent's messages whole.`,
      code: turn({}),
    },
  ],
};
