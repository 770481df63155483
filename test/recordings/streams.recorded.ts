import { readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { readExchange } from "@/sdk/read/exchange";
import { RECORDINGS } from "./folder";

const read = (exchange: object): any =>
  readExchange(exchange, { time: "2026-12-25T09:30:00.000Z", makeId: () => "made" });
const recorded = (name: string) => readFileSync(path.join(RECORDINGS, name), "utf8");

function readCassette(name: string) {
  return parse(recorded(name), { customTags: ["binary"] }).interactions.map(({ request, response }: any) =>
    read({
      url: request.uri,
      request: request.body,
      status: response.status.code,
      response: response.parsed_body ?? response.body.string,
    }),
  );
}

test.each([
  [
    "fallback",
    {
      model: "claude-opus-4-8",
      content: [{ type: "fallback" }, { type: "text", chars: 66 }],
      stop_reason: "end_turn",
      usage: { input_tokens: 412, output_tokens: 264 },
    },
  ],
  ["refusal", { model: "claude-fable-5", content: [], stop_reason: "refusal", usage: { output_tokens: 5 } }],
  [
    "context-editing",
    { content: [{ type: "thinking" }, { type: "text" }], context_edits: undefined, usage: { output_tokens: 53 } },
  ],
])("streams/%s.sse", (name, expected) => {
  const event = read({ response: recorded(`streams/${name}.sse`) });
  expect(event).toMatchObject({ status: 200, streamed: true, cut_off: undefined, ...expected });
});

test("converse/tool-loop.yaml", () => {
  const [first, second] = readCassette("converse/tool-loop.yaml");
  expect(first).toMatchObject({
    model: "us.anthropic.claude-3-7-sonnet-20250219-v1:0",
    route: "bedrock-runtime.us-east-1.amazonaws.com",
    thinking: { type: "enabled" },
    input_transformations: undefined,
    content: [{ type: "thinking" }, { type: "text" }, { type: "tool_use", name: "get_user_country" }],
    stop_reason: "tool_use",
    usage: { input_tokens: 397, output_tokens: 130 },
  });
  expect(second).toMatchObject({ content: [{ type: "text" }], stop_reason: "end_turn" });
  expect(second.outline.messages.slice(0, 2)).toEqual([...first.outline.messages, first.outline.response]);
  expect(second.outline.tools).toEqual([expect.stringContaining("get_user_country")]);
});

test("converse/redacted-streamed.yaml, in AWS's binary event stream", () => {
  const [event] = readCassette("converse/redacted-streamed.yaml");
  expect(event).toMatchObject({
    status: 200,
    streamed: true,
    cut_off: undefined,
    content: [{ type: "redacted_thinking" }, { type: "redacted_thinking" }, { type: "text" }],
    stop_reason: "end_turn",
    usage: { input_tokens: 92, output_tokens: 253 },
  });
  expect(event.outline.response).toMatch(/^a r\S+ r\S+ t\S+$/);
});
