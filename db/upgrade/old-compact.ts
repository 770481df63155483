/** Reads the column `compact` of release 0.2.1's outlines: values written in the digits of base64url. */

const BASE64URL = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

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
    return BASE64URL.indexOf(this.take(1));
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
      else pieces.push(MARKS[BASE64URL.indexOf(code)] ?? space + code, this.take(DIGEST_LENGTH));
    }
    return pieces.join("");
  }
}

export const fromCompact = (bytes: Buffer): unknown => new Reader(bytes.toString("base64url")).value();
