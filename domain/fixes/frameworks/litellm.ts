import {
  CONTEXT_EDITED,
  type Framework,
  KEEP_PROMPT,
  NOT_REPLAYED,
  SHORTENED,
  START_FROM_SUMMARY,
  SUMMARY_PROMPT,
} from "../framework";

const turn = ({ before = "", system = "system", tools = "tools", first = "", content = "question" }): string =>
  `import litellm

${before}def ask(content):
    messages.append({"role": "user", "content": content})
    history = [{"role": "system", "content": ${system}}, *messages]
    answer = litellm.completion(model=model, client=client, tools=${tools}, messages=history).choices[0].message
    messages.append(answer.model_dump())  # with its thinking_blocks
    return answer

${first}ask(${content})`;

export const LITELLM: Framework = {
  title: "LiteLLM",
  language: "python",
  name: "litellm",
  version: "1.82.6",
  fixes: [
    {
      causes: ["system_rerendered", "system_and_tools_changed", ...CONTEXT_EDITED],
      text: `Look for a second \`system\` message: LiteLLM 1.82 moves every one into the system prompt, wherever it stands. ${KEEP_PROMPT}`,
      code: turn({
        before: 'conversation.setdefault("system", render_system_prompt())  # once, then stored\n\n',
        system: 'conversation["system"]',
        content: '[{"type": "text", "text": context}, {"type": "text", "text": question}]',
      }),
    },
    {
      causes: ["tool_set_changed", "tool_schema_changed", "system_and_tools_changed"],
      text: "Look for `tools` that change between calls, or are left out of some. Store them once, and answer a call to a tool that is not allowed with an error result.",
      code: turn({
        before: 'conversation.setdefault("tools", build_tools())  # once, then stored\n\n',
        tools: 'conversation["tools"]',
      }),
    },
    {
      causes: SHORTENED,
      text: `Look for \`trim_messages\`, and for a slice of the messages. ${START_FROM_SUMMARY}`,
      code: turn({
        first: `if too_long:
    summary = ask(${SUMMARY_PROMPT})
    if summary.content and not summary.tool_calls:
        messages[:] = [{"role": "user", "content": summary.content}]
`,
      }),
    },
    {
      causes: NOT_REPLAYED,
      text: `Look for an assistant message rebuilt from \`content\` and \`tool_calls\`, without its \`thinking_blocks\`. Store the message whole.`,
      code: turn({}),
    },
  ],
};
