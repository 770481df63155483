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
  settings = "instructions, tools",
  first = "",
  content = "question",
}): string =>
  `import { generateText, isStepCount${imports} } from "ai";

${before}const settings = { model, ${settings}, stopWhen: isStepCount(20) };
${first}messages.push({ role: "user", content: ${content} });
const result = await generateText({ ...settings, messages });
messages.push(...result.responseMessages); // every step, as it came`;

export const AI_SDK: Framework = {
  title: "AI SDK",
  language: "typescript",
  name: "ai",
  version: "7.1.5",
  fixes: [
    {
      causes: ["system_rerendered", "system_and_tools_changed", ...CONTEXT_EDITED],
      text: `Look for \`instructions\` (or \`system\`) built anew for each call, and for a \`prepareStep\` that changes them or the messages. ${KEEP_PROMPT}`,
      code: turn({
        before: "conversation.instructions ??= renderSystemPrompt(); // once, then stored\n",
        settings: "instructions: conversation.instructions, tools",
        content: '[{ type: "text", text: context }, { type: "text", text: question }]',
      }),
    },
    {
      causes: ["tool_set_changed", "system_and_tools_changed"],
      text: `Look for \`activeTools\`, also in \`prepareStep\`, and for \`tools\` chosen anew for each call. ${REFUSE_IN_TOOL}`,
      code: turn({
        imports: ", tool",
        before: `const refund = tool({
  inputSchema,
  execute: async (input) => (refundAllowed ? issueRefund(input) : "Refunds are not allowed yet."),
});
`,
        settings: "instructions, tools: { refund, ...tools }",
      }),
    },
    {
      causes: SHORTENED,
      text: `Look for \`pruneMessages({ toolCalls })\`, which removes whole turns, and for a \`slice\` of the messages. ${START_FROM_SUMMARY} Avoid the API's compaction here: AI SDK 7 sends its block back incomplete.`,
      code: turn({
        first: `if (tooLong) {
  messages.push({ role: "user", content: ${SUMMARY_PROMPT} });
  const summary = await generateText({ ...settings, messages });
  messages.push(...summary.responseMessages);
  if (summary.text) messages.splice(0, Infinity, { role: "user", content: summary.text });
}
`,
      }),
    },
    {
      causes: ["tool_results_rewritten", "tool_use_rewritten"],
      text: "Look for `pruneMessages({ toolCalls })`, and for a `prepareStep` that shortens old results. Cap each result inside its tool, and leave it in the history.",
      code: turn({
        imports: ", tool",
        before:
          "const search = tool({ inputSchema, execute: async (input) => (await runSearch(input)).slice(0, 20_000) });\n",
        settings: "instructions, tools: { ...tools, search }",
      }),
    },
    {
      causes: NOT_REPLAYED,
      text: `Look for \`pruneMessages({ reasoning })\`, and for stored messages that lose their \`providerOptions\`, which hold the signatures. Store \`responseMessages\` whole.`,
      code: turn({}),
    },
  ],
};
