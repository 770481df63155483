/** Claude Code writes one line for each content block. This gathers the lines of an attempt into one event. */

import { CLAUDE_CODE_SERVICE } from "@/domain/claude-code";
import type { CallEvent } from "@/sdk/event";
import { asObject, isObject, type JsonObject } from "@/sdk/json";
import { type Exchange, readExchange } from "@/sdk/read/exchange";
import { wireLabels, wireText } from "@/sdk/text";
import { idFromContent, type Stamper } from "../exchange-event";
import { BAD_TIME, readTime } from "../formats/capture";
import { type EventOptions, type LeftOut, type Position, type ReadEvent, refused, skipped } from "../record";
import type { Report } from "../report";
import { type Attempt, type Copy, gathered, merged } from "./attempt";
import { Drops } from "./drops";
import { type Failure, failureIn } from "./failure";
import { blocksOf, transcriptLine } from "./line";
import type { RecordedRequest } from "./requests";
import { Session } from "./session";

/** An attempt is held until this many newer ones have begun: its lines need not be adjacent. */
const HELD_ATTEMPTS = 20_000;

export class Transcripts {
  private readonly held = new Set<Attempt>();
  /** By message id and by request id, since either may be missing from a line. */
  private readonly byId = new Map<string | undefined, Attempt>();
  private readonly drops = new Drops();
  private readonly strippingNotes = new Set<unknown>();
  private session: Session;

  constructor(
    private readonly options: EventOptions,
    private readonly stamp: Stamper,
    private readonly report: Report,
  ) {
    this.session = new Session("", options);
  }

  /** Gives the reason when the line is of no use. */
  add(written: JsonObject, position: Position): LeftOut | undefined {
    const { place } = position;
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
      return undefined;
    }

    const failure = failureIn(line);
    if (!failure && line.type !== "assistant") return skipped("a transcript line that is no response");
    if (line.timestamp !== undefined && readTime(line.timestamp) === undefined) return refused(BAD_TIME);
    if (failure) this.addFailure(line, failure, position);
    else if (!isObject(line.message)) return skipped("a response line without its message");
    else if (line.message.model === "<synthetic>") return skipped("a local message of Claude Code");
    else this.addResponse(line, line.message, position);
    return undefined;
  }

  /** Hands over the oldest attempts, until no more than `keep` are held. */
  *release(keep = HELD_ATTEMPTS): Generator<ReadEvent> {
    for (const attempt of this.held) {
      if (this.held.size <= keep) return;
      this.held.delete(attempt);
      yield { ...attempt.position, event: this.eventOf(attempt), format: "transcript" };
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
    this.session = new Session(file, this.options);
  }

  private addFailure(line: JsonObject, { status, errorText, requestId }: Failure, position: Position): void {
    const turn = this.session.turnOf(line);
    const request = turn.request?.isAnswered ? undefined : turn.request;
    const exchange = { request: request?.params ?? { model: turn.model }, status, response: { error: errorText } };
    const attempt = this.gather(line, this.read({ ...line, requestId }, exchange), position, request);
    attempt.event.trigger ??= this.session.triggerOf(line);
    const copy = this.copyOf(attempt);
    copy.rebuilt ??= request && { request, blocks: 0 };
  }

  private addResponse(line: JsonObject, message: JsonObject, position: Position): void {
    const { session } = this;
    const request = session.requests.find(line.requestRef);
    const content = blocksOf(message);
    const input_transformations = message.input_transformations ?? line.input_transformations;
    const event = this.read(line, {
      request: request?.params ?? { thinking: line.thinkingDisplay && { display: line.thinkingDisplay } },
      response: { ...message, type: "message", content, input_transformations },
    });
    const attempt = this.gather(line, event, position, request);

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
    const event = readExchange(
      { ...exchange, response_headers: { "request-id": line.requestId } },
      {
        toolNames: this.options.toolNames,
        time: "",
        makeId: () => idFromContent(line.uuid ?? line),
        outline: false,
        labels: { service: CLAUDE_CODE_SERVICE, ...this.options.labels, ...own },
      },
    );
    return { ...event, organization_id: this.session.organization };
  }

  private gather(line: JsonObject, event: CallEvent, position: Position, request?: RecordedRequest): Attempt {
    const hasMessageId = !event.error && wireText(asObject(line.message).id) !== undefined;
    const sameRequest = this.byId.get(event.request_id);
    // Two responses can share a request id, and so can a response and the error that cut it off.
    const isOther = (hasMessageId && sameRequest?.hasMessageId) || !sameRequest?.event.error !== !event.error;
    const known = event.id === event.request_id ? undefined : this.byId.get(event.id);
    const attempt: Attempt = known ??
      (isOther ? undefined : sameRequest) ?? { event, hasMessageId, position, copies: new Map() };
    this.held.add(attempt);
    for (const id of [event.id, event.request_id ?? event.id]) this.byId.set(id, attempt);
    attempt.event = merged(attempt.event, event);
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
    return {
      ...event,
      ...gathered(attempt),
      ...this.stamp(attempt.time),
      ...(this.options.outline === false && { outline: undefined }),
      ...(dropped && !isListed && { input_transformations: dropped }),
      imported: true,
    };
  }
}
