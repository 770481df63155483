/**
 * A packed outline in less than half the bytes of its JSON. It is written in the digits of base64url, so that a digest
 * is copied as it is and takes six bits a character once the whole is decoded. Stored rows hold all these codes, so
 * never change one.
 */

import { BASE64URL, sextetAt } from "./sextets";

/** The digit that a value begins with. The first four are ranges: the rest is the number, the length or the role. */
const TAGS = {
  smallNumber: 0,
  shortList: 28,
  word: 40,
  line: 56,
  number: 60,
  list: 61,
  object: 62,
  json: 63,
} as const;

/** A line's first character, in the order of their tags. A system block has none. */
const ROLES = ["u", "a", "s", ""];
const MARKS = "#+~@";
/** In a line, a block begins with its own letter, and a blank with its dash. The marks are A to D. */
const [SIZE, END] = ["E", "_"];
const DIGEST_LENGTH = 11;

const BLOCK = "[a-z][\\w-]{11}(?::(?:0|[1-9]\\d{0,9}))?(?:[#+~@][\\w-]{11})*";
const LINE = new RegExp(`^(?:([uas])(?: (?:-|${BLOCK}))+|${BLOCK})$`);
const WORD = /^[\w-]{0,15}$/;

const digit = (value: number): string => BASE64URL[value] as string;

/** Five bits a digit, the lowest first. The sixth says that more follow. */
function digitsOf(number: number): string {
  return number < 32 ? digit(number) : digit(32 + (number % 32)) + digitsOf(Math.floor(number / 32));
}

function writeLine(line: string, role: string): string {
  const pieces = line.slice(role.length).replace(/ |[#+~@]|:(\d+)/g, (piece, size) => {
    if (size) return SIZE + digitsOf(Number(size));
    return piece === " " ? "" : digit(MARKS.indexOf(piece));
  });
  return digit(TAGS.line + ROLES.indexOf(role)) + pieces + END;
}

function write(value: unknown): string {
  if (typeof value === "number" && Number.isSafeInteger(value) && value >= 0) {
    return value < TAGS.shortList ? digit(value) : digit(TAGS.number) + digitsOf(value);
  }
  if (typeof value === "string") {
    if (WORD.test(value)) return digit(TAGS.word + value.length) + value;
    const line = LINE.exec(value);
    if (line) return writeLine(value, line[1] ?? "");
  } else if (Array.isArray(value)) {
    const tag = TAGS.shortList + value.length;
    return (tag < TAGS.word ? digit(tag) : digit(TAGS.list) + digitsOf(value.length)) + value.map(write).join("");
  } else if (typeof value === "object" && value !== null) {
    const entries = Object.entries(value).filter(([, part]) => part !== undefined);
    return (
      digit(TAGS.object) + digitsOf(entries.length) + entries.map(([key, part]) => write(key) + write(part)).join("")
    );
  }
  const json = Buffer.from(JSON.stringify(value)).toString("base64url");
  return digit(TAGS.json) + digitsOf(json.length) + json;
}

/** The last digit fills the last byte. */
export const toCompact = (value: unknown): Buffer => Buffer.from(`${write(value)}A`, "base64url");

class Reader {
  private at = 0;

  constructor(private readonly digits: string) {}

  value(): unknown {
    const tag = this.digit();
    if (tag < TAGS.shortList) return tag;
    if (tag < TAGS.word) return this.list(tag - TAGS.shortList);
    if (tag < TAGS.line) return this.take(tag - TAGS.word);
    if (tag < TAGS.number) return this.line(ROLES[tag - TAGS.line] as string);
    const number = this.number();
    if (tag === TAGS.number) return number;
    if (tag === TAGS.list) return this.list(number);
    if (tag === TAGS.json) return JSON.parse(Buffer.from(this.take(number), "base64url").toString());
    const entries: [string, unknown][] = [];
    while (entries.length < number) entries.push([this.value() as string, this.value()]);
    return Object.fromEntries(entries);
  }

  private take(length: number): string {
    this.at += length;
    if (this.at > this.digits.length) throw new SyntaxError("A stored outline ends too early");
    return this.digits.slice(this.at - length, this.at);
  }

  private digit(): number {
    return sextetAt(this.take(1), 0);
  }

  private number(): number {
    const low = this.digit();
    return low < 32 ? low : low - 32 + 32 * this.number();
  }

  private list(length: number): unknown[] {
    const items: unknown[] = [];
    while (items.length < length) items.push(this.value());
    return items;
  }

  private line(role: string): string {
    const pieces: (string | number)[] = [role];
    const space = role && " ";
    for (let code = this.take(1); code !== END; code = this.take(1)) {
      if (code === SIZE) pieces.push(":", this.number());
      else if (code === "-") pieces.push(" -");
      else pieces.push(MARKS[sextetAt(code, 0)] ?? space + code, this.take(DIGEST_LENGTH));
    }
    return pieces.join("");
  }
}

export const fromCompact = (bytes: Buffer): unknown => new Reader(bytes.toString("base64url")).value();
