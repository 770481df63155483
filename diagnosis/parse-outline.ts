import { parseTime } from "@/domain/time";
import { WIRE_LIMITS } from "@/sdk/event";
import { asObject, isObject } from "@/sdk/json";
import {
  BLANK,
  DELTA_VERSION,
  type Delta,
  DIGEST_CHARS,
  KIND_LETTERS,
  OUTLINE_LIMITS,
  OUTLINE_VERSION,
  ROLE_LETTERS,
  TOOL_LETTERS,
} from "@/sdk/outline/format";
import type { SentOutline } from "./calls/arrival";
import { countLines } from "./calls/lines";

const oneOf = (letters: Record<string, string>): string => `[${Object.values(letters).join("")}]`;

const DIGEST = `[\\w-]{${DIGEST_CHARS}}`;
const BLOCK = `(?:${BLANK}|${oneOf(KIND_LETTERS)}${DIGEST}(?::\\d{1,10})?(?:[#+~@]${DIGEST})*)`;
const NAME = `[^\\p{Cc}\\p{Cs}]{1,${WIRE_LIMITS.textChars}}`;

const KEY = new RegExp(`^${DIGEST}$`);
const SYSTEM_LINE = new RegExp(`^${BLOCK}$`);
const TOOL_LINE = new RegExp(`^${oneOf(TOOL_LETTERS)}${DIGEST}#${DIGEST}(?: ${NAME})?$`, "u");
const MESSAGE_LINE = new RegExp(`^${oneOf(ROLE_LETTERS)}(?: ${BLOCK})*$`);
const RESPONSE_LINE = new RegExp(`^${ROLE_LETTERS.assistant}(?: ${BLOCK})*$`);
const NOTE_LINE = new RegExp(`^[a-z.\\d]{1,40} [a-z_]{1,20}(?: ${DIGEST})?$`);
const MESSAGE_ID = new RegExp(`^${NAME}$`, "u");

function matches(value: unknown, pattern: RegExp): value is string {
  return typeof value === "string" && value.length <= OUTLINE_LIMITS.chars && pattern.test(value);
}

function absentOrMatches(value: unknown, pattern: RegExp): value is string | null | undefined {
  return value === undefined || value === null || matches(value, pattern);
}

const isCount = (value: unknown, least: number): boolean =>
  Number.isInteger(value) && (value as number) >= least && (value as number) <= 2 * OUTLINE_LIMITS.lines;

const isRun = (part: unknown): boolean =>
  Array.isArray(part) && part.length === 2 && isCount(part[0], 0) && isCount(part[1], 1);

function isDelta(parts: unknown, pattern: RegExp, hasBase: boolean): parts is Delta {
  if (!Array.isArray(parts) || parts.length > OUTLINE_LIMITS.lines) return false;
  return (
    parts.every((part) => matches(part, pattern) || (hasBase && isRun(part))) &&
    countLines(parts) <= OUTLINE_LIMITS.lines
  );
}

function parseBase(value: unknown): SentOutline["base"] {
  const { id, time, tag } = asObject(value);
  const at = typeof time === "string" || typeof time === "number" ? parseTime(time) : undefined;
  return matches(id, MESSAGE_ID) && at !== undefined && matches(tag, KEY)
    ? { id: id.trim(), time: at, tag }
    : undefined;
}

/** What a delta copies is measured once its base has been read. */
function isWithinLimits({ system, tools, messages, response = "" }: SentOutline): boolean {
  let [lines, chars] = [0, response.length];
  for (const delta of [system, tools, messages]) {
    lines += countLines(delta);
    for (const part of delta) if (typeof part === "string") chars += part.length;
  }
  return lines <= OUTLINE_LIMITS.lines && chars <= OUTLINE_LIMITS.chars;
}

/** Undefined for anything but a well-formed outline of a known version, within the limits. */
export function parseOutline(value: unknown): SentOutline | undefined {
  if (!isObject(value)) return undefined;
  const base = value.version === DELTA_VERSION ? parseBase(value.base) : undefined;
  if (!base && value.version !== OUTLINE_VERSION) return undefined;
  const { key, tag, messages, notes, response, previous_message_id } = value;
  const system = value.system ?? [];
  const tools = value.tools ?? [];
  const hasBase = base !== undefined;
  const wellFormed =
    isDelta(system, SYSTEM_LINE, hasBase) &&
    isDelta(tools, TOOL_LINE, hasBase) &&
    isDelta(messages, MESSAGE_LINE, hasBase) &&
    absentOrMatches(key, KEY) &&
    absentOrMatches(response, RESPONSE_LINE) &&
    absentOrMatches(previous_message_id, MESSAGE_ID);
  if (!wellFormed) return undefined;
  const outline: SentOutline = {
    base,
    tag: matches(tag, KEY) ? tag : undefined,
    key: key ?? undefined,
    system,
    tools,
    messages,
    response: response ?? undefined,
    thread: value.thread === true || Boolean(previous_message_id) || undefined,
    previous_message_id: previous_message_id ?? undefined,
    compaction: value.compaction === true || undefined,
    notes: isDelta(notes, NOTE_LINE, hasBase) ? notes : undefined,
  };
  return isWithinLimits(outline) ? outline : undefined;
}
