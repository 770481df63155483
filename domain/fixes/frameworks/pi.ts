import {
  CONTEXT_EDITED,
  type Framework,
  KEEP_PROMPT,
  SHORTENED,
  START_FROM_SUMMARY,
  SUMMARY_PROMPT,
} from "../framework";

const turn = ({ before = "", settings = "systemPrompt, tools", first = "", content = "question" }): string =>
  `import { complete } from "@mariozechner/pi-ai";

${before}// pi leaves out thinking that has no text, so ask for its summary.
const onPayload = (payload) => ({ ...payload, thinking: { type: "adaptive", display: "summarized" } });
async function ask(content) {
  messages.push({ role: "user", content, timestamp: Date.now() });
  const answer = await complete(model, { ${settings}, messages }, { client, onPayload });
  if (answer.errorMessage) throw new Error(answer.errorMessage);
  messages.push(answer);
  return answer;
}
${first}await ask(${content});`;

export const PI: Framework = {
  title: "pi",
  language: "typescript",
  name: "@mariozechner/pi-ai",
  version: "0.73.1",
  fixes: [
    {
      causes: ["system_rerendered", "system_and_tools_changed", ...CONTEXT_EDITED],
      text: `Look for a \`systemPrompt\` that is rendered for each call, as with the date. ${KEEP_PROMPT}`,
      code: turn({
        before: "conversation.systemPrompt ??= renderSystemPrompt(); // once, then stored\n",
        settings: "systemPrompt: conversation.systemPrompt, tools",
        content: '[{ type: "text", text: context }, { type: "text", text: question }]',
      }),
    },
    {
      causes: ["tool_set_changed", "tool_schema_changed", "system_and_tools_changed"],
      text: "Look for a context whose `tools` change between calls. Store them once, and answer a call to a tool that is not allowed with an error result.",
      code: turn({
        before: "conversation.tools ??= buildTools(); // once, then stored\n",
        settings: "systemPrompt, tools: conversation.tools",
      }),
    },
    {
      causes: SHORTENED,
      text: `Look for code that cuts or summarises the context's \`messages\` and keeps the latest turns. ${START_FROM_SUMMARY}`,
      code: turn({
        first: `if (tooLong) {
  const answer = await ask(${SUMMARY_PROMPT});
  const content = answer.content.filter((block) => block.type === "text");
  if (answer.stopReason === "stop" && content.length > 0) {
    messages.splice(0, Infinity, { role: "user", content, timestamp: Date.now() });
  }
}
`,
      }),
    },
    {
      causes: ["thinking_stripped", "predecessor_missing"],
      text: `pi leaves out every thinking block whose text is empty, and no setting turns that off. Ask for \`display: "summarized"\`, so that blocks have text. One that still comes back empty is lost.`,
      code: turn({}),
    },
  ],
};
