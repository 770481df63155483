/**
 * A conversation sends its whole history with every call. Hashing a message's JSON costs a fraction of parsing and
 * outlining it, so each message's line is remembered under that hash. No text is kept.
 */

import { Buffer } from "node:buffer";
import { asArray, asObject, isObject, type JsonObject, parseJson } from "../json";
import { builtin, requireBuiltin } from "../runtime";
import { digestWith } from "./digest";
import type { Outline } from "./format";
import { deferredNames } from "./lines";

/** What `JSON.stringify` writes between two messages. It cannot stand in a string, where quotes are escaped. */
const JOINT = '},{"role":"';
const GAP = "the messages that bindwatch cut out";
/** Two generations are kept. Either holds the messages of some 500 conversations at turn 200. */
const GENERATION_CHARS = 8 * 1024 * 1024;
const OVERHEAD_CHARS = 128;
/** Messages are also remembered in runs of about this many, because one long hash is cheaper than many short ones. */
const RUN_MESSAGES = 8;
const LONG_TEXT_CHARS = 16 * 1024;
const SCRATCH_CHARS = 16 * 1024;
const BEYOND_LATIN1 = /[\u0100-\uffff]/;

/** Stands for a message in a request. */
export class KnownMessage {
  constructor(readonly line: string) {}
}

/** A body without the messages between its first and its last. */
export interface Cut {
  body: string;
  /** Where those messages begin, and where the last one does. */
  start: number;
  end: number;
  rest: JsonObject;
  restText: string;
  /** Where each of them begins, and the last one. Kept by `startsOf`. */
  starts?: number[];
}

export interface Recalled {
  /** Good for the event and the outline of an answered call, and for nothing else. */
  request: JsonObject;
  /** Takes the outline that was made of `request`. */
  remember(outline: Outline): void;
}

/** Undefined unless the outer joints are what they seem. */
export function cutOutMessages(body: string): Cut | undefined {
  const start = body.indexOf(JOINT) + "},".length;
  const end = start < "},".length ? start : body.lastIndexOf(JOINT) + "},".length;
  if (start === end) return undefined;
  const restText = `${body.slice(0, start)}"${GAP}",${body.slice(end)}`;
  const rest = asObject(parseJson(restText));
  return asArray(rest.messages).includes(GAP) ? { body, start, end, rest, restText } : undefined;
}

function startsOf(cut: Cut): number[] {
  if (cut.starts) return cut.starts;
  const { body, start, end } = cut;
  cut.starts = [start];
  for (let at = start; at < end; cut.starts.push(at)) at = body.indexOf(JOINT, at) + "},".length;
  return cut.starts;
}

function isAnswerAt(body: string, at: number): boolean {
  return body.startsWith('{"role":"assistant"', at);
}

/**
 * The pieces near one end of a body that may hold an answer. Only a message directly before an answer is skipped: any
 * other may run on into an answer whose `role` is not its first key, and which so makes no joint.
 */
export function* answerTexts(cut: Cut, first: "oldest" | "newest", most: number): Generator<string> {
  const { body } = cut;
  const starts = startsOf(cut);
  for (let step = 0; step <= Math.min(starts.length, most); step++) {
    const index = first === "oldest" ? step : starts.length - step;
    const [from, to] = [starts[index - 1] ?? 0, starts[index] ?? body.length];
    if (from === 0 || isAnswerAt(body, from) || !isAnswerAt(body, to)) yield body.slice(from, to);
  }
}

/** Hashes that never leave the process. */
class Hasher {
  private readonly crypto = requireBuiltin("node:crypto");
  private readonly key = this.crypto.randomBytes(16);
  private readonly scratch = Buffer.alloc(2 * SCRATCH_CHARS);

