import { eventSchema } from "@/ingest/event-schema";
import { parseEvent } from "@/ingest/parse-event";
import type { Labels } from "@/sdk/event";
import { type JsonObject, withoutNulls } from "@/sdk/json";
import { wireLabels } from "@/sdk/text";
import { idFromContent, type Stamper } from "./exchange-event";
import { type LeftOut, refused } from "./record";

/**
 * A record of an event file may be a whole API response, or quote an error. The server would discard that text; here
 * it goes through the server's own parser first, so that it never leaves the machine.
 */
export function withoutText(
  record: JsonObject,
  labels: Labels,
  stamp: Stamper,
): { event: object; format: "event" } | LeftOut {
  const raw = {
    ...withoutNulls(record),
    id: record.id ?? record.request_id ?? idFromContent(record),
    ...(record.time == null && stamp(undefined)),
  };
  const parsed = parseEvent(raw);
  if ("error" in parsed) return refused(parsed.error);
  const { time, model, requested_model, content, error_kind, error_hint, error_hint_path } = parsed.call;
  const known = eventSchema.parse(raw);
  const error = error_kind && { kind: error_kind, hint: error_hint, hint_path: error_hint_path };
  const outline = parsed.outline && known.outline;
  return {
    format: "event",
    event: {
      ...known,
      ...labels,
      ...wireLabels(known),
      ...{ time, model, requested_model, error, outline },
      // Content that is not known is not an empty answer.
      content: known.content && content,
      ...(record.type === "message" && { imported: true }),
    },
  };
}
