import { MAX_RECORD_BYTES } from "./limits";

const LINE_FEED = 0x0a;

export interface Line {
  number: number;
  /** Absent past the limit. */
  text?: string;
}

/** `node:readline` has no limit on a line, and newer versions also end one at U+2028, which JSON strings may hold. */
export async function* readLines(bytes: AsyncIterable<Uint8Array>, limit = MAX_RECORD_BYTES): AsyncGenerator<Line> {
  let [number, size] = [1, 0];
  let pieces: Uint8Array[] = [];
  const extend = (piece: Uint8Array): void => {
    size += piece.length;
    if (size > limit) pieces = [];
    else pieces.push(piece);
  };
  const end = (): Line => {
    const line = { number: number++, text: size > limit ? undefined : Buffer.concat(pieces).toString() };
    [pieces, size] = [[], 0];
    return line;
  };
  for await (const chunk of bytes) {
    let start = 0;
    for (let at = chunk.indexOf(LINE_FEED); at >= 0; at = chunk.indexOf(LINE_FEED, start)) {
      extend(chunk.subarray(start, at));
      start = at + 1;
      yield end();
    }
    extend(chunk.subarray(start));
  }
  yield end();
}
