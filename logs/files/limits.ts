import { getHeapStatistics } from "node:v8";

const MIB = 1024 * 1024;
const MOST_BYTES = 256 * MIB;
/** A record is held as text, as parsed JSON, and again while it is digested, each at up to two bytes a character. */
const HEAP_FOR_A_BYTE = 16;

const share = getHeapStatistics().heap_size_limit / HEAP_FOR_A_BYTE;

/** The longest line, or JSON document, that is read. A saved HAR file is often one line. */
export const MAX_RECORD_BYTES = Math.min(MOST_BYTES, 2 ** Math.floor(Math.log2(share)));

/** Each object or list takes far more memory than its text, and so does each line of a document. */
export const MAX_RECORD_PARTS = MAX_RECORD_BYTES / 32;

const MORE_MEMORY = MAX_RECORD_BYTES < MOST_BYTES ? "; NODE_OPTIONS=--max-old-space-size=4096 raises this limit" : "";
export const TOO_LONG = `longer than ${MAX_RECORD_BYTES / MIB} MiB${MORE_MEMORY}`;
export const TOO_MANY_PARTS = `made of more than ${MAX_RECORD_PARTS.toLocaleString("en")} objects, lists or lines${MORE_MEMORY}`;

/** Counts brackets inside strings too, since a saved body is parsed in its turn. */
export function hasTooManyParts(text: string): boolean {
  if (text.length <= MAX_RECORD_PARTS) return false;
  const brackets = /[[{]/g;
  let parts = 0;
  while (parts <= MAX_RECORD_PARTS && brackets.test(text)) parts++;
  return parts > MAX_RECORD_PARTS;
}
