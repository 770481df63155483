import type { CallEvent } from "@/sdk/event";
import type { Position } from "../record";
import { type OutlinedMessage, type RecordedRequest, rebuiltOutline } from "./requests";

/** The lines of a response in one file. Resumed and forked sessions repeat them, whole or in part. */
export interface Copy {
  blocksByLine: Map<unknown, CallEvent["content"]>;
  rebuilt?: { request: RecordedRequest; answer?: OutlinedMessage; blocks: number };
}

/** One attempt, gathered from its lines and held without its text. */
export interface Attempt {
  event: CallEvent;
  hasMessageId: boolean;
  time?: number;
  position: Position;
  copies: Map<string, Copy>;
}

/** A response's last line has its final usage, but a cut copy may be read after that. `later` has no empty fields. */
export function mergeInto(earlier: CallEvent, later: CallEvent): void {
  const { id, request_id, model, content, usage, thinking, conversation, release } = earlier;
  Object.assign(earlier, later);
  if (later.model === "unknown" || content?.some(({ type }) => type === "fallback")) {
    Object.assign(earlier, { model, content });
  }
  if ((later.usage?.output_tokens ?? 0) < (usage?.output_tokens ?? 0)) earlier.usage = usage;
  if (id !== request_id) earlier.id = id;
  if (thinking?.type) earlier.thinking = thinking;
  earlier.conversation = conversation ?? later.conversation;
  earlier.release = release ?? later.release;
}

/** What only all of an attempt's lines can tell. The fullest copy wins. */
export function gathered({ event, copies }: Attempt): Pick<CallEvent, "content" | "outline" | "cut_off"> {
  const content = [...copies.values()]
    .map(({ blocksByLine }) => [...blocksByLine.values()].flatMap((blocks) => blocks ?? []))
    .reduce((fullest, copy) => (copy.length > fullest.length ? copy : fullest));
  const rebuilt = [...copies.values()].map((copy) => copy.rebuilt).find((copy) => copy?.blocks === content.length);
  const outline = rebuilt && rebuiltOutline(rebuilt.request, rebuilt.answer);
  if (event.error) return { outline };
  // A person stopped it while it was thinking, so it is no empty answer.
  const wasStopped = !event.stop_reason && content.every(({ type }) => type.endsWith("thinking"));
  return { content, outline, cut_off: wasStopped || undefined };
}

/** Whether its lines show a whole response. Some versions give each line the final `stop_reason`. */
export function looksWhole(attempt: Attempt): boolean {
  const { stop_reason } = attempt.event;
  const last = gathered(attempt).content?.at(-1)?.type ?? "thinking";
  if (stop_reason === "tool_use") return last.endsWith("tool_use");
  return stop_reason === "end_turn" ? !last.endsWith("thinking") : stop_reason !== undefined;
}
