/** A gateway's `/responses` route. It is put into the chat format, as gateways do, so that one reader serves both. */

import { asArray, asObject, asString, isObject, type JsonObject, parseJson } from "../../json";
import type { ResponseBody } from "../message-folder";
import { fromChatResponse } from "./response";
import { isClaudeFormat } from "./turn";

function joinedText(parts: unknown): string {
  return asArray(parts).reduce((text: string, part) => text + (asString(asObject(part).text) ?? ""), "");
}

/** OpenRouter adds a `signature`. LiteLLM puts the API's own blocks into `encrypted_content`, and others a signature. */
function thinkingBlocks({ signature, encrypted_content, format, content, summary }: JsonObject): unknown[] {
  if (!isClaudeFormat(format)) return [];
  const sealed = asString(encrypted_content);
  const blocks = sealed?.startsWith("[") && parseJson(sealed);
  if (Array.isArray(blocks)) return blocks;
  const thinking = joinedText(content) || joinedText(summary);
  if (sealed && format && !signature && !thinking) return [{ type: "redacted_thinking", data: sealed }];
  return [{ type: "thinking", thinking, signature: signature || sealed }];
}

function toPart(part: JsonObject): JsonObject {
  const { type, text, image_url, file_id, file_data, file_url } = part;
  if (type === "input_text" || type === "output_text") return { type: "text", text };
  if (type === "input_image") return { type: "image_url", image_url: image_url ?? file_id };
  return type === "input_file" ? { type: "file", file: { file_id, file_data, file_url } } : part;
}

const toContent = (content: unknown): JsonObject[] =>
  typeof content === "string" ? [{ type: "text", text: content }] : asArray(content).map(asObject).map(toPart);

function isAssistants({ type, role }: JsonObject): boolean {
  return role === "assistant" || type === "reasoning" || String(type).endsWith("_call");
}

/** The items of one answer, as one message. Its thinking stays where it stood among its text. */
function assistantMessage(items: JsonObject[]): JsonObject {
  return {
    role: "assistant",
    content: items.flatMap((item) => (item.type === "reasoning" ? thinkingBlocks(item) : toContent(item.content))),
    tool_calls: items
      .filter(({ call_id }) => call_id)
      .map(({ call_id, name, arguments: written, input }) => ({
        id: call_id,
        function: { name, arguments: written ?? input },
      })),
  };
}

function toMessages(items: JsonObject[]): JsonObject[] {
  const runs: JsonObject[][] = [];
  for (const item of items) {
    const last = runs.at(-1);
    if (last && isAssistants(item) && isAssistants(asObject(last[0]))) last.push(item);
    else runs.push([item]);
  }
  return runs.map((run) => {
    const { role, content, call_id, output } = asObject(run[0]);
    if (isAssistants(asObject(run[0]))) return assistantMessage(run);
    return call_id
      ? { role: "tool", tool_call_id: call_id, content: toContent(output) }
      : { role, content: toContent(content) };
  });
}

export function toChatRequest(request: JsonObject): JsonObject {
  const { input, instructions, tools, previous_response_id, conversation } = request;
  const items = typeof input === "string" ? [{ role: "user", content: input }] : asArray(input).map(asObject);
  const isHeldByGateway = previous_response_id || conversation || items.some(({ type }) => type === "item_reference");
  const system = instructions ? [{ role: "system", content: instructions }] : [];
  return {
    ...request,
    tools: asArray(tools).map((tool) => (asObject(tool).type === "function" ? { function: tool } : tool)),
    // Part of a history would look like an edit of it.
    messages: isHeldByGateway ? undefined : [...system, ...toMessages(items)],
  };
}

export function fromResponsesBody(body: JsonObject): ResponseBody {
  const message = assistantMessage(asArray(body.output).map(asObject));
  const { input_tokens, output_tokens, input_tokens_details, ...usage } = asObject(body.usage);
  const stoppedBy = asObject(body.incomplete_details).reason === "content_filter" ? "content_filter" : "length";
  const finished = asArray(message.tool_calls).length > 0 ? "tool_calls" : "stop";
  const { status = "completed" } = body;
  const finish_reason = status === "completed" ? finished : status === "incomplete" ? stoppedBy : "error";
  const counts = {
    prompt_tokens: input_tokens,
    completion_tokens: output_tokens,
    prompt_tokens_details: input_tokens_details,
  };
  return fromChatResponse({
    ...body,
    choices: [{ message, finish_reason }],
    usage: isObject(body.usage) ? { ...usage, ...counts } : undefined,
  });
}

/** A stream's last event holds the whole response. One that is cut off leaves the items that it had begun. */
export class ResponsesFolder {
  private response: JsonObject = {};
  private readonly items = new Map<unknown, unknown>();

  add(event: JsonObject): void {
    if (isObject(event.response)) this.response = event.response;
    else if (isObject(event.item)) this.items.set(event.output_index, event.item);
    else if (event.type === "error") this.response = { ...this.response, error: event.error ?? event };
  }

  result(): ResponseBody {
    const { output, status = "in_progress" } = this.response;
    const items = asArray(output).length > 0 ? output : [...this.items.values()];
    return { ...fromResponsesBody({ ...this.response, status, output: items }), streamed: true };
  }
}
