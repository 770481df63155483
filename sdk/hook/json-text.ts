/** A request's JSON as text: parsed a window at a time, and changed without being written again. */

import type { JsonObject } from "../json";
import { atOnce, type Steps } from "../wait";

const WINDOW_CHARS = 128 * 1024;
const LONGEST_ESCAPE = "\\u0000".length;

/** An object, and where each field's value stands in its text. */
export interface ParsedObject {
  value: JsonObject;
  spans: Map<string, [start: number, end: number]>;
}

function isEscaped(text: string, at: number): boolean {
  let start = at;
  while (text[start - 1] === "\\") start--;
  return (at - start) % 2 === 1;
}

function closingQuote(text: string, from: number): number {
  let at = text.indexOf('"', from);
  while (at >= 0 && isEscaped(text, at)) at = text.indexOf('"', at + 1);
  return at;
}

/** The length of the value that opens `text`, or -1 if it goes on past the end. */
function valueLength(text: string): number {
  if (!'"[{'.includes(text.charAt(0))) return text.search(/[\s,\]}]/);
  let depth = 0;
  for (let at = 0; at < text.length; at++) {
    const char = text[at];
    if (char === '"') at = closingQuote(text, at + 1);
    else if (char === "[" || char === "{") depth++;
    else if (char === "]" || char === "}") depth--;
    if (at < 0) break;
    if (depth === 0) return at + 1;
  }
  return -1;
}

/** How much of an unfinished string can be parsed without cutting an escape in two. */
function wholeLength(text: string): number {
  const last = text.lastIndexOf("\\");
  return last >= 0 && last > text.length - LONGEST_ESCAPE && !isEscaped(text, last) ? last : text.length;
}

/** Leaves every value that fits in a window to `JSON.parse`, and walks only through what is larger. */
class Parser {
  private at = 0;

  constructor(
    private readonly text: string,
    private readonly windowChars: number,
  ) {}

  *document(): Steps<ParsedObject> {
    const parsed = yield* this.object();
    if (this.peek() !== "") throw new SyntaxError("Text follows the JSON");
    return parsed;
  }

  private *value(): Steps<unknown> {
    yield;
    const first = this.peek();
    const window = this.window();
    const length = valueLength(window);
    if (length >= 0) {
      this.at += length;
      return JSON.parse(window.slice(0, length));
    }
    if (first === '"') return yield* this.string();
    return first === "[" ? yield* this.array() : (yield* this.object()).value;
  }

  private *string(): Steps<string> {
    this.expect('"');
    for (let value = ""; ; yield) {
      const window = this.window();
      const end = closingQuote(window, 0);
      const length = end < 0 ? wholeLength(window) : end;
      if (end < 0 && length === 0) throw new SyntaxError("A string does not end");
      value += JSON.parse(`"${window.slice(0, length)}"`);
      this.at += length;
      if (end >= 0 && this.take('"')) return value;
    }
  }

  private *array(): Steps<unknown[]> {
    const items: unknown[] = [];
    this.expect("[");
    while (!this.take("]")) {
      if (items.length > 0) this.expect(",");
      items.push(yield* this.value());
    }
    return items;
  }

  private *object(): Steps<ParsedObject> {
    // Without a prototype, a key named `__proto__` is a field like any other.
    const { value, spans }: ParsedObject = { value: Object.create(null), spans: new Map() };
    this.expect("{");
    while (!this.take("}")) {
      if (spans.size > 0) this.expect(",");
      const key = yield* this.string();
      this.expect(":");
      const start = this.at;
      value[key] = yield* this.value();
      spans.set(key, [start, this.at]);
    }
    return { value: { ...value }, spans };
  }

  private window(): string {
    return this.text.slice(this.at, this.at + this.windowChars);
  }

  private peek(): string {
    while (/[ \t\r\n]/.test(this.text.charAt(this.at))) this.at++;
    return this.text.charAt(this.at);
  }

  private take(char: string): boolean {
    if (this.peek() !== char) return false;
    this.at++;
    return true;
  }

  private expect(char: string): void {
    if (!this.take(char)) throw new SyntaxError(`Expected ${char}`);
  }
}

/** Undefined for text that is not a JSON object. */
export function* parseObject(text: string, windowChars = WINDOW_CHARS): Steps<ParsedObject | undefined> {
  try {
    return yield* new Parser(text, windowChars).document();
  } catch {
    return undefined;
  }
}

/** The text of each item of a JSON array. */
export function itemTexts(text: string): string[] {
  const items: string[] = [];
  let rest = text.trimStart();
  while (!rest.startsWith("]")) {
    rest = rest.slice(1).trimStart();
    const length = valueLength(rest);
    if (length < 0) throw new SyntaxError("An array does not end");
    if (length > 0) items.push(rest.slice(0, length));
    rest = rest.slice(length).trimStart();
  }
  return items;
}

/** The object's text with each field set to the JSON given. All else stays as written, such as a 64-bit number. */
export function withFields(text: string, fields: Record<string, string>, parsed = atOnce(parseObject(text))): string {
  if (!parsed) throw new SyntaxError("Not a JSON object");
  const close = text.lastIndexOf("}");
  let count = parsed.spans.size;
  const edits = Object.entries(fields).map(([name, json]): [number, number, string] => {
    const span = parsed.spans.get(name);
    return span ? [...span, json] : [close, close, `${count++ > 0 ? "," : ""}"${name}":${json}`];
  });
  let [result, at] = ["", 0];
  for (const [start, end, json] of edits.sort(([a], [b]) => a - b)) {
    result += text.slice(at, start) + json;
    at = end;
  }
  return result + text.slice(at);
}
