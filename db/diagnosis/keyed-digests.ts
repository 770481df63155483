/** Every digest is keyed before it is stored, so that a copy of the database confirms no guess at a prompt. */

import { hash } from "node:crypto";
import { LRUCache } from "lru-cache";
import type { SentOutline } from "@/diagnosis/calls/arrival";
import { type Delta, DIGEST_CHARS } from "@/sdk/outline/format";
import type { Executor } from "../client";
import { digestKey } from "../secrets/keyring";

/** In a message's line, each digest follows a block's letter or a suffix's sign. */
const IN_MESSAGE = new RegExp(`( \\w|[#+~@])([\\w-]{${DIGEST_CHARS}})`, "g");
const IN_NOTE = new RegExp(`^(\\S+ \\S+ )([\\w-]{${DIGEST_CHARS}})$`);
/** A tool's name follows, and may look like anything. */
const TOOL_DIGESTS_CHARS = 2 + 2 * DIGEST_CHARS;

/** A whole outline repeats the lines of the one before it. */
const MOST_KNOWN_CHARS = 4 * 2 ** 20;

class DigestKeyer {
  private readonly secret: string;
  private readonly known = new LRUCache<string, string>({
    maxSize: MOST_KNOWN_CHARS,
    sizeCalculation: (_, line) => line.length + 1,
  });

  constructor(key: Buffer) {
    this.secret = key.toString("base64");
  }

  /** The result is cut short, so this is as safe as an HMAC, at a third of the cost. */
  digest(digest: string): string {
    return hash("sha256", this.secret + digest, "base64url").slice(0, DIGEST_CHARS);
  }

  private readonly keyed = (_: string, before: string, digest: string): string => before + this.digest(digest);
  private readonly message = (line: string): string => line.replace(IN_MESSAGE, this.keyed);
  private readonly system = (line: string): string => this.message(` ${line}`).slice(1);
  private readonly tool = (line: string): string =>
    this.system(line.slice(0, TOOL_DIGESTS_CHARS)) + line.slice(TOOL_DIGESTS_CHARS);
  private readonly note = (line: string): string => line.replace(IN_NOTE, this.keyed);

  private remembered(line: string, keyLine: (line: string) => string): string {
    const known = this.known.get(line);
    if (known) return known;
    const keyed = keyLine(line);
    this.known.set(line, keyed);
    return keyed;
  }

  /** The tags are keyed too, so that no outline builds on one from under another key. */
  outline(outline: SentOutline): SentOutline {
    const { base, tag, key, response, notes } = outline;
    const each = (delta: Delta, keyLine: (line: string) => string): Delta =>
      delta.map((part) => (typeof part !== "string" ? part : base ? keyLine(part) : this.remembered(part, keyLine)));
    return {
      base: base && { id: base.id, time: base.time, tag: this.digest(base.tag) },
      tag: tag && this.digest(tag),
      key: key && this.digest(key),
      system: each(outline.system, this.system),
      tools: each(outline.tools, this.tool),
      messages: each(outline.messages, this.message),
      response: response && this.message(response),
      thread: outline.thread,
      previous_message_id: outline.previous_message_id,
      compaction: outline.compaction,
      notes: notes && each(notes, this.note),
    };
  }
}

const keyers = new WeakMap<Buffer, DigestKeyer>();

export async function digestKeyer(db: Executor): Promise<DigestKeyer> {
  const key = await digestKey(db);
  const keyer = keyers.get(key) ?? new DigestKeyer(key);
  keyers.set(key, keyer);
  return keyer;
}
