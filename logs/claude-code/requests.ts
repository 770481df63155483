/** Newer versions of Claude Code record each request, as hashes of its messages. This rebuilds their outlines. */

import { hash } from "node:crypto";
import { asArray, asNumber, asObject, isObject, type JsonObject } from "@/sdk/json";
import { type Outline, outlineOf } from "@/sdk/outline";
import { type Digest, digestWith } from "@/sdk/outline/digest";
import { KIND_LETTERS, withinLimits } from "@/sdk/outline/format";
import { deferredNames, messageLine, noteLines } from "@/sdk/outline/lines";
import type { PrivacyOptions } from "@/sdk/read/exchange";
import { readTime } from "../formats/capture";
import type { Place } from "../record";
import { ATTRIBUTION } from "./labels";

/** A message or a response, without its text. */
export interface OutlinedMessage {
  line: string;
  notes: string[];
}

/** The first `keep` messages of `base`, then `tail`. Requests share what they repeat, so a long session stays small. */
export interface RecordedRequest {
  id: unknown;
  place: Place;
  time?: number;
  params: JsonObject;
  /** The outline of `system` and `tools`. */
  setup?: Outline;
  base?: RecordedRequest;
  keep: number;
  tail: (OutlinedMessage | undefined)[];
  isAnswered: boolean;
}

const THINKING = new RegExp(` [${KIND_LETTERS.thinking}${KIND_LETTERS.redacted_thinking}]`);

function withSortedKeys(_key: string, value: unknown): unknown {
  return isObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
}

/** Undefined where one of them is not in the file. A guess could accuse the client of an edit that it never made. */
function messagesOf(request: RecordedRequest): OutlinedMessage[] | undefined {
  const parts: RecordedRequest["tail"][] = [];
  let wanted = request.keep + request.tail.length;
  for (let from: RecordedRequest | undefined = request; wanted > 0; from = from.base) {
    if (!from || wanted > from.keep + from.tail.length) return undefined;
    if (wanted <= from.keep) continue;
    parts.push(from.tail.slice(0, wanted - from.keep));
    wanted = from.keep;
  }
  const messages = parts.reverse().flat();
  return messages.length > 0 && messages.every((message) => message !== undefined) ? messages : undefined;
}

/** Undefined where its messages are not known. */
export function sendsThinking(request: RecordedRequest): boolean | undefined {
  return messagesOf(request)?.some(({ line }) => THINKING.test(line));
}

/** The outline that a hook would have sent. `answer` is absent for an attempt that failed. */
export function rebuiltOutline(request: RecordedRequest, answer?: OutlinedMessage): Outline | undefined {
  const messages = messagesOf(request);
  if (!request.setup || !messages) return undefined;
  const replayed = messages.flatMap(({ notes }, index) =>
    notes
      .filter((note) => !answer || note.includes(" fields "))
      .map((note) => note.replace("messages.0.", `messages.${index}.`)),
  );
  const notes = [...replayed, ...(answer?.notes ?? [])];
  const outline = { ...request.setup, messages: messages.map(({ line }) => line), response: answer?.line, notes };
  return withinLimits(outline) ? outline : undefined;
}

/** What one file has recorded so far. */
export class RecordedRequests {
  private readonly setups = new Map<unknown, Outline | undefined>();
  private readonly messages = new Map<unknown, OutlinedMessage>();
  private readonly requests = new Map<unknown, RecordedRequest>();
  private readonly digest: Digest;
  private deferredTools = new Set<unknown>();

  constructor(private readonly privacy: PrivacyOptions) {
    this.digest = digestWith(privacy.digestSecret);
  }

  addShape({ shapeHash, shape }: JsonObject): void {
    const { tools } = asObject(shape);
    this.deferredTools = deferredNames({ tools });
    // The record leaves out the first block that was sent. With it, a path is the same as in the request.
    const system = [{ type: "text", text: ATTRIBUTION }, ...asArray(asObject(shape).system)];
    const { digestSecret: secret, toolNames } = this.privacy;
    this.setups.set(shapeHash, outlineOf({ system, tools, messages: [] }, undefined, { secret, toolNames }));
  }

  /** A message that has no line of its own to give its hash is named by the SHA-256 of its JSON. */
  addMessage(message: JsonObject, name: unknown = hash("sha256", JSON.stringify(message, withSortedKeys))): void {
    if (this.messages.has(name)) return;
    const line = messageLine(message, this.digest, this.deferredTools);
    this.messages.set(name, { line, notes: noteLines({ messages: [message] }, undefined, this.digest) ?? [] });
  }

  addRequest(line: JsonObject, place: Place): RecordedRequest {
    const { model, thinking } = asObject(line.params);
    // Whether a thread's continuation is recorded whole is not known.
    const continuesThread = asObject(line.thread).type === "continue";
    const request = {
      id: line.id,
      place,
      time: readTime(line.timestamp),
      params: { model, thinking },
      setup: continuesThread ? undefined : this.setups.get(line.shapeHash),
      base: this.find(line.base),
      keep: Math.max(0, Math.trunc(asNumber(line.keep) ?? 0)),
      tail: asArray(line.tail).map((name) => this.messages.get(name)),
      isAnswered: false,
    };
    this.requests.set(line.id, request);
    return request;
  }

  find(id: unknown): RecordedRequest | undefined {
    return id === undefined ? undefined : this.requests.get(id);
  }

  outlineAnswer(content: JsonObject[]): OutlinedMessage {
    const line = messageLine({ role: "assistant", content }, this.digest, this.deferredTools);
    return { line, notes: noteLines({}, content, this.digest) ?? [] };
  }

  unanswered(): RecordedRequest[] {
    return [...this.requests.values()].filter(({ isAnswered }) => !isAnswered);
  }
}
