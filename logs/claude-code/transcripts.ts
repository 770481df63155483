/** Claude Code writes one line for each content block. This gathers the lines of an attempt into one event. */

import { statSync } from "node:fs";
import { CLAUDE_CODE_SERVICE } from "@/domain/claude-code";
import { HOUR_MS } from "@/domain/time";
import type { CallEvent } from "@/sdk/event";
import { asObject, isObject, type JsonObject, withoutNulls } from "@/sdk/json";
import { type Exchange, eventWithoutOutline, translate } from "@/sdk/read/exchange";
import { wireLabels, wireText } from "@/sdk/text";
import { idFromContent, type Stamper } from "../exchange-event";
import { BAD_TIME, readTime } from "../formats/capture";
import { type EventOptions, type LeftOut, type Place, type ReadEvent, refused, skipped } from "../record";
import type { Report } from "../report";
import { type Attempt, type Copy, gathered, looksWhole, mergeInto } from "./attempt";
import { Drops } from "./drops";
import { type Failure, failureIn } from "./failure";
import { blocksOf, transcriptLine } from "./line";
import type { RecordedRequest } from "./requests";
import { Session } from "./session";

/** An attempt is held until this many newer ones have begun: its lines need not be adjacent. */
const HELD_ATTEMPTS = 20_000;

const ABANDONED_AFTER_MS = HOUR_MS;
export const STILL_WRITING = skipped("a response that may still be being written, which a later import will send");

/** Standard input has no time of its own. */
function lastWritten(file: string, { time = 0 }: Attempt): number {
  return statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? time;
}

export class Transcripts {
  private readonly held = new Set<Attempt>();
  /** By message id and by request id, since either may be missing from a line. */
  private readonly byId = new Map<string | undefined, Attempt>();
  private readonly drops = new Drops();
  private readonly strippingNotes = new Set<unknown>();
  /** In how many live files an attempt is the last thing written. */
  private readonly openIn = new WeakMap<Attempt, number>();
  private session: Session;

  constructor(
    private readonly options: EventOptions,
    private readonly stamp: Stamper,
    private readonly report: Report,
    private readonly nextNumber: () => number,
  ) {
    this.session = new Session("", options);
  }

  /** Gives the reason when the line is of no use. */
  add(written: JsonObject, place: Place): LeftOut | undefined {
    if (place.file !== this.session.file) this.turnTo(place.file);
    const line = transcriptLine(written);
    if (this.session.follow(line, place)) return undefined;

    const attachment = asObject(line.attachment);
    if (attachment.type === "thinking_drop") {
      return this.drops.add({ ...attachment, requestId: attachment.requestId ?? line.requestId }, place);
    }
    if (attachment.type === "thinking_stripped") {
      if (!this.strippingNotes.has(line.uuid)) this.report.noteStripping(place);
      this.strippingNotes.add(line.uuid ?? place);
      if (attachment.scope === "all") this.addRecoveredRefusal(line);
      return undefined;
    }

    const failure = failureIn(line);
    if (!failure && line.type !== "assistant") return skipped("a transcript line that is no response");
    if (line.timestamp !== undefined && readTime(line.timestamp) === undefined) return refused(BAD_TIME);
    if (failure) this.addFailure(line, failure, place);
    else if (!isObject(line.message)) return skipped("a response line without its message");
    else if (line.message.model === "<synthetic>") return skipped("a local message of Claude Code");
    else this.addResponse(line, line.message, place);
    return undefined;
  }

  /** Hands over the oldest attempts, until no more than `keep` are held. */
  *release(keep = HELD_ATTEMPTS): Generator<ReadEvent> {
    for (const attempt of this.held) {
      if (this.held.size <= keep) return;
      this.held.delete(attempt);
      const { place } = attempt.position;
      const isOpenEverywhere = this.openIn.get(attempt) === attempt.copies.size;
      if (isOpenEverywhere && !looksWhole(attempt)) this.report.leaveOut(place, STILL_WRITING);
      else yield { ...attempt.position, event: this.eventOf(attempt), format: "transcript" };
    }
  }

  /** Hands over the rest, and reports the lines that waited in vain for a response. */
  *finish(): Generator<ReadEvent> {
    this.turnTo("");
    yield* this.release(0);
    for (const place of this.drops.untaken()) {
      this.report.leaveOut(place, skipped("a thinking_drop line whose response is not in the input"));
    }
  }

  private turnTo(file: string): void {
    for (const { place } of this.session.requests.unanswered()) {
      this.report.leaveOut(place, skipped("a request whose answer or error Claude Code did not record"));
    }
    const open = this.options.waitsForEnd ? this.session.openResponses() : [];
    for (const attempt of open) {
      if (attempt && Date.now() - lastWritten(this.session.file, attempt) < ABANDONED_AFTER_MS) {
        this.openIn.set(attempt, (this.openIn.get(attempt) ?? 0) + 1);
      }
    }
    this.session = new Session(file, this.options);
  }

