import { hasTooManyParts, MAX_RECORD_BYTES, MAX_RECORD_PARTS, TOO_LONG, TOO_MANY_PARTS } from "./limits";
import type { Line } from "./lines";
import { parseRecords } from "./parse-records";

export type JsonValue = { line: number; value: unknown } | { line: number; problem: string };

interface ParsedLine {
  line: number;
  text: string;
  value: unknown;
}

/** The parser's own message is not passed on, because it quotes the text. */
function notJson(text: string): string {
  return /^\s*[[{]/.test(text) && !/[\]}]$/.test(text) ? "not valid JSON; it may be cut off" : "not valid JSON";
}

function alone({ line, text, value }: ParsedLine): JsonValue {
  return value === undefined ? { line, problem: notJson(text) } : { line, value };
}

function asDocument(lines: ParsedLine[]): JsonValue[] {
  const line = lines[0]?.line;
  if (line === undefined) return [];
  const document = lines.map(({ text }) => text).join("\n");
  if (hasTooManyParts(document)) return [{ line, problem: TOO_MANY_PARTS }];
  const value = parseRecords(document);
  if (value !== undefined) return [{ line, value }];
  const hasRecords = lines.some(({ text, value }) => value !== undefined && text.startsWith("{"));
  return hasRecords ? lines.map(alone) : [{ line, problem: notJson(document) }];
}

/**
 * Reads JSON Lines, and JSON documents that span lines. A line that opens a value without closing it is held, until
 * the document closes or two whole values follow each other, which no document allows.
 */
export async function* readJsonValues(lines: AsyncIterable<Line>): AsyncGenerator<JsonValue> {
  let held: ParsedLine[] = [];
  let heldChars = 0;
  const release = (): ParsedLine[] => {
    const released = held;
    [held, heldChars] = [[], 0];
    return released;
  };
  for await (const { number: line, text: raw } of lines) {
    if (raw === undefined || hasTooManyParts(raw)) {
      yield* asDocument(release());
      yield { line, problem: raw === undefined ? TOO_LONG : TOO_MANY_PARTS };
      continue;
    }
    // Files joined with `cat` have byte-order marks inside.
    const text = raw.replace(/^\uFEFF/, "").trimEnd();
    if (text === "") continue;
    if (line === 1 && text.includes("\0") && text.includes("\uFFFD")) throw new Error("it is not UTF-8 text");
    const whole = /^\s*\{/.test(text) ? text.endsWith("}") : held.length === 0;
    const parsed = { line, text, value: whole ? parseRecords(text) : undefined };
    const previous = held.at(-1);
    if (!previous && (parsed.value !== undefined || !/^\s*[[{]/.test(text))) {
      yield alone(parsed);
      continue;
    }
    held.push(parsed);
    heldChars += text.length;
    if (parsed.value !== undefined && previous?.value !== undefined) yield* release().map(alone);
    else if (text === "}" && /^\s/.test(held[1]?.text ?? "")) yield* asDocument(release());
    else if (heldChars > MAX_RECORD_BYTES) throw new Error(`the JSON at line ${held[0]?.line} is ${TOO_LONG}`);
    else if (held.length > MAX_RECORD_PARTS) throw new Error(`the JSON at line ${held[0]?.line} is ${TOO_MANY_PARTS}`);
  }
  yield* asDocument(held);
}
