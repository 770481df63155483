/** Bedrock Converse bodies, translated into the Messages format so that one reader serves both. */

import { Buffer } from "node:buffer";
import { asArray, asObject, asString, isObject, type JsonObject } from "../json";

/** Converse wraps the API's `data` text in one more layer of base64. */
export function redactedData(redactedContent: unknown): string {
  return Buffer.from(asString(redactedContent) ?? "", "base64").toString("latin1");
}

function reasoningBlock(reasoning: JsonObject): JsonObject {
  if (reasoning.redactedContent) return { type: "redacted_thinking", data: redactedData(reasoning.redactedContent) };
  const { text, signature } = asObject(reasoning.reasoningText);
  return { type: "thinking", thinking: text, signature };
}

export function toolUseBlock({ toolUseId, name, input = {}, type }: JsonObject): JsonObject {
  return { type: type === "server_tool_use" ? type : "tool_use", id: toolUseId, name, input };
}

function toolResultBlock({ toolUseId, content, status }: JsonObject): JsonObject {
  return { type: "tool_result", tool_use_id: toolUseId, content: toBlocks(content), is_error: status === "error" };
}

/** A Converse block is an object with one key, which names its kind. */
function toBlock(kind: string, value: unknown): JsonObject {
  const fields = asObject(value);
  switch (kind) {
    case "text":
      return { type: "text", text: value };
    case "reasoningContent":
      return reasoningBlock(fields);
    case "toolUse":
      return toolUseBlock(fields);
    case "toolResult":
      return toolResultBlock(fields);
    case "citationsContent":
      return {
        type: "text",
        text: asArray(fields.content).reduce((text, part) => `${text}${asObject(part).text}`, ""),
      };
    default:
      return { type: kind, value };
  }
}

/** A cache point becomes `cache_control` on its neighbour, which is no part of the history. */
function withoutCachePoints(list: unknown): JsonObject[] {
  return asArray(list)
    .map(asObject)
    .filter((item) => !item.cachePoint);
}

function toBlocks(list: unknown): JsonObject[] {
  return withoutCachePoints(list).map((block) => {
    const [kind = "unknown", value] = Object.entries(block).find(([, field]) => field !== null) ?? [];
    return toBlock(kind, value);
  });
}

function toTool(tool: JsonObject): JsonObject {
  if (!isObject(tool.toolSpec)) return asObject(tool.systemTool);
  const { inputSchema, ...spec } = tool.toolSpec;
  return { ...spec, input_schema: asObject(inputSchema).json };
}

export function fromConverseRequest(request: JsonObject): JsonObject {
  const extra = asObject(request.additionalModelRequestFields);
  return {
    ...extra,
    system: toBlocks(request.system),
    tools: [...withoutCachePoints(asObject(request.toolConfig).tools).map(toTool), ...asArray(extra.tools)],
    messages: asArray(request.messages)
      .map(asObject)
      .map(({ role, content }) => ({ role, content: toBlocks(content) })),
  };
}

export function fromConverseUsage(usage: JsonObject): JsonObject {
  const written = asArray(usage.cacheDetails)
    .map(asObject)
    .map(({ ttl, inputTokens }) => [`ephemeral_${ttl}_input_tokens`, inputTokens]);
  return {
    input_tokens: usage.inputTokens,
    output_tokens: usage.outputTokens,
    cache_read_input_tokens: usage.cacheReadInputTokens,
    cache_creation_input_tokens: usage.cacheWriteInputTokens,
    cache_creation: written.length > 0 ? Object.fromEntries(written) : undefined,
  };
}

export function fromConverseResponse(response: JsonObject): JsonObject {
  return {
    ...asObject(response.additionalModelResponseFields),
    type: "message",
    role: "assistant",
    content: toBlocks(asObject(asObject(response.output).message).content),
    stop_reason: response.stopReason,
    usage: fromConverseUsage(asObject(response.usage)),
  };
}
