import { existsSync, readFileSync, statSync } from "node:fs";
import path from "node:path";
import { gunzipSync } from "node:zlib";
import { parseJson } from "@/sdk/json";
import { MAX_RECORD_BYTES } from "./limits";

/** Claude Code keeps every body in a file of its own, and Bedrock those above 100 KB. */
export const BODY_FILE = /(?:\.(?:request|response)|[\da-f]{12}_(?:input|output))\.json(?:\.gz)?$/;

/** A folder may have been packed or unpacked since its records were written. */
const unpacked = (name: string): string => name.replace(/\.gz$/, "");

/** Gives the parsed body that a record names, or undefined where it is missing or unreadable. */
export type ReadBody = (name: string) => unknown;

/** The files that hold one body each. They are no records, and are read when a record names them. */
export class BodyFiles {
  private readonly byName: Map<string, string>;
  private readonly unread: Set<string>;

  constructor(files: string[] = []) {
    this.byName = new Map(files.map((file) => [unpacked(path.basename(file)), file]));
    this.unread = new Set(files);
  }

  /** Only the last part of `reference` counts: a log names places on another machine, or in a bucket. */
  read(reference: string, namedIn: string): unknown {
    const name = unpacked(reference.split(/[/\\]/).at(-1) ?? "");
    const nearby = ["", "data"].map((folder) => path.join(path.dirname(namedIn), folder, name));
    const file = this.byName.get(name) ?? nearby.flatMap((plain) => [plain, `${plain}.gz`]).find(existsSync);
    if (!file) return undefined;
    this.unread.delete(file);
    try {
      if (statSync(file).size > MAX_RECORD_BYTES) return undefined;
      const bytes = readFileSync(file);
      const plain = file.endsWith(".gz") ? gunzipSync(bytes, { maxOutputLength: MAX_RECORD_BYTES }) : bytes;
      return parseJson(plain.toString().trim());
    } catch {
      return undefined;
    }
  }

  unnamed(): string[] {
    return [...this.unread];
  }
}
