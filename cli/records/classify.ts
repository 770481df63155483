import { asObject, isObject, type JsonObject } from "@/sdk/json";
import { readCaptureLine } from "./capture";
import { readHarEntry } from "./har";
import { type Content, type InputRecord, type Place, refused } from "./record";

/** Every line of a transcript has a `type` and one of these. */
const TRANSCRIPT_FIELDS = ["sessionId", "uuid", "leafUuid", "messageId", "message", "attachment"];

function isTranscriptLine(record: JsonObject): boolean {
  return typeof record.type === "string" && TRANSCRIPT_FIELDS.some((field) => field in record);
}

function classify(record: unknown): Content {
  if (!isObject(record)) return refused("not a JSON object");
  if ("startedDateTime" in record) return readHarEntry(record);
  const isEvent = "model" in record && ("id" in record || "time" in record) && !("messages" in record);
  if (record.request != null && (!isEvent || "response" in record)) return readCaptureLine(record);
  if (isEvent) return { kind: "event", event: record };
  if (isTranscriptLine(record)) return { kind: "transcript", line: record };
  return refused("not a line of a capture, an event, a HAR file or a line of a Claude Code transcript");
}

/** The records in one JSON value, told apart by content. */
export function recordsIn(value: unknown, place: Place): InputRecord[] {
  const { log, events } = asObject(value);
  const harEntries = asObject(log).entries;
  const list = harEntries ?? events ?? value;
  if (!Array.isArray(list)) return [{ ...classify(value), place, source: value }];
  return list.map((source, index) => ({
    ...(list === harEntries ? readHarEntry(asObject(source)) : classify(source)),
    place: { ...place, entry: index + 1 },
    source,
  }));
}
