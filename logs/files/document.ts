import { Tokenizer, TokenParser } from "@streamparser/json";
import { DIGIT_FIELDS } from "@/ingest/long-numbers";
import { asObject, parseJson } from "@/sdk/json";
import { isKnownRecord } from "../formats/identify";
import { longerThan, MAX_RECORD_BYTES } from "./limits";
import { isListAt, listIn } from "./lists";

/** `entry` counts from 1 within a list that begins at `line`. */
export type JsonValue = { line: number; entry?: number } & ({ value: unknown } | { problem: string });

/** The parser's own message is not passed on, because it quotes the text. */
export const NOT_JSON = "not valid JSON in UTF-8";
const CUT_OFF = "not valid JSON; it may be cut off";
/** A record can have a list of its own under a name such as `events`, which shows only once it is whole. */
const UNDECIDED_BYTES = MAX_RECORD_BYTES / 128;
const LINE_END = Buffer.from("\n");
/** Without a buffer, the tokenizer is ten times slower on text with escapes. */
const STRING_BUFFER_BYTES = 64 * 1024;

const isRounded = (value: unknown): boolean => typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER;

/** The quick way to read JSON. Gives undefined also where it would round a record's 64-bit id or label. */
export function parseAtOnce(text: string): unknown {
  const value = parseJson(text);
  const hasRounded = (record: unknown): boolean => DIGIT_FIELDS.some((name) => isRounded(asObject(record)[name]));
  return (listIn(value) ?? [value]).some(hasRounded) ? undefined : value;
}

class DigitKeeper extends Tokenizer {
  lastDigits = "";

  protected override parseNumber(digits: string): number {
    this.lastDigits = digits;
    return Number(digits);
  }
}

/** JSON that is not one value on a short line. A list's records are handed over one by one, so it may be of any size. */
export class Document {
  state: "open" | "closed" | "damaged" = "open";
  private readonly tokenizer = new DigitKeeper({ stringBufferSize: STRING_BUFFER_BYTES });
  private unclaimedBytes = 0;
  private entries = 0;
  /** Taken out of their lists, and not handed over yet. */
  private records: unknown[] = [];
  private isStandIn = false;
  private isInValue = true;

  constructor(
    private readonly line: number,
    private readonly found: (value: JsonValue) => void,
  ) {
    const parser = new TokenParser({ separator: "" });
    this.tokenizer.onToken = (token) => {
      this.isInValue = true;
      parser.write(token);
    };
    parser.onValue = ({ value, key, parent, stack }) => {
      if (stack.length === 0) this.endValue(value);
      else if (stack.length <= 4)
        this.addMember(
          value,
          key,
          parent,
          stack.slice(1).map((level) => level.key),
        );
    };
  }

  /** For a line that was read as a record by itself. If no value may stand there, the document was cut off. */
  standIn(comma: string): void {
    this.handOver();
    this.isStandIn = true;
    this.write(`null${comma}`, true, CUT_OFF);
    this.isStandIn = false;
  }

  end(): void {
    if (this.state === "open") this.fail(CUT_OFF);
  }

  /** Takes a line, or a piece of a long one. */
  write(text: string, endsLine: boolean, problem = NOT_JSON): void {
    if (this.state === "damaged") return;
    this.unclaimedBytes += text.length;
    try {
      this.tokenizer.write(Buffer.from(text));
    } catch {
      this.fail(problem);
      return;
    }
    try {
      // A line can end only between two tokens.
      if (endsLine) this.tokenizer.write(LINE_END);
      this.state = endsLine && !this.isInValue ? "closed" : "open";
      if (this.unclaimedBytes > MAX_RECORD_BYTES) this.fail(longerThan(MAX_RECORD_BYTES));
    } catch {
      this.fail(CUT_OFF);
    }
  }

  /** `keys` lead to the member's parent. */
  private addMember(value: unknown, key: unknown, parent: unknown, keys: unknown[]): void {
    if (Array.isArray(parent) && isListAt(keys)) {
      parent.pop();
      if (!this.isStandIn) this.records.push(value);
      if (this.entries > 0 || this.unclaimedBytes > UNDECIDED_BYTES) {
        this.handOver();
        this.unclaimedBytes = 0;
      }
      if (this.isStandIn) this.entries++;
    } else if (isRounded(value) && DIGIT_FIELDS.includes(String(key))) {
      // A number further in stays one: a tool's input must have the same digest as in the stream that made it.
      const isRecord = keys.length === 0 || (typeof keys.at(-1) === "number" && isListAt(keys.slice(0, -1)));
      if (isRecord) asObject(parent)[String(key)] = this.tokenizer.lastDigits;
    }
  }

  private handOver(): void {
    for (const value of this.records.splice(0)) this.found({ line: this.line, entry: ++this.entries, value });
  }

  private endValue(value: unknown): void {
    if (!isKnownRecord(value)) this.handOver();
    [this.isInValue, this.unclaimedBytes, this.records] = [false, 0, []];
    if (!this.isStandIn) this.found({ line: this.line, value });
  }

  private fail(problem: string): void {
    this.state = "damaged";
    this.handOver();
    this.found({ line: this.line, problem });
  }
}
