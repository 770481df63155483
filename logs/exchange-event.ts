import { createHash } from "node:crypto";
import { MINUTE_MS, toIso } from "@/domain/time";
import type { CallEvent } from "@/sdk/event";
import { isObject } from "@/sdk/json";
import { type Exchange, makerOfExchange, readExchange } from "@/sdk/read/exchange";
import {
  type EventOptions,
  type ExchangeRecord,
  type InputRecord,
  type LeftOut,
  type Position,
  type ReadEvent,
  refused,
  skipped,
} from "./record";

export interface Stamp {
  time: string;
  time_estimated?: true;
}

export type Stamper = (time: number | undefined) => Stamp;

/** The server refuses a time more than an hour ahead. */
const MAX_LEAD_MS = 30 * MINUTE_MS;
const RECENT_IDS = 100_000;

/** Gives records without a time the present one, a millisecond apart so that they keep their order. */
export function createStamper(now: () => number = Date.now): Stamper {
  let last = 0;
  return (time) => {
    if (time !== undefined) return { time: toIso(time) };
    last = Math.min(Math.max(last + 1, now()), now() + MAX_LEAD_MS);
    return { time: toIso(last), time_estimated: true };
  };
}

/** The same for every import of a record, however its file was saved. */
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
  private readonly recentIds = new Map<string, { file: string; time?: number }>();

  constructor(
    private readonly options: EventOptions,
    private readonly stamp: Stamper,
  ) {}

  read(record: ExchangeRecord & InputRecord): Omit<ReadEvent, keyof Position> | LeftOut {
    const { exchange, clientLabels, isFromHook } = record;
    const maker = makerOfExchange(exchange);
    if (maker === "other") return skipped("a call to another maker's model");
    if (maker === "unknown") return skipped("a chat completion whose model is not named as Claude's");
    const labels = { ...clientLabels, ...this.options.labels, ...record.labels };
    const makeId = (): string => idFromContent(record.source);
    const read = readExchange(exchange, { ...this.options, time: "", makeId, labels });
    if (read.status === 0 && exchange.status !== 0 && !isFromHook && !showsFailure(exchange)) {
      return refused("the response is neither a message nor an error");
    }
    const event: CallEvent = { ...read, ...this.stamp(record.time), reporting_beta: record.reportingBeta };
    if (!isFromHook)
      Object.assign(event, { imported: true, id: this.isReused(event.id, record) ? makeId() : event.id });
    return { event, format: "exchange", client: clientLabels };
  }

  /** An imported call is known by its id alone, and some mocks and gateways give every call the same one. */
  private isReused(id: string, { place: { file }, time }: ExchangeRecord & InputRecord): boolean {
    const earlier = this.recentIds.get(id);
    if (earlier?.file === file) return earlier.time !== time;
    if (this.recentIds.size >= RECENT_IDS) this.recentIds.clear();
    this.recentIds.set(id, { file, time });
    return false;
  }
}
