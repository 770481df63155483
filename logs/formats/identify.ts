import { asObject, isObject, type JsonObject } from "@/sdk/json";
import { type Content, type InputRecord, type Place, refused } from "../record";
import { readCaptureLine, TEXT_COMPLETION } from "./capture";
import { isTraceLine, readTraceLine } from "./claude-trace";
import { readHarEntry } from "./har";

export const UNRECOGNISED =
  "not a line of a capture, an event, a HAR file, a claude-trace log or a line of a Claude Code transcript";

/** A transcript has many types of line, and new ones keep coming. These two are the API's own bodies. */
function isTranscriptLine({ type }: JsonObject): boolean {
  return typeof type === "string" && type !== "message" && type !== "error";
}

function classify(record: unknown): Content {
  if (!isObject(record)) return refused(UNRECOGNISED);
  if ("startedDateTime" in record) return readHarEntry(record);
  if (isTraceLine(record)) return readTraceLine(record);
  if (record.type === "completion") return TEXT_COMPLETION;
  const isEvent = "model" in record && ("id" in record || "time" in record) && !("messages" in record);
  if (record.request != null && (!isEvent || "response" in record)) return readCaptureLine(record);
  if (isEvent) return { kind: "event", event: record };
  if (isTranscriptLine(record)) return { kind: "transcript", line: record };
  // An event without its model, so that the refusal can name that field.
  if ("id" in record && "time" in record) return { kind: "event", event: record };
  return refused(UNRECOGNISED);
}

/** The records in one JSON value, told apart by content. */
export function* recordsIn(value: unknown, place: Place): Generator<InputRecord> {
  const { log, events } = asObject(value);
  const harEntries = asObject(log).entries;
  const list = harEntries ?? events ?? value;
  if (!Array.isArray(list)) return yield { ...classify(value), place, source: value };
  for (const [index, source] of list.entries()) {
    const content = list === harEntries ? readHarEntry(asObject(source)) : classify(source);
    yield { ...content, place: { ...place, entry: index + 1 }, source };
  }
}
