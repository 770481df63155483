import type { CallEvent } from "@/sdk/event";
import { withoutNulls } from "@/sdk/json";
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

/** A response's last line has its final usage, but a cut copy of the response may be read after that. */
export function merged(earlier: CallEvent, later: CallEvent): CallEvent {
  const keepsModel = later.model === "unknown" || earlier.content?.some(({ type }) => type === "fallback");
  const isBehind = (later.usage?.output_tokens ?? 0) < (earlier.usage?.output_tokens ?? 0);
  return {
    ...earlier,
    ...withoutNulls({ ...later }),
    ...(keepsModel && { model: earlier.model, content: earlier.content }),
    ...(isBehind && { usage: earlier.usage }),
    id: earlier.id === earlier.request_id ? later.id : earlier.id,
    thinking: earlier.thinking?.type ? earlier.thinking : (later.thinking ?? earlier.thinking),
    conversation: earlier.conversation ?? later.conversation,
    release: earlier.release ?? later.release,
  };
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
