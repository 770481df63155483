/** A `/chat/completions` request, translated into the Messages request that a gateway makes of it. */

import { asArray, asObject, asString, isObject, type JsonObject } from "../../json";
import { contentBlocks } from "../../outline/canonical";
import { toChatRequest } from "./responses-route";
import { assistantBlocks } from "./turn";

const CHAT_FIELDS = ["tool_calls", "tool_call_id", "reasoning_details", "thinking_blocks"];

interface Turn {
  role: "user" | "assistant" | "system";
  content: JsonObject[];
}

/** For a record without a URL. */
export function looksLikeChatRequest({ messages, tools, input }: JsonObject): boolean {
  return (
    (!messages && input !== undefined) ||
    asArray(tools).some((tool) => isObject(asObject(tool).function)) ||
    asArray(messages).some((message) => CHAT_FIELDS.some((name) => name in asObject(message)))
  );
}

function toBlock(part: JsonObject): JsonObject {
  if (part.type === "file") return { type: "document", source: part.file };
  if (part.type !== "image_url") return part;
  const url = asString(part.image_url) ?? asString(asObject(part.image_url).url) ?? "";
  return { type: "image", source: url.startsWith("data:") ? { type: "base64", data: url } : { type: "url", url } };
}

function toTurn(message: JsonObject): Turn {
  const { role } = message;
  if (role === "assistant") return { role, content: assistantBlocks(message) };
  const content = contentBlocks(message.content).map(asObject).map(toBlock);
  if (role === "system" || role === "developer") return { role: "system", content };
  if (role !== "tool") return { role: "user", content };
  return { role: "user", content: [{ type: "tool_result", tool_use_id: message.tool_call_id, content }] };
}

function toTool(tool: JsonObject): JsonObject {
  if (!isObject(tool.function)) return tool;
  const { name, description, parameters } = tool.function;
  return { name, description, input_schema: parameters, defer_loading: tool.defer_loading };
}

export function fromChatRequest(request: JsonObject): JsonObject {
  const { model, stream, thinking, tools, messages } =
    request.messages || !request.input ? request : toChatRequest(request);
  const turns: Turn[] = [];
  for (const turn of asArray(messages).map(asObject).map(toTurn)) {
    const last = turns.at(-1);
    if (last?.role === turn.role && turn.role !== "assistant") last.content = last.content.concat(turn.content);
    else turns.push(turn);
  }
  // Some gateways move later system messages up here too. Assuming so would accuse the users of the others.
  const system = turns[0]?.role === "system" ? turns.shift()?.content : undefined;
  return {
    model,
    stream,
    thinking,
    system,
    tools: asArray(tools).map(asObject).map(toTool),
    messages: Array.isArray(messages) ? turns : undefined,
  };
}
