/** `refused_unchanged` and `outside_client` send the user to their gateway, so no changed turn may get either. */

import fc from "fast-check";
import { expect, test } from "vitest";
import { checkFiles } from "@/cli/check/check-files";
import { folderWith, jsonLines } from "../../logs/support";
import { Chat } from "../support";

const ACQUITTALS = ["refused_unchanged", "outside_client"];
const model = "claude-fable-5-1";

const thinking = (signature: string, text: string) => ({ type: "thinking", thinking: text, signature });
const answerOf = (pair: boolean, text: string): any[] => [
  thinking("first", text),
  ...(pair ? [thinking("second", "Then")] : []),
  { type: "text", text: "Looking" },
  { type: "tool_use", id: "toolu_1", name: "count", input: { shelf: 1 } },
];

const ofType = (blocks: any[], ending: string) => blocks.filter(({ type }) => type.endsWith(ending));
const chatCalls = (blocks: any[]) =>
  ofType(blocks, "tool_use").map(({ id, name, input }) => ({
    id,
    function: { name, arguments: JSON.stringify(input) },
  }));
const chat = (turn: (blocks: any[]) => object) => ({
  url: "/v1/chat/completions",
  request: (blocks?: any[]) => ({
    model,
    messages: [
      { role: "user", content: "Hi" },
      ...(blocks
        ? [
            { role: "assistant", ...turn(blocks) },
            { role: "tool", tool_call_id: "toolu_1", content: "12" },
          ]
        : []),
    ],
  }),
  response: (blocks: any[]) => ({ model, choices: [{ finish_reason: "tool_calls", message: turn(blocks) }] }),
});
const toConverse = ({ type, thinking: text, signature, data, id, ...block }: any) => {
  if (type === "thinking") return { reasoningContent: { reasoningText: { text, signature } } };
  if (type === "redacted_thinking") return { reasoningContent: { redactedContent: btoa(data) } };
  return type === "text" ? block : { toolUse: { toolUseId: id, ...block } };
};
const toItem = ({ type, thinking: text, signature, data, id, name, input, ...block }: any) => {
  const format = "anthropic-claude-v1";
  if (type === "text") return { type: "message", role: "assistant", content: [{ type: "output_text", ...block }] };
  if (type === "tool_use") return { type: "function_call", call_id: id, name, arguments: JSON.stringify(input) };
  return { type: "reasoning", format, signature, encrypted_content: data, content: [{ text }] };
};

const FORMATS = {
  messages: {
    url: "/v1/messages",
    request: (content?: any[]) => ({
      model,
      messages: [
        { role: "user", content: "Hi" },
        ...(content
          ? [
              { role: "assistant", content },
              { role: "user", content: [{ type: "tool_result" }] },
            ]
          : []),
      ],
    }),
    response: (content: any[]) => ({ type: "message", model, content }),
  },
  converse: {
    url: `/model/anthropic.${model}/converse`,
    request: (blocks?: any[]) => ({
      messages: [
        { role: "user", content: [{ text: "Hi" }] },
        ...(blocks
          ? [
              { role: "assistant", content: blocks.map(toConverse) },
              { role: "user", content: [{ toolResult: {} }] },
            ]
          : []),
      ],
    }),
    response: (blocks: any[]) => ({ output: { message: { content: blocks.map(toConverse) } } }),
  },
  "chat with blocks": chat((blocks) => ({
    content: blocks.filter(({ type }) => type !== "tool_use"),
    tool_calls: chatCalls(blocks),
  })),
  "chat with reasoning_details": chat((blocks) => ({
    content: ofType(blocks, "text"),
    reasoning_details: ofType(blocks, "thinking").map(({ thinking: text, signature, data }) =>
      data ? { type: "reasoning.encrypted", data } : { type: "reasoning.text", text, signature },
    ),
    tool_calls: chatCalls(blocks),
  })),
  responses: {
    url: "/v1/responses",
    request: (blocks?: any[]) => ({
      model,
      input: [
        { role: "user", content: "Hi" },
        ...(blocks ? [...blocks.map(toItem), { type: "function_call_output", call_id: "toolu_1", output: "12" }] : []),
      ],
    }),
    response: (blocks: any[]) => ({ model, output: blocks.map(toItem) }),
  },
};

const setting = (fields: object) => (blocks: any[], at: number) => blocks.with(at, { ...blocks[at], ...fields });

