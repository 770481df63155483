/** Applies a mend to a request's text, so that all else is sent as it was written. */

import { Call, withBody } from "../hook/call";
import { itemTexts, parseObject, withFields } from "../hook/json-text";
import { asArray, asObject, asString } from "../json";
import type { ResponseBody } from "../read/message-folder";
import { atOnce } from "../wait";
import { type History, isOnlyThinking, isThinking, THINKING_LISTS, type Turn } from "./history";
import type { Mend } from "./remedy";

function withoutThinking(messageText: string): string {
  const parsed = atOnce(parseObject(messageText));
  const changes: Record<string, string> = {};
  for (const list of THINKING_LISTS) {
    const [items, span] = [asArray(parsed?.value[list]), parsed?.spans.get(list)];
    if (!span || !items.some(isThinking)) continue;
    changes[list] = `[${itemTexts(messageText.slice(...span)).filter((_, at) => !isThinking(items[at]))}]`;
  }
  return withFields(messageText, changes, parsed);
}

/** A message that had nothing but thinking goes too, because the API refuses an empty one. */
function messagesWithout({ request, parsed }: Call, field: string, leftOut: Turn[]): string {
  const messages = itemTexts(request.body.slice(...(parsed?.spans.get(field) ?? [])));
  for (const turn of leftOut) {
    messages[turn.index] = isOnlyThinking(turn) ? "" : withoutThinking(messages[turn.index] ?? "");
  }
  return `[${messages.filter(Boolean)}]`;
}

function droppingBlocks(setting: unknown): string {
  const thinking = asObject(setting);
  const block_binding = { ...asObject(thinking.block_binding), prefix_mismatch_behavior: "drop_block" };
  return JSON.stringify({ type: "adaptive", ...thinking, block_binding });
}

/** The call must have been parsed. The beta that `drop_block` needs is added as it is to any call. */
export function mendedCall(call: Call, { field }: History, { dropBlock, leftOut }: Mend): Call {
  const changes = {
    ...(dropBlock && call.changesToSet({ thinking: droppingBlocks(call.fields.thinking) })),
    ...(leftOut.length > 0 && { [field]: messagesWithout(call, field, leftOut) }),
  };
  return new Call(call.endpoint, withBody(call.request, withFields(call.request.body, changes, call.parsed)));
}

/** Counts the places in a mended request's response as in the request that the application made. */
export function renumbering({ leftOut }: Mend): (body: ResponseBody) => ResponseBody {
  const removed = leftOut.filter(isOnlyThinking).map(({ index }) => index);
  const original = (sent: number): number => removed.reduce((at, index) => (index <= at ? at + 1 : at), sent);
  const renumber = (text: unknown): string | undefined =>
    asString(text)?.replace(/(?<=messages\.)\d+/g, (digits) => String(original(Number(digits))));
  return (body) => {
    const entries = body.message?.input_transformations;
    if (!Array.isArray(entries)) return { ...body, errorText: renumber(body.errorText) };
    const input_transformations = entries.map(asObject).map((entry) => ({ ...entry, path: renumber(entry.path) }));
    return { ...body, message: { ...body.message, input_transformations } };
  };
}
