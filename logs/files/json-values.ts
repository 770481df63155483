import { StringDecoder } from "node:string_decoder";
import { Document, type JsonValue, NOT_JSON, parseAtOnce } from "./document";
import { MAX_RECORD_BYTES } from "./limits";

/** CloudWatch opens each line with its time when it exports a log, and `aws logs tail` adds the stream's name. */
const CLOUDWATCH_PREFIX = /^\d{4}-\d\d-\d\dT\S+ (?:[^\s{]+ )?/;
const WHOLE_RECORD = /^\{.+\}(,?)\s*$/s;
/** A longer line may be a whole file's list of records, and is not gathered first. */
const LINE_CHARS = Math.min(4 * 1024 * 1024, MAX_RECORD_BYTES / 2);

/** Reads JSON Lines, and JSON documents among them. A damaged line costs no other. */
class LineReader {
  private found: JsonValue[] = [];
  private line = 1;
  private begun = "";
  private isOverlong = false;
  private document: Document | undefined;

  /** Gives the values that this text completes. */
  read(text: string): JsonValue[] {
    const lines = text.split("\n");
    const rest = lines.pop() ?? "";
    for (const line of lines) this.endLine(line);
    this.begun += rest;
    if (this.isOverlong || this.begun.length > LINE_CHARS) this.passOnPiece();
    return this.found.splice(0);
  }

  end(): JsonValue[] {
    this.endLine("");
    this.document?.end();
    return this.found;
  }

  private passOnPiece(): void {
    if (!this.isOverlong && this.document?.state !== "open") this.open();
    this.document?.write(this.begun, false);
    [this.begun, this.isOverlong] = ["", true];
  }

  private endLine(end: string): void {
    const text = this.begun + end;
    if (this.isOverlong) this.document?.write(text, true);
    else if (this.document?.state === "open") this.readInside(this.document, text);
    else this.readOutside(text);
    [this.begun, this.isOverlong] = ["", false];
    this.line++;
  }

  private readInside(document: Document, text: string): void {
    const comma = WHOLE_RECORD.exec(text)?.[1];
    const value = comma === undefined ? undefined : parseAtOnce(text.slice(0, text.lastIndexOf("}") + 1));
    if (comma === undefined || value === undefined) document.write(text, true);
    else {
      document.standIn(comma);
      this.found.push({ line: this.line, value });
    }
  }

  private readOutside(written: string): void {
    // Trimming also removes a byte-order mark, which files joined with `cat` have inside.
    const text = written.trim().replace(CLOUDWATCH_PREFIX, "");
    if (text === "") return;
    const value = /^[[{]./.test(text) ? parseAtOnce(text.endsWith(",") ? text.slice(0, -1) : text) : undefined;
    const isRestOfDamaged = this.document?.state === "damaged" && /^[ \t\]}]/.test(written);
    if (value !== undefined) this.found.push({ line: this.line, value });
    else if (isRestOfDamaged) return;
    else if (/^[[{]/.test(text)) this.open().write(text, true);
    else this.found.push({ line: this.line, problem: NOT_JSON });
  }

  private open(): Document {
    this.document = new Document(this.line, (value) => this.found.push(value));
    return this.document;
  }
}

/** Gives the values of each chunk together, since waiting for each by itself would cost more than parsing it. */
export async function* readJsonValues(bytes: AsyncIterable<Uint8Array>): AsyncGenerator<JsonValue[]> {
  const [decoder, reader] = [new StringDecoder(), new LineReader()];
  for await (const chunk of bytes) yield reader.read(decoder.write(chunk));
  yield [...reader.read(decoder.end()), ...reader.end()];
}