/** Each changes the turn, most of them at its thinking block `at`. These also change what the prefix check reads. */
const PREFIX_CHANGES = {
  repeated: (blocks, at) => blocks.toSpliced(at, 0, blocks[at]),
  "sent as redacted": (blocks, at) => blocks.with(at, { type: "redacted_thinking", data: blocks[at].signature }),
  "signature changed": setting({ signature: "other" }),
  "behind its text": (blocks, at) => blocks.toSpliced(at, 1).toSpliced(-1, 0, blocks[at]),
};
const CHANGES: Record<string, (blocks: any[], at: number) => any[]> = {
  ...PREFIX_CHANGES,
  "left out": (blocks, at) => blocks.toSpliced(at, 1),
  "signature lost": setting({ signature: undefined }),
  "thinking changed": setting({ thinking: "Other" }),
  "thinking lost": setting({ thinking: undefined }),
  "given a cache_control": setting({ cache_control: { type: "ephemeral" } }),
  "turned into text": (blocks, at) => blocks.with(at, { type: "text", text: "Thought" }),
  "text changed": (blocks) => setting({ text: "Other" })(blocks, blocks.length - 2),
  "text left out": (blocks) => blocks.toSpliced(-2, 1),
  "input changed": (blocks) => setting({ input: { shelf: 2 } })(blocks, blocks.length - 1),
  "call left out": (blocks) => blocks.slice(0, -1),
};

const BINDING =
  "messages.1.content.0: Invalid `signature` in `thinking` block. It is bound to a different conversation.";
const ERRORS = [
  BINDING,
  "messages.1.content.0: Invalid `signature` in `thinking` block",
  "messages.1.content.0: `thinking` blocks in the latest assistant message cannot be modified",
  "messages.1.content.0: a new complaint about `thinking`",
];

async function causesOf(format: (typeof FORMATS)["messages"], made: any[], sent: any[], message: string) {
  const { url, request, response } = format;
  const lines = [
    { url, request: request(), response: response(made) },
    { url, request: request(sent), status: 400, response: { error: { message } } },
  ];
  return (await checkFiles([folderWith({ "a.jsonl": jsonLines(lines) })])).findings.map(({ cause }) => cause);
}

test.each<[string, any]>(Object.entries(FORMATS))(
  "%s: a turn is acquitted only if it is unchanged",
  async (_name, format) => {
    const changes = fc.constantFrom(...Object.keys(CHANGES));
    const turns = fc.tuple(fc.boolean(), fc.constantFrom("", "First"), fc.boolean());
    const property = fc.asyncProperty(
      turns,
      changes,
      fc.constantFrom(...ERRORS),
      async ([pair, text, last], name, error) => {
        const made = answerOf(pair, text);
        const sent = CHANGES[name](made, Number(pair && last));
        // Not every format can say every change.
        const asSent = (blocks: any[]) =>
          JSON.stringify(format.request(blocks)).replaceAll('"text":""', "").replace(/[,{}]/g, "");
        fc.pre(asSent(sent) !== asSent(made) && (error !== BINDING || name in PREFIX_CHANGES));
        const causes = await causesOf(format, made, sent, error);
        expect(causes).toHaveLength(1);
        expect(ACQUITTALS).not.toContain(causes[0]);
      },
    );
    await fc.assert(property, { seed: 25, numRuns: 150 });
    for (const error of ERRORS) {
      const made = answerOf(true, "First");
      expect(await causesOf(format, made, made, error)).toEqual([
        error === BINDING ? "outside_client" : "refused_unchanged",
      ]);
    }
  },
);

test.each(ERRORS)("a compaction block that lost a field is named, and a whole one is not: %s", async (error) => {
  const [summary, rest] = [{ type: "compaction", content: "Summary" }, answerOf(false, "")];
  const made = [{ ...summary, encrypted_content: "e" }, ...rest];
  expect(await causesOf(FORMATS.messages, made, [summary, ...rest], error)).toEqual(["compaction_block_changed"]);
  expect(ACQUITTALS).toContain((await causesOf(FORMATS.messages, made, made, error))[0]);
});

test.each(ERRORS)("a log that lacks part of the request acquits nobody: %s", async (message) => {
  const made = answerOf(false, "");
  const payload = { call_type: "anthropic_messages", startTime: 1_798_000_000, model, model_parameters: {} };
  const lines = [
    { ...payload, ...FORMATS.messages.request(), response: FORMATS["chat with blocks"].response(made) },
    {
      ...payload,
      ...FORMATS.messages.request(made),
      status: "failure",
      error_information: { error_code: 400, error_message: message },
    },
  ];
  const { findings } = await checkFiles([folderWith({ "a.jsonl": jsonLines(lines) })]);
  expect(findings).toMatchObject([{ cause: "unknown" }]);
});

test.each([
  ['{"a":1,"b":2}', "same length"],
  ["[cut]", "shorter"],
  ['{"a":1,"b":2,"c":3}', "longer"],
])("a tool result that became %s is called %s", async (content, change) => {
  const chat = new Chat().useTool('{"b":2,"a":1}');
  chat.messages[2].content[0].content = content;
  const { findings } = await checkFiles([folderWith({ "a.jsonl": jsonLines(chat.say().sim.capture()) })]);
  expect(findings).toMatchObject([{ cause: "tool_results_rewritten", change }]);
});
