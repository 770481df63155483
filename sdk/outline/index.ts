import { asArray, asObject, asString, isObject, type JsonObject } from "../json";
import { atOnce, type Steps } from "../wait";
import { contentBlocks } from "./canonical";
import { type Digest, digestWith, PostponedDigests } from "./digest";
import { OUTLINE_LIMITS, OUTLINE_VERSION, type Outline, withinLimits } from "./format";
import { KnownMessage } from "./known-messages";
import { deferredNames, messageLine, noteLines, systemLine, toolLine } from "./lines";

export type { Outline } from "./format";

export interface OutlineOptions {
  /** Keys the digests, so that nobody without it can test a guess at the text. Every sender needs the same one. */
  secret?: string;
  /** False withholds the names of tools. */
  toolNames?: boolean;
}

function* writeOutline(
  request: JsonObject,
  content: unknown[] | undefined,
  options: OutlineOptions,
  digest: Digest,
): Steps<Outline> {
  const thread = asObject(request.thread);
  const tools = asArray(request.tools).map(asObject);
  const deferred = deferredNames(request);
  const messages: string[] = [];
  for (const message of asArray(request.messages)) {
    messages.push(message instanceof KnownMessage ? message.line : messageLine(asObject(message), digest, deferred));
    yield;
  }
  return {
    version: OUTLINE_VERSION,
    key: options.secret ? digest("bindwatch outline key") : undefined,
    system: contentBlocks(request.system).map((block, index) => systemLine(block, index, digest)),
    tools: tools.map((tool) => toolLine(tool, digest, options.toolNames !== false)),
    messages,
    response: content && messageLine({ role: "assistant", content }, digest, deferred),
    thread: isObject(request.thread) || undefined,
    previous_message_id: thread.type === "continue" ? asString(thread.previous_message_id) : undefined,
    compaction: isObject(request.compaction) || undefined,
    notes: noteLines(request, content, digest),
  };
}

function* tryOutline(
  request: JsonObject,
  content: unknown[] | undefined,
  options: OutlineOptions,
  digest: Digest,
): Steps<Outline | undefined> {
  if (!Array.isArray(request.messages) || request.messages.length > OUTLINE_LIMITS.lines) return undefined;
  try {
    return yield* writeOutline(request, content, options, digest);
  } catch (error) {
    // JSON nested deeper than the stack.
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

/**
 * The outline of a Messages request and of the `content` that answered it, if any did.
 * Undefined for a request without messages, or past the limits.
 */
export function outlineOf(
  request: JsonObject,
  content: unknown[] | undefined,
  options: OutlineOptions = {},
): Outline | undefined {
  const outline = atOnce(tryOutline(request, content, options, digestWith(options.secret)));
  return outline && withinLimits(outline) ? outline : undefined;
}

function filledIn(draft: Outline, fill: (line: string) => string): Outline {
  return {
    ...draft,
    key: draft.key && fill(draft.key),
    system: draft.system.map(fill),
    tools: draft.tools.map(fill),
    messages: draft.messages.map(fill),
    response: draft.response && fill(draft.response),
    notes: draft.notes?.map(fill),
  };
}

/** The same outline, on any runtime and without holding the event loop for long. */
export function* outlineInSteps(
  request: JsonObject,
  content: unknown[] | undefined,
  options: OutlineOptions = {},
): Steps<Outline | undefined> {
  const digests = new PostponedDigests(options.secret);
  const draft = yield* tryOutline(request, content, options, digests.digest);
  if (!draft) return undefined;
  const outline = digests.isEmpty ? draft : filledIn(draft, yield* digests.compute());
  return withinLimits(outline) ? outline : undefined;
}
