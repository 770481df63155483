import { isObject, type JsonObject, parseJson } from "@/sdk/json";
import { isTranscriptLine } from "../claude-code/line";
import type { ReadBody } from "../files/body-files";
import { listIn } from "../files/lists";
import { type Content, type InputRecord, type Place, refused, skipped } from "../record";
import { bedrockLog } from "./bedrock";
import { capture } from "./capture";
import { claudeCodeBodies } from "./claude-code-bodies";
import { claudeTrace } from "./claude-trace";
import { messageInCloudWatch } from "./cloudwatch";
import { eventFile } from "./event";
import type { Format } from "./format";
import { har } from "./har";
import { litellmLog } from "./litellm";
import { UNSUPPORTED } from "./unsupported";
import { cassette } from "./vcr";

const transcript: Format = { matches: isTranscriptLine, read: (line) => ({ kind: "transcript", line }) };

/** The first that matches reads the record, so those with the looser tests come last. */
const FORMATS: Format[] = [
  bedrockLog,
  litellmLog,
  claudeCodeBodies,
  har,
  cassette,
  claudeTrace,
  capture,
  ...UNSUPPORTED,
  eventFile,
  transcript,
];

export const UNRECOGNISED =
  "not in a format that Bindwatch reads. `bindwatch import --help` lists those; to convert a log, write each call as {request, status, response}";

function readRecord(value: unknown, readBody: ReadBody): Content {
  const record: JsonObject = isObject(value) ? value : {};
  return FORMATS.find((format) => format.matches(record))?.read(record, readBody) ?? refused(UNRECOGNISED);
}

function unwrapped(value: unknown, place: Place, readBody: ReadBody): InputRecord {
  const message = messageInCloudWatch(value);
  const source = typeof message === "string" ? parseJson(message) : (message ?? value);
  const isRemark = typeof message === "string" && !message.startsWith("{");
  const content = isRemark ? skipped("a line of text in a CloudWatch log") : readRecord(source, readBody);
  return Object.assign({ place, source }, content);
}

export const isKnownRecord = (value: unknown): boolean =>
  isObject(value) && FORMATS.some((format) => format.matches(value));

/** The records in one value, each told apart by its content. */
export function* recordsIn(value: unknown, place: Place, readBody: ReadBody): Generator<InputRecord> {
  const list = place.entry ? undefined : listIn(value);
  if (!list || isKnownRecord(value)) return yield unwrapped(value, place, readBody);
  for (const [index, entry] of list.entries()) yield unwrapped(entry, { ...place, entry: index + 1 }, readBody);
}
