/**
 * An assistant's turn in the OpenAI chat format, which keeps thinking, text and tool calls in separate fields and so
 * loses their order. A response and its replay are put in the same order here, so that the loss never looks like an edit.
 */

import { asArray, asObject, asString, type JsonObject, parseJson } from "../../json";
import { contentBlocks } from "../../outline/canonical";

/** LiteLLM lists the API's own tools among the tool calls. */
const SERVER_TOOL_ID = /^(?:srvtoolu|mcptoolu)_/;

function isThinking({ type }: JsonObject): boolean {
  return type === "thinking" || type === "redacted_thinking";
}

/** Streams deliver a block in pieces, of which the last has the signature. `index` tells OpenRouter's blocks apart. */
export function joinThinking(blocks: JsonObject[], piece: JsonObject): void {
  const last = blocks.at(-1);
  const isSameBlock = last?.type === "thinking" && piece.type === "thinking" && last.index === piece.index;
  if (!isSameBlock || (last.signature && last.signature !== piece.signature)) {
    if (piece.type !== "thinking" || piece.thinking || piece.signature) blocks.push({ ...piece });
  } else if (!last.signature) {
    last.thinking = (asString(last.thinking) ?? "") + (asString(piece.thinking) ?? "");
    last.signature = piece.signature;
  }
}

/** OpenRouter marks each piece of reasoning with its maker's `format`. */
export function isClaudeFormat(format: unknown): boolean {
  return /^(?:anthropic|unknown)/.test(asString(format) ?? "unknown");
}

/** OpenRouter's `reasoning_details`, without those that other makers' models left in the history. */
export function reasoningPieces(details: unknown): JsonObject[] {
  return asArray(details)
    .map(asObject)
    .filter(({ format }) => isClaudeFormat(format))
    .flatMap(({ type, text, signature, data, index }): JsonObject[] => {
      if (type === "reasoning.encrypted") return [{ type: "redacted_thinking", data }];
      return type === "reasoning.text" ? [{ type: "thinking", thinking: text ?? "", signature, index }] : [];
    });
}

/** A block that stood behind text, or was sent twice, is marked: the API may have seen what this reader smooths over. */
function thinkingOf(message: JsonObject, parts: JsonObject[]): JsonObject[] {
  // LiteLLM prefers blocks inside `content` to `thinking_blocks`, and passes either on as they are.
  for (const list of [parts, asArray(message.thinking_blocks).map(asObject)]) {
    const firstText = list.findIndex(({ text }) => text);
    const marked = list.map((part, at) => (firstText >= 0 && at > firstText ? { ...part, rearranged: true } : part));
    if (list.some(isThinking)) return marked.filter(isThinking);
  }
  const blocks: JsonObject[] = [];
  for (const piece of reasoningPieces(message.reasoning_details)) {
    const last = blocks.at(-1);
    if (piece.signature && piece.signature === last?.signature) last.rearranged = true;
    joinThinking(blocks, piece);
  }
  return blocks;
}

function toolUse({ id, function: called }: JsonObject): JsonObject {
  const { name, arguments: written } = asObject(called);
  const input = typeof written === "string" ? (parseJson(written || "{}") ?? written) : (written ?? {});
  return { type: SERVER_TOOL_ID.test(asString(id) ?? "") ? "server_tool_use" : "tool_use", id, name, input };
}

export function assistantBlocks(message: JsonObject): JsonObject[] {
  const parts = contentBlocks(message.content).map(asObject);
  const thinking = thinkingOf(message, parts);
  const text = parts.map((part) => asString(part.text) ?? "").join("");
  const calls = asArray(message.tool_calls).map(asObject).map(toolUse);
  const serverCalls = calls.filter(({ type }) => type === "server_tool_use");
  return [
    // The model thinks again after each server tool. Side by side, those blocks would pass for swallowed text.
    ...serverCalls.flatMap((call, index) => [...thinking.slice(index, index + 1), call]),
    ...thinking.slice(serverCalls.length),
    ...(text ? [{ type: "text", text }] : []),
    ...calls.filter(({ type }) => type === "tool_use"),
  ];
}
