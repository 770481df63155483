/** A `/chat/completions` response, plain or streamed, translated into a message. */

import { asArray, asCount, asObject, asString, isObject, type JsonObject, withoutNulls } from "../../json";
import type { ResponseBody } from "../message-folder";
import { assistantBlocks, joinThinking, reasoningPieces } from "./turn";

const STOP_REASONS = new Map([
  ["stop", "end_turn"],
  ["tool_calls", "tool_use"],
  ["length", "max_tokens"],
  ["content_filter", "refusal"],
]);

/** With `n` above 1, only the first answer is read. */
export function firstChoice(body: JsonObject): JsonObject {
  return asObject(asArray(body.choices).find((choice) => !Number(asObject(choice).index ?? 0)));
}

/** `prompt_tokens` includes the cached tokens, which the API's `input_tokens` does not. */
function toUsage(usage: JsonObject): JsonObject {
  const details = asObject(usage.prompt_tokens_details);
  const prompt = asCount(usage.prompt_tokens);
  const read = asCount(usage.cache_read_input_tokens ?? details.cached_tokens);
  const written = asCount(
    usage.cache_creation_input_tokens ?? details.cache_write_tokens ?? details.cache_creation_tokens,
  );
  return {
    input_tokens: prompt && Math.max(0, prompt - (read ?? 0) - (written ?? 0)),
    output_tokens: usage.completion_tokens,
    cache_read_input_tokens: read,
    cache_creation_input_tokens: written,
    cache_creation: details.cache_creation_token_details,
    speed: usage.speed,
    inference_geo: usage.inference_geo,
  };
}

function plainReasoning(message: JsonObject): string {
  return asString(message.reasoning_content) ?? asString(message.reasoning) ?? "";
}

export function fromChatResponse(body: JsonObject): ResponseBody {
  const choice = firstChoice(body);
  const answer = asObject(choice.message);
  const content = assistantBlocks(answer);
  const thinking = plainReasoning(answer);
  // A gateway that gives only the text of the thinking has lost its signature.
  if (thinking && !content.some(({ type }) => String(type).endsWith("thinking"))) {
    content.unshift({ type: "thinking", thinking });
  }
  const reason = asString(choice.finish_reason);
  const error = choice.error ?? body.error;
  if (error && content.length === 0) return { isChat: true, errorText: JSON.stringify({ error }) };
  const cutOff = Boolean(error) || reason === "error";
  const message = {
    type: "message",
    id: body.id,
    model: body.model,
    content,
    stop_reason: reason && !cutOff ? (STOP_REASONS.get(reason) ?? reason) : undefined,
    usage: isObject(body.usage) ? toUsage(body.usage) : undefined,
    input_transformations: body.input_transformations,
  };
  return { isChat: true, message, cutOff };
}

interface ToolCall {
  id?: unknown;
  function: { name?: unknown; arguments: string };
}

/** Folds the chunks of a stream, one at a time, into the response that a plain call would have returned. */
export class ChatFolder {
  private body: JsonObject = {};
  private choice: JsonObject = {};
  private text = "";
  private reasoning = "";
  private readonly thinking: JsonObject[] = [];
  private readonly calls: ToolCall[] = [];
  private readonly openCalls = new Map<unknown, ToolCall>();

  add(chunk: JsonObject): void {
    const { delta, ...choice } = firstChoice(chunk);
    this.body = { ...this.body, ...withoutNulls(chunk), id: this.body.id || chunk.id };
    this.choice = { ...this.choice, ...withoutNulls(choice) };
    const added = asObject(delta);
    this.text += asString(added.content) ?? "";
    this.reasoning += plainReasoning(added);
    const blocks = asArray(added.thinking_blocks).map(asObject);
    const pieces = blocks.length > 0 ? blocks : reasoningPieces(added.reasoning_details);
    for (const piece of pieces) joinThinking(this.thinking, piece);
    for (const call of asArray(added.tool_calls)) this.extendCall(asObject(call));
  }

  result(): ResponseBody {
    const { text: content, reasoning, thinking: thinking_blocks, calls: tool_calls } = this;
    const choices = [{ ...this.choice, message: { content, reasoning, thinking_blocks, tool_calls } }];
    const body = fromChatResponse({ ...this.body, choices });
    return { ...body, streamed: true, cutOff: body.cutOff || !this.choice.finish_reason };
  }

  private extendCall({ index, id, function: called }: JsonObject): void {
    const { name, arguments: more } = asObject(called);
    let call = this.openCalls.get(index);
    // Some gateways give every call the same index.
    if (!call || (id && id !== call.id)) {
      call = { id, function: { arguments: "" } };
      this.calls.push(call);
      this.openCalls.set(index, call);
    }
    call.function.name ||= name;
    call.function.arguments += asString(more) ?? "";
  }
}

/** OpenRouter answers 200 before the model does, and gives the status of a later failure in the body. */
export function statusInError(error: unknown): number | undefined {
  const code = Number(asObject(asObject(error).error).code);
  return Number.isInteger(code) && code >= 400 && code < 600 ? code : undefined;
}
