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
  `import { Agent, run${imports} } from "@openai/agents";

${before}const agent = new Agent({ name: "Support", model, ${settings} });
async function ask(content) {
  const result = await run(agent, [...conversation.messages, { role: "user", content }]);
  conversation.messages = result.history; // every item, as it came
  return result.finalOutput;
}
${first}await ask(${content});`;

export const OPENAI_AGENTS: Framework = {
  title: "OpenAI Agents",
  language: "typescript",
  name: "@openai/agents",
  version: "0.20.0",
  fixes: [
    {
      causes: ["system_and_tools_changed"],
      text: "Look for `handoffs`. A handoff gives the same history another prompt and other tools, and OpenAI Agents has no safe way to do that. Call the other agent through `asTool`, which gives it a history of its own.",
      code: turn({
        before: `const billing = new Agent({ name: "Billing", model, instructions: billingInstructions });
const askBilling = billing.asTool({ toolName: "ask_billing", toolDescription: "Answers a question about a bill." });
`,
        settings: "instructions, tools: [askBilling, ...tools]",
      }),
    },
    {
      causes: ["system_rerendered", ...CONTEXT_EDITED],
      text: `Look for \`instructions\` given as a function, and for \`callModelInputFilter\`. ${KEEP_PROMPT}`,
      code: turn({
        before: "conversation.instructions ??= renderSystemPrompt(); // once, then stored\n",
        settings: "instructions: conversation.instructions, tools",
        content: '[{ type: "input_text", text: context }, { type: "input_text", text: question }]',
      }),
    },
    {
      causes: ["tool_set_changed"],
      text: `Look for \`isEnabled\` on a tool or a handoff. ${REFUSE_IN_TOOL}`,
      code: turn({
        imports: ", tool",
        before: `const refund = tool({
  name: "refund",
  description: "Refunds an order.",
  parameters: inputSchema,
  execute: (input) => (refundAllowed ? issueRefund(input) : "Refunds are not allowed yet."),
});
`,
        settings: "instructions, tools: [refund, ...tools]",
      }),
    },
    {
      causes: SHORTENED,
      text: `Look for a \`sessionInputCallback\`, \`callModelInputFilter\` or handoff's \`inputFilter\` that cuts the history. ${START_FROM_SUMMARY}`,
      code: turn({
        first: `if (tooLong) {
  const summary = await ask(${SUMMARY_PROMPT});
  if (summary) conversation.messages = [{ role: "user", content: summary }];
}
`,
      }),
    },
    {
      causes: NOT_REPLAYED,
      text: `Look for \`stream: true\`. In a streamed run, thinking items share one id, so the newest takes the place of the first. Set \`reasoningItemIdPolicy\` to \`omit\`, and pass \`result.history\` back whole.`,
      code: `import { run } from "@openai/agents";

const input = [...conversation.messages, { role: "user", content: question }];
const result = await run(agent, input, { stream: true, reasoningItemIdPolicy: "omit" });
for await (const text of result.toTextStream()) show(text);
await result.completed;
conversation.messages = result.history; // every item, as it came`,
    },
  ],
};
