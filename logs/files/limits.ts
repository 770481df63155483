import { getHeapStatistics } from "node:v8";

const MIB = 1024 * 1024;
const MOST_BYTES = 128 * MIB;
/** Parsed JSON can take twenty times the memory of its text, as a list of empty objects does. */
const HEAP_FOR_A_BYTE = 32;

const share = getHeapStatistics().heap_size_limit / HEAP_FOR_A_BYTE;

/** The largest record that is read. A file, or a list of records, may be of any size. */
export const MAX_RECORD_BYTES = Math.min(MOST_BYTES, 2 ** Math.floor(Math.log2(share)));

const MORE_MEMORY = MAX_RECORD_BYTES < MOST_BYTES ? "; NODE_OPTIONS=--max-old-space-size=4096 raises this limit" : "";

export const longerThan = (bytes: number): string => `longer than ${bytes / MIB} MiB${MORE_MEMORY}`;
