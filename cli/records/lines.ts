/** The longest line, or JSON document, that is read. A saved HAR file is often one line. */
export const MAX_RECORD_CHARS = 256 * 1024 * 1024;
export const TOO_LONG = `longer than ${MAX_RECORD_CHARS / 1024 / 1024} MiB`;

export interface Line {
  number: number;
  /** Absent past the limit. */
  text?: string;
}

/** `node:readline` has no limit on a line, and newer versions also end one at U+2028, which JSON strings may hold. */
export async function* readLines(bytes: AsyncIterable<Uint8Array>, limit = MAX_RECORD_CHARS): AsyncGenerator<Line> {
  const decoder = new TextDecoder();
  let number = 1;
  let text: string | undefined = "";
  const extended = (piece: string): string | undefined =>
    text === undefined || text.length + piece.length > limit ? undefined : text + piece;
  for await (const chunk of bytes) {
    const pieces = decoder.decode(chunk, { stream: true }).split("\n");
    const rest = pieces.pop() ?? "";
    for (const piece of pieces) {
      yield { number: number++, text: extended(piece) };
      text = "";
    }
    text = extended(rest);
  }
  yield { number, text: extended(decoder.decode()) };
}
