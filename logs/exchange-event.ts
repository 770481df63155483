import { createHash } from "node:crypto";
import { LRUCache } from "lru-cache";
import { MINUTE_MS, toIso } from "@/domain/time";
import type { CallEvent } from "@/sdk/event";
import { isObject } from "@/sdk/json";
import { type Outline, outlineOf } from "@/sdk/outline";
import type { NoteWord } from "@/sdk/outline/format";
import {
  answerOf,
  type Exchange,
  eventWithoutOutline,
  makerOfTranslated,
  type Translated,
  translate,
} from "@/sdk/read/exchange";
import { NOT_A_MESSAGE_CALL } from "./formats/capture";
import {
  type EventOptions,
  type ExchangeRecord,
  type InputRecord,
  type LeftOut,
  OTHER_MAKER,
  type Position,
  type ReadEvent,
  refused,
  skipped,
} from "./record";
import type { Report } from "./report";

export interface Stamp {
  time: string;
  time_estimated?: true;
}

export type Stamper = (time: number | undefined) => Stamp;

/** The server refuses a time more than an hour ahead. */
const MAX_LEAD_MS = 30 * MINUTE_MS;
const RECENT_IDS = 100_000;
const PARTLY_RECORDED: `request ${NoteWord}` = "request partial";

/** Gives records without a time the present one, a millisecond apart so that they keep their order. */
export function createStamper(now: () => number = Date.now): Stamper {
  let last = 0;
  return (time) => {
    if (time !== undefined) return { time: toIso(time) };
    last = Math.min(Math.max(last + 1, now()), now() + MAX_LEAD_MS);
    return { time: toIso(last), time_estimated: true };
  };
}

/** The same for every import of a record, however its file was saved. The server knows this form, and keys it. */
export function idFromContent(source: unknown): string {
  return `import_${createHash("sha256").update(JSON.stringify(source)).digest("hex").slice(0, 32)}`;
}

/** A 2xx without a message is a failure only where its body shows one: nothing, an error, or a stream's opening. */
function showsFailure({ response }: Exchange): boolean {
  if (isObject(response)) return response.error != null;
  const text = typeof response === "string" || response instanceof Buffer ? response.toString() : "other";
  return text.trim() === "" || /"error"\s*:|^event: ?(?:ping|error|message_start)|:exception-type/m.test(text);
}

/** Makes the events of captured exchanges. */
export class ExchangeEvents {
  private readonly recentIds = new LRUCache<string, { file: string; time?: number }>({ max: RECENT_IDS });

  constructor(
    private readonly options: EventOptions,
    private readonly stamp: Stamper,
    private readonly report: Report,
  ) {}

  read(record: ExchangeRecord & InputRecord): Omit<ReadEvent, keyof Position> | LeftOut {
    const { exchange, clientLabels, isFromHook } = record;
    const translated = translate(exchange);
    const maker = makerOfTranslated(translated);
    if (maker === "other") return OTHER_MAKER;
    if (maker === "unknown") return skipped("a chat completion whose model is not named as Claude's");
    const labels = { ...clientLabels, ...this.options.labels, ...record.labels };
    const makeId = (): string => idFromContent(record.source);
    const read = eventWithoutOutline(exchange, translated, {
      toolNames: this.options.toolNames,
      time: "",
      makeId,
      labels,
    });
    if (record.fromHook.count_tokens && read.error?.kind === "other") return NOT_A_MESSAGE_CALL;
    if (read.status === 0 && exchange.status !== 0 && !isFromHook && !showsFailure(exchange)) {
      return refused("the response is neither a message nor an error");
    }
    const event: CallEvent = Object.assign(read, record.fromHook, this.stamp(record.time), {
      reporting_beta: record.reportingBeta,
      outline: this.outlineOf(record, translated),
    });
    if (record.hidesContent) event.content = undefined;
    if (!isFromHook)
      Object.assign(event, { imported: true, id: this.isReused(event.id, record) ? makeId() : event.id });
    return { event, format: record.isFromService ? "event" : "exchange", client: clientLabels };
  }

  private outlineOf(
    { exchange, recorded, place }: ExchangeRecord & InputRecord,
    translated: Translated,
  ): Outline | undefined {
    const { outline: isWanted = true, digestSecret: secret, toolNames } = this.options;
    if (!isWanted || recorded === "counts") return undefined;
    const outline = outlineOf(translated.request, answerOf(exchange, translated), { secret, toolNames });
    if (recorded === "part") outline?.notes?.unshift(PARTLY_RECORDED);
    if (outline) this.report.signatures.note(outline);
    if (!outline || !this.report.signatures.spoil(outline)) return outline;
    this.report.noteScrubbed(place);
    return undefined;
  }

  /** An imported call is known by its id alone, and some mocks and gateways give every call the same one. */
  private isReused(id: string, { place: { file }, time }: ExchangeRecord & InputRecord): boolean {
    const earlier = this.recentIds.get(id);
    if (earlier?.file === file) return earlier.time !== time;
    this.recentIds.set(id, { file, time });
    return false;
  }
}
