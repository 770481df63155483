import { createReadStream } from "node:fs";
import { PassThrough, pipeline } from "node:stream";
import { getSystemErrorMap } from "node:util";
import gunzip from "gunzip-maybe";
import { recordsIn } from "../formats/identify";
import { type InputRecord, refused } from "../record";
import { BodyFiles } from "./body-files";
import type { JsonValue } from "./document";
import { readJsonValues } from "./json-values";
import { readYamlValues } from "./yaml-values";

export const STANDARD_INPUT = "-";

const YAML_NAME = /\.ya?ml(?:\.gz)?$/i;
const CHUNK_BYTES = 256 * 1024;

export const nameOfFile = (path: string): string => (path === STANDARD_INPUT ? "standard input" : path);

export class UnreadableFile extends Error {
  constructor(file: string, cause: unknown) {
    const { errno = 0, code, message } = cause as NodeJS.ErrnoException;
    const reason = code?.startsWith("Z_") ? `its gzip is damaged (${message})` : getSystemErrorMap().get(errno)?.[1];
    super(`cannot read ${file}: ${reason ?? message}`, { cause });
  }
}

function bytesOf(path: string): AsyncIterable<Uint8Array> {
  const source = path === STANDARD_INPUT ? process.stdin : createReadStream(path, { highWaterMark: CHUNK_BYTES });
  // An error reaches the reader through the last stream.
  return pipeline(source, gunzip(), new PassThrough(), () => {});
}

function* recordsOf(values: JsonValue[], file: string, bodies: BodyFiles): Generator<InputRecord> {
  for (const json of values) {
    const place = json.entry ? { file, line: json.line, entry: json.entry } : { file, line: json.line };
    if ("problem" in json) yield { ...refused(json.problem), place, source: undefined };
    else yield* recordsIn(json.value, place, (name) => bodies.read(name, file));
  }
}

/** Streams a file's records, some at a time. A bad record is one of them; only a file that cannot be read throws. */
export async function* readRecords(
  path: string,
  bodies = new BodyFiles(),
  bytes?: AsyncIterable<Uint8Array>,
): AsyncGenerator<Iterable<InputRecord>> {
  const file = nameOfFile(path);
  const readValues = YAML_NAME.test(path) ? readYamlValues : readJsonValues;
  try {
    for await (const values of readValues(bytes ?? bytesOf(path))) yield recordsOf(values, file, bodies);
  } catch (error) {
    throw new UnreadableFile(file, error);
  }
}
