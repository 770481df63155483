import {
  CONTEXT_EDITED,
  type Framework,
  KEEP_PROMPT,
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
  `import { Agent, NullConversationManager${imports} } from "@strands-agents/sdk";

${before}const conversationManager = new NullConversationManager(); // the default one drops old messages
async function ask(content) {
  const agent = new Agent({ model, ${settings}, conversationManager, messages: conversation.messages });
  const result = await agent.invoke(content);
  conversation.messages = agent.messages;
  return result.lastMessage.content.filter((block) => block.type === "textBlock");
}
${first}await ask(${content});`;

const SUMMARISING = turn({
  first: `if (tooLong) {
  const summary = await ask(${SUMMARY_PROMPT});
  if (summary.length > 0) conversation.messages = [{ role: "user", content: summary }];
}
`,
});

export const STRANDS: Framework = {
  title: "Strands",
  language: "typescript",
  name: "@strands-agents/sdk",
  version: "1.19.0",
  fixes: [
    {
      causes: ["system_and_tools_changed"],
      text: `Look for \`SummarizingConversationManager\`, which sends the history's thinking under a prompt of its own, and for agents that share their messages. Keep one \`systemPrompt\` and one set of tools for a conversation. ${START_FROM_SUMMARY}`,
      code: SUMMARISING,
    },
    {
      causes: ["system_rerendered", ...CONTEXT_EDITED],
      text: `Look for a \`systemPrompt\` that is rendered for each request, or set by a hook. ${KEEP_PROMPT}`,
      code: turn({
        before: "conversation.systemPrompt ??= renderSystemPrompt(); // once, then stored\n",
        settings: "systemPrompt: conversation.systemPrompt, tools",
        content: "[{ text: context }, { text: question }]",
      }),
    },
    {
      causes: ["tool_set_changed"],
      text: `Look for changes to \`toolRegistry\`, and for \`tools\` chosen anew for each request. ${REFUSE_IN_TOOL}`,
      code: turn({
        imports: ", tool",
        before: `const refund = tool({
  name: "refund",
  description: "Refunds an order.",
  inputSchema,
  callback: (input) => (refundAllowed ? issueRefund(input) : "Refunds are not allowed yet."),
});
`,
        settings: "systemPrompt, tools: [refund, ...tools]",
      }),
    },
    {
      causes: SHORTENED,
      text: `By default, \`SlidingWindowConversationManager\` keeps 40 messages, which breaks a conversation with tools at about its twelfth turn. \`SummarizingConversationManager\` breaks it too. Use neither. ${START_FROM_SUMMARY} Avoid the API's compaction here: Strands 1.19 drops its block.`,
      code: SUMMARISING,
    },
    {
      causes: ["signature_changed"],
      text: "Strands 1.19 damages a `redacted_thinking` block when it copies a message, and has no safe way around that: leave rescue on. If the refused block is a `thinking` block, look for stored messages that lose its `signature`.",
    },
    {
      causes: ["tool_results_rewritten", "media_stripped"],
      text: "The default `SlidingWindowConversationManager` cuts old tool results when the context overflows (`shouldTruncateResults`). Turn the manager off, and cap each result inside its tool.",
      code: turn({
        imports: ", tool",
        before: `const search = tool({
  name: "search",
  description: "Finds an order.",
  inputSchema,
  callback: async (input) => (await runSearch(input)).slice(0, 20_000),
});
`,
        settings: "systemPrompt, tools: [search]",
      }),
    },
  ],
};