  private addFailure(line: JsonObject, { status, errorText, requestId }: Failure, place: Place): void {
    const turn = this.session.turnOf(line);
    const newest = turn.requests.at(-1);
    const request = newest?.isAnswered ? undefined : newest;
    const exchange = { request: request?.params ?? { model: turn.model }, status, response: { error: errorText } };
    const attempt = this.gather(line, this.read({ ...line, requestId }, exchange), place, request);
    attempt.event.trigger ??= this.session.triggerOf(line);
    const copy = this.copyOf(attempt);
    copy.rebuilt ??= request && { request, blocks: 0 };
  }

  /** Claude Code records nothing of a 400 that it recovers from, so which thinking error it was is not known. */
  private addRecoveredRefusal(note: JsonObject): void {
    const request = this.session.turnOf(note).refusedRequest();
    if (!request) return;
    const line = { ...note, uuid: request.id, requestId: undefined };
    const event = this.read(line, { request: request.params, status: 400 });
    const attempt = this.gather(line, { ...event, error: { kind: "thinking_other" } }, request.place, request);
    attempt.event.trigger ??= this.session.triggerOf(line);
    this.copyOf(attempt).rebuilt ??= { request, blocks: 0 };
  }

  private addResponse(line: JsonObject, message: JsonObject, place: Place): void {
    const { session } = this;
    const request = session.requests.find(line.requestRef);
    const content = blocksOf(message);
    const input_transformations = message.input_transformations ?? line.input_transformations;
    const event = this.read(line, {
      request: request?.params ?? { thinking: line.thinkingDisplay && { display: line.thinkingDisplay } },
      response: { ...message, type: "message", content, input_transformations },
    });
    const attempt = this.gather(line, event, place, request);

    let turn = session.turnOf(line);
    if (!attempt.copies.has(session.file)) attempt.event.trigger ??= session.triggerOf(line);
    if (turn.response !== attempt) turn = session.begin(line, attempt, event.model);
    const copy = this.copyOf(attempt);
    const lineId = line.uuid ?? idFromContent(line);
    if (copy.blocksByLine.has(lineId)) return;
    copy.blocksByLine.set(lineId, event.content);
    for (const block of content) turn.content.push(block);
    if (request) {
      copy.rebuilt = { request, answer: session.requests.outlineAnswer(turn.content), blocks: turn.content.length };
    }
  }

  private read(line: JsonObject, exchange: Exchange): CallEvent {
    const own = wireLabels({ conversation: wireText(line.sessionId), release: this.session.version });
    exchange.response_headers = { "request-id": line.requestId };
    const event = eventWithoutOutline(exchange, translate(exchange), {
      toolNames: this.options.toolNames,
      time: "",
      makeId: () => idFromContent(line.uuid ?? line),
      labels: Object.assign({ service: CLAUDE_CODE_SERVICE }, this.options.labels, own),
    });
    event.organization_id = this.session.organization;
    return withoutNulls(event as unknown as JsonObject) as unknown as CallEvent;
  }

  private gather(line: JsonObject, event: CallEvent, place: Place, request?: RecordedRequest): Attempt {
    const hasMessageId = !event.error && wireText(asObject(line.message).id) !== undefined;
    const sameRequest = this.byId.get(event.request_id);
    // Two responses can share a request id, and so can a response and the error that cut it off.
    const isOther = (hasMessageId && sameRequest?.hasMessageId) || !sameRequest?.event.error !== !event.error;
    const known = event.id === event.request_id ? undefined : this.byId.get(event.id);
    const attempt: Attempt = known ??
      (isOther ? undefined : sameRequest) ?? {
        event,
        hasMessageId,
        position: { place, number: this.nextNumber() },
        copies: new Map(),
      };
    this.held.add(attempt);
    for (const id of [event.id, event.request_id ?? event.id]) this.byId.set(id, attempt);
    if (attempt.event !== event) mergeInto(attempt.event, event);
    attempt.hasMessageId ||= hasMessageId;
    const time = request?.time ?? readTime(line.timestamp);
    if (time !== undefined) attempt.time = Math.min(time, attempt.time ?? time);
    if (request) request.isAnswered = true;
    return attempt;
  }

  private copyOf({ copies }: Attempt): Copy {
    const copy = copies.get(this.session.file) ?? { blocksByLine: new Map() };
    copies.set(this.session.file, copy);
    return copy;
  }

  private eventOf(attempt: Attempt): CallEvent {
    const { event } = attempt;
    const isListed = [attempt, this.byId.get(event.request_id)].some((of) => of?.event.input_transformations?.length);
    const dropped = event.error ? undefined : this.drops.take(event.request_id);
    for (const id of [event.id, event.request_id]) if (this.byId.get(id) === attempt) this.byId.delete(id);
    const whole: CallEvent = Object.assign({}, event, gathered(attempt), this.stamp(attempt.time), {
      imported: true as const,
    });
    if (this.options.outline === false) whole.outline = undefined;
    if (dropped && !isListed) whole.input_transformations = dropped;
    return whole;
  }
}
