/** Where a request holds thinking, in the format in which the client wrote it. */

import { asArray, asObject, asString, isObject, type JsonObject } from "../json";
import { toChatRequest } from "../read/chat/responses-route";
import { assistantBlocks, reasoningPieces } from "../read/chat/turn";
import { redactedData } from "../read/converse";

/** The last two are those of chat gateways. */
export const THINKING_LISTS = ["content", "thinking_blocks", "reasoning_details"];

/** An assistant message with thinking. Its blocks stay or go together, since the API refuses a part of them. */
export interface Turn {
  index: number;
  message: JsonObject;
  signatures: string[];
  /** Some block has a field named `signature`. Redacted and unsigned ones have none. */
  isSearchable: boolean;
}

export interface History {
  /** The field that holds the history. `input` is that of `/responses`. */
  field: "messages" | "input";
  messages: JsonObject[];
  turns: Turn[];
  /** The index of the first message of the open tool turn, if there is one. */
  openFrom?: number;
}

export function isThinking(item: unknown): boolean {
  const { type, reasoningContent } = asObject(item);
  if (type === "thinking" || type === "redacted_thinking" || isObject(reasoningContent)) return true;
  return asString(type)?.startsWith("reasoning.") === true && reasoningPieces([item]).length > 0;
}

function signatureField(block: unknown): string | undefined {
  const { signature, reasoningContent } = asObject(block);
  return asString(signature ?? asObject(asObject(reasoningContent).reasoningText).signature);
}

function signatureOf(block: unknown): string {
  const { data, reasoningContent } = asObject(block);
  return signatureField(block) ?? asString(data) ?? redactedData(asObject(reasoningContent).redactedContent);
}

function thinkingOf(message: JsonObject): unknown[] {
  return THINKING_LISTS.flatMap((list) => asArray(message[list]).filter(isThinking));
}

export function signaturesOf(message: JsonObject): string[] {
  return thinkingOf(message).map(signatureOf).filter(Boolean);
}

/** A chat message may hold a block in pieces, or in two lists. */
export function blockCount({ message }: Turn): number {
  const blocks = asArray(message.content).filter(isThinking);
  return blocks.length || assistantBlocks(message).filter(isThinking).length;
}

export function isOnlyThinking({ message: { content, tool_calls } }: Turn): boolean {
  return asArray(tool_calls).length === 0 && !asString(content) && asArray(content).every(isThinking);
}

function answersTool({ role, content }: JsonObject = {}): boolean {
  const isResult = ({ type, toolResult }: JsonObject): boolean => type === "tool_result" || isObject(toolResult);
  return role === "tool" || asArray(content).map(asObject).some(isResult);
}

/** An item of `/responses` as a message. Its thinking is an item of its own, so it goes whole. */
function itemAsMessage(item: JsonObject): JsonObject {
  if (item.type === "reasoning") return asObject(asArray(toChatRequest({ input: [item] }).messages)[0]);
  return item.call_id ? { ...item, role: "output" in item ? "tool" : "assistant" } : item;
}

export function readHistory(body: JsonObject): History {
  const field = Array.isArray(body.input) ? "input" : "messages";
  const items = asArray(body[field]).map(asObject);
  const messages = field === "input" ? items.map(itemAsMessage) : items;
  const isSearchable = (index: number): boolean =>
    (field === "input" ? [items[index]] : thinkingOf(asObject(items[index]))).some(signatureField);
  const turns = messages.flatMap((message, index) =>
    message.role === "assistant" && thinkingOf(message).length > 0
      ? [{ index, message, signatures: signaturesOf(message), isSearchable: isSearchable(index) }]
      : [],
  );
  // Text that directly follows tool results joins them, and opens no turn.
  const opened = messages.findLastIndex(
    (message, index) => message.role === "user" && !answersTool(message) && !answersTool(messages[index - 1]),
  );
  const isOpen = messages.findLastIndex(({ role }) => role === "assistant") > opened;
  return { field, messages, turns, openFrom: isOpen ? opened + 1 : undefined };
}
