import { randomUUID } from "node:crypto";
import { appendFileSync, closeSync, openSync, readSync, unlinkSync } from "node:fs";
import os from "node:os";
import path from "node:path";

const BUFFER_BYTES = 2 * 1024 * 1024;

/** The file has no name once it is open, so it is gone however the process ends. */
function openTemporaryFile(): number {
  const name = path.join(os.tmpdir(), `bindwatch-${randomUUID()}`);
  const file = openSync(name, "ax+", 0o600);
  unlinkSync(name);
  return file;
}

/** A list of JSON values that is kept in a temporary file. A short one needs none. */
export class Shelf<Value> {
  private readonly ends: number[] = [];
  private unwritten: string[] = [];
  private writtenBytes = 0;
  private file: number | undefined;

  add(value: Value): void {
    const json = JSON.stringify(value);
    const end = (this.ends.at(-1) ?? 0) + Buffer.byteLength(json);
    this.ends.push(end);
    this.unwritten.push(json);
    if (end - this.writtenBytes < BUFFER_BYTES) return;
    try {
      this.file ??= openTemporaryFile();
      appendFileSync(this.file, this.unwritten.join(""));
    } catch (error) {
      const advice = "Set TMPDIR to a folder that can be written and has room";
      throw new Error(`a log of this size needs a temporary file (${(error as Error).message}). ${advice}`);
    }
    [this.unwritten, this.writtenBytes] = [[], end];
  }

  at(index: number): Value {
    const [start, end] = [this.ends[index - 1] ?? 0, this.ends[index] as number];
    if (start >= this.writtenBytes) return JSON.parse(this.unwritten.at(index - this.ends.length) as string);
    const bytes = Buffer.allocUnsafe(end - start);
    readSync(this.file as number, bytes, 0, bytes.length, start);
    return JSON.parse(bytes.toString());
  }

  close(): void {
    if (this.file !== undefined) closeSync(this.file);
  }
}
