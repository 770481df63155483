/** LiteLLM's standard logging payload, which its callbacks write to S3, GCS, SQS, a file or an HTTP endpoint. */

import { asArray, asObject, asString, isObject, type JsonObject } from "@/sdk/json";
import { hostOf } from "@/sdk/read/endpoint";
import { type Content, type ExchangeRecord, skipped } from "../record";
import { NOT_A_MESSAGE_CALL, readCaptureLine } from "./capture";
import type { Format } from "./format";

const CALL_TYPES = /^(?:a?completion|anthropic_messages|a?responses)$/;
const REDACTED = "redacted-by-litellm";

/** On its Messages route, LiteLLM logs the answer in the chat format. A replayed turn must be read the same way. */
function asChatMessage(message: JsonObject): JsonObject {
  if (message.role !== "assistant" || !Array.isArray(message.content)) return message;
  const blocks = message.content.map(asObject);
  const ofType = (ending: string): JsonObject[] => blocks.filter(({ type }) => String(type).endsWith(ending));
  return {
    role: "assistant",
    thinking_blocks: ofType("thinking"),
    content: ofType("text"),
    tool_calls: ofType("tool_use").map(({ id, name, input }) => ({ id, function: { name, arguments: input } })),
  };
}

function failureOf({ error_str, error_information, id }: JsonObject): JsonObject {
  const { error_code, error_message } = asObject(error_information);
  const message = asString(error_message) || asString(error_str) || "";
  return {
    status: /^[45]\d\d$/.test(String(error_code)) ? error_code : 0,
    response: { error: { message } },
    response_headers: { "request-id": /"request_id": ?"(\w+)"/.exec(message)?.[1] ?? id },
  };
}

/** A callback may redact the bodies, or cut them short and so turn them into text. */
function recordedOf({ call_type, messages, response, status }: JsonObject): ExchangeRecord["recorded"] {
  const isRedacted = asObject(asArray(messages)[0]).content === REDACTED;
  if (!Array.isArray(messages) || isRedacted || (status !== "failure" && !isObject(response))) return "counts";
  // That route's payload lacks a `system` made of blocks, and the order of an answer's blocks.
  return call_type === "anthropic_messages" ? "part" : "all";
}

function read(payload: JsonObject): Content {
  const { call_type, id, model, prompt_tokens, completion_tokens } = payload;
  if (!CALL_TYPES.test(String(call_type))) return NOT_A_MESSAGE_CALL;
  if (payload.cache_hit === true) return skipped("an answer from LiteLLM's own cache");
  const recorded = recordedOf(payload);
  const messages = asArray(payload.messages).map(asObject);
  const history = String(call_type).endsWith("responses")
    ? { input: messages }
    : { messages: recorded === "part" ? messages.map(asChatMessage) : messages };
  const { choices, output } = asObject(payload.response);
  const countsOnly = { id, model, choices: [{ message: {} }], usage: { prompt_tokens, completion_tokens } };
  const content = readCaptureLine({
    time: payload.startTime,
    url: "/chat/completions",
    route: hostOf(asString(payload.api_base) ?? ""),
    user: payload.end_user,
    trace_id: payload.trace_id,
    framework: { name: "litellm" },
    request: { ...asObject(payload.model_parameters), model, ...history },
    streamed: payload.stream === true,
    ...(payload.status === "failure"
      ? failureOf(payload)
      : { response: choices || output ? payload.response : countsOnly }),
  });
  if (content.kind !== "exchange") return content;
  return { ...content, recorded, isFromService: true, hidesContent: recorded === "counts" };
}

export const litellmLog: Format = {
  matches: (record) => "call_type" in record && "startTime" in record && "model_parameters" in record,
  read,
};
