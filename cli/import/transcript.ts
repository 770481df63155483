/** Claude Code writes one line for each content block. This gathers the lines of a response into one event. */

import { type CallEvent, type Transformation, WIRE_LIMITS } from "@/sdk/event";
import { asNumber, asObject, isObject, type JsonObject, withoutNulls } from "@/sdk/json";
import { readExchange } from "@/sdk/read/exchange";
import { wireLabels, wireText } from "@/sdk/text";
import { BAD_TIME, readTime } from "../records/capture";
import { idFromContent, type Stamper } from "../records/exchange-event";
import type { LeftOut, Place } from "../records/record";
import type { ImportOptions } from "./import-files";
import type { Outgoing } from "./upload";

/** A response is held, without its text, until this many newer ones have begun: its lines need not be adjacent. */
const HELD_RESPONSES = 20_000;

interface Response {
  event: CallEvent;
  time?: number;
  place: Place;
  /** Resumed and forked sessions repeat lines. Each file's blocks are kept apart, by line, and the fullest copy wins. */
  copies: Map<string, Map<unknown, CallEvent["content"]>>;
}

interface Drop {
  place: Place;
  blocksByReason: Map<string, number>;
}

function skipped(reason: string): LeftOut {
  return { kind: "skipped", reason };
}

function readLine(line: JsonObject, message: JsonObject, options: ImportOptions): CallEvent {
  const content = typeof message.content === "string" ? [{ type: "text", text: message.content }] : message.content;
  const input_transformations = message.input_transformations ?? line.input_transformations;
  const exchange = {
    request: { thinking: line.thinkingDisplay == null ? undefined : { display: line.thinkingDisplay } },
    response: { ...message, type: "message", content, input_transformations },
    response_headers: { "request-id": line.requestId },
  };
  const own = wireLabels({ conversation: wireText(line.sessionId), release: wireText(line.version) });
  const makeId = (): string => idFromContent(line.uuid ?? line);
  return readExchange(exchange, {
    toolNames: options.toolNames,
    time: "",
    makeId,
    outline: false,
    labels: { service: "claude-code", ...options.labels, ...own },
  });
}

/** A response's last line has its final usage, but a cut copy of the response may be read after that. */
function merged(earlier: CallEvent, later: CallEvent): CallEvent {
  const keepsModel = later.model === "unknown" || earlier.content?.some(({ type }) => type === "fallback");
  const isBehind = (later.usage?.output_tokens ?? 0) < (earlier.usage?.output_tokens ?? 0);
  return {
    ...earlier,
    ...withoutNulls({ ...later }),
    ...(keepsModel && { model: earlier.model, content: earlier.content }),
    ...(isBehind && { usage: earlier.usage }),
    id: earlier.id === earlier.request_id ? later.id : earlier.id,
    conversation: earlier.conversation ?? later.conversation,
    release: earlier.release ?? later.release,
  };
}

function entriesOf({ blocksByReason }: Drop): Transformation[] {
  return [...blocksByReason].flatMap(([reason, blocks]) => Array(blocks).fill({ type: "thinking_dropped", reason }));
}

export class Transcripts {
  private readonly held = new Set<Response>();
  /** By message id and by request id, since either may be missing from a line. */
  private readonly byId = new Map<string | undefined, Response>();
  private readonly drops = new Map<string | undefined, Drop>();

  constructor(
    private readonly options: ImportOptions,
    private readonly stamp: Stamper,
  ) {}

  /** Gives the reason when the line is of no use. */
  add(line: JsonObject, place: Place): LeftOut | undefined {
    const attachment = asObject(line.attachment);
    if (attachment.type === "thinking_drop") return this.addDrop({ ...line, ...withoutNulls(attachment) }, place);
    if (line.type !== "assistant") return skipped("a transcript line that is no response");
    if (!isObject(line.message)) return skipped("a response line without its message");
    if (line.message.model === "<synthetic>") return skipped("a local message of Claude Code");
    const time = readTime(line.timestamp);
    if (time === undefined && line.timestamp != null) return { kind: "refused", reason: BAD_TIME };

    const event = readLine(line, line.message, this.options);
    const ids = [event.id, event.request_id ?? event.id];
    const response: Response = this.byId.get(ids[0]) ?? this.byId.get(ids[1]) ?? { event, place, copies: new Map() };
    this.held.add(response);
    for (const id of ids) this.byId.set(id, response);
    const copy = response.copies.get(place.file) ?? new Map();
    response.copies.set(place.file, copy.set(line.uuid ?? idFromContent(line), event.content));
    response.event = merged(response.event, event);
    if (time !== undefined) response.time = Math.min(time, response.time ?? time);
    return undefined;
  }

  /** Hands over the oldest responses, until no more than `keep` are held. */
  *release(keep = HELD_RESPONSES): Generator<Outgoing> {
    for (const response of this.held) {
      if (this.held.size <= keep) return;
      this.held.delete(response);
      yield { event: this.finish(response), place: response.place };
    }
  }

  /** After the last release: the `thinking_drop` lines whose response never came. */
  unmatchedDrops(): Place[] {
    return [...this.drops.values()].map(({ place }) => place);
  }

  private addDrop({ requestId, newlyDropped }: JsonObject, place: Place): LeftOut | undefined {
    const id = wireText(requestId);
    if (id === undefined) return skipped("a thinking_drop line without a request id");
    const { blockCount, reason } = asObject(newlyDropped);
    const word = reason === "prefix_mismatch" ? "prefix_binding_mismatch" : (wireText(reason) ?? "unknown");
    const blocks = asNumber(blockCount) ?? 1;
    if (!Number.isInteger(blocks) || blocks < 0 || blocks > WIRE_LIMITS.entries) {
      return { kind: "refused", reason: `\`blockCount\` must be a whole number up to ${WIRE_LIMITS.entries}` };
    }
    const drop = this.drops.get(id) ?? { place, blocksByReason: new Map() };
    drop.blocksByReason.set(word, blocks);
    this.drops.set(id, drop);
    return undefined;
  }

  private finish({ event, time, copies }: Response): CallEvent {
    const drop = this.drops.get(event.request_id);
    this.drops.delete(event.request_id);
    for (const id of [event.id, event.request_id]) this.byId.delete(id);
    const contents = [...copies.values()].map((lines) => [...lines.values()].flatMap((blocks) => blocks ?? []));
    const content = contents.reduce((fullest, copy) => (copy.length > fullest.length ? copy : fullest));
    const listed = event.input_transformations;
    const input_transformations = drop && !listed?.length ? entriesOf(drop) : listed;
    return { ...event, ...this.stamp(time), content, input_transformations };
  }
}