  hash(text: string, encoding: "latin1" | "utf16le"): string {
    if (text.length < LONG_TEXT_CHARS) return this.crypto.hash("sha256", text, "base64url");
    // GMAC is several times as fast as SHA-256, and these encodings are plain copies. Its nonce may repeat, as no tag is shown.
    const mac = this.crypto.createCipheriv("aes-128-gcm", this.key, this.key.subarray(0, 12));
    for (let at = 0; at < text.length; at += SCRATCH_CHARS) {
      mac.setAAD(this.scratch.subarray(0, this.scratch.write(text.slice(at, at + SCRATCH_CHARS), encoding)));
    }
    this.scratch.fill(0);
    mac.final();
    return mac.getAuthTag().toString("base64");
  }
}

/** Messages that were not known, by their place in the request. */
interface Unknown {
  key: string;
  at: number;
  count: number;
}

export class KnownMessages {
  private hasher: Hasher | undefined;
  /** Each value is the lines of one or more messages, with line feeds between. */
  private newer = new Map<string, string>();
  private older = new Map<string, string>();
  private newerChars = 0;

  /** Undefined where the body has to be parsed whole, as when a tool's input holds messages of its own. */
  recall(cut: Cut, secret: string | undefined): Recalled | undefined {
    if (!builtin("node:crypto")?.hash) return undefined;
    this.hasher ??= new Hasher();
    const { hasher } = this;
    const { body, rest } = cut;
    const starts = startsOf(cut);
    const textOf = (from: number, to: number): string => body.slice(starts[from], (starts[to] as number) - ",".length);

    const around = asArray(rest.messages);
    const messages = around.slice(0, around.indexOf(GAP));
    const last = around.slice(messages.length + 1);
    const encoding = BEYOND_LATIN1.test(body) ? "utf16le" : "latin1";
    // All else that a hash, or a message's line, depends on.
    const context = digestWith(secret)(JSON.stringify([encoding, ...deferredNames(rest)]));
    const unknown: Unknown[] = [];
    const take = (from: number, to: number): void => {
      const key = context + hasher.hash(textOf(from, to), encoding);
      const lines = this.find(key);
      if (lines !== undefined) for (const line of lines.split("\n")) messages.push(new KnownMessage(line));
      else {
        unknown.push({ key, at: messages.length, count: to - from });
        if (to - from === 1) messages.push(parseJson(textOf(from, to)));
        else for (let at = from; at < to; at++) take(at, at + 1);
      }
    };

    // The trigger is read from the last assistant message onwards.
    const isAnswer = (at: number): boolean => isAnswerAt(body, at);
    const needed = last.some((message) => asObject(message).role === "assistant")
      ? starts.length - 1
      : Math.max(0, starts.findLastIndex(isAnswer));
    let from = 0;
    for (let to = 1; to <= needed; to++) {
      // A run ends by its last message's length, so that it is the same run once older messages are dropped.
      const length = (starts[to] as number) - (starts[to - 1] as number);
      if (length % RUN_MESSAGES !== 0 && to - from < 2 * RUN_MESSAGES) continue;
      take(from, to);
      from = to;
    }
    for (; from < needed; from++) take(from, from + 1);
    for (; from < starts.length - 1; from++) messages.push(parseJson(textOf(from, from + 1)));
    if (!messages.every(isObject)) return undefined;
    return {
      request: { ...rest, messages: [...messages, ...last] },
      remember: (outline) => this.remember(unknown, outline),
    };
  }

  private remember(unknown: Unknown[], { messages, notes }: Outline): void {
    if (!notes) return;
    // A note is written from the message itself.
    const noted = new Set(notes.map((note) => Number(/^messages\.(\d+)/.exec(note)?.[1])));
    for (const { key, at, count } of unknown) {
      const lines = messages.slice(at, at + count);
      if (!lines.some((_, index) => noted.has(at + index))) this.keep(key, lines.join("\n"));
    }
  }

  private find(key: string): string | undefined {
    const recent = this.newer.get(key);
    const old = recent ? undefined : this.older.get(key);
    if (old) this.keep(key, old);
    return recent ?? old;
  }

  private keep(key: string, lines: string): void {
    if (this.newerChars > GENERATION_CHARS) [this.older, this.newer, this.newerChars] = [this.newer, new Map(), 0];
    this.newer.set(key, lines);
    this.newerChars += OVERHEAD_CHARS + lines.length;
  }
}
