import { createReadStream } from "node:fs";
import { getSystemErrorMap } from "node:util";
import { recordsIn } from "../formats/identify";
import { type InputRecord, refused } from "../record";
import { readJsonValues } from "./json-values";
import { readLines } from "./lines";

export const STANDARD_INPUT = "-";

export const nameOfFile = (path: string): string => (path === STANDARD_INPUT ? "standard input" : path);

export class UnreadableFile extends Error {
  constructor(file: string, cause: unknown) {
    const { errno = 0, message } = cause as NodeJS.ErrnoException;
    super(`cannot read ${file}: ${getSystemErrorMap().get(errno)?.[1] ?? message}`, { cause });
  }
}

/** Streams a file's records. A bad record is one of them; only a file that cannot be read at all throws. */
export async function* readRecords(path: string, bytes?: AsyncIterable<Uint8Array>): AsyncGenerator<InputRecord> {
  const file = nameOfFile(path);
  try {
    const source = bytes ?? (path === STANDARD_INPUT ? process.stdin : createReadStream(path));
    for await (const json of readJsonValues(readLines(source))) {
      const place = { file, line: json.line };
      if ("problem" in json) yield { ...refused(json.problem), place, source: undefined };
      else yield* recordsIn(json.value, place);
    }
  } catch (error) {
    throw new UnreadableFile(file, error);
  }
}
