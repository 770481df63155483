import { eventSchema } from "@/ingest/event-schema";
import type { JsonObject } from "@/sdk/json";
import type { Format } from "./format";

const isEventField = (name: string): boolean => Object.hasOwn(eventSchema.shape, name);

/** Many products' records have an `id` and a `model`. Taken for events, their errors would be stored as answers. */
function matches(record: JsonObject): boolean {
  if ("messages" in record) return false;
  // With one of the two it is an event all the same, so that its refusal can name the other.
  if ("time" in record) return "id" in record || "model" in record;
  return "model" in record && "id" in record && (record.type === "message" || Object.keys(record).every(isEventField));
}

export const eventFile: Format = { matches, read: (event) => ({ kind: "event", event }) };
