import { withKeyedIds } from "@/db/calls/keyed-ids";
import { type Arrival, arrivalAt, type NewCall, newCall } from "@/db/calls/new-call";
import type { Database } from "@/db/client";
import { isMissingPartition } from "@/db/errors";
import { type SenderTotal, storeSenderTotals } from "@/db/health/senders";
import { forgetPartitions } from "@/db/retention/partitions";
import { ALWAYS_KEPT_MS, keptSince, type Retention } from "@/db/retention/periods";
import { allows, type Limit, limitOf } from "@/domain/access/limit";
import type { IngestResult } from "@/sdk/event";
import { asObject } from "@/sdk/json";
import { inEnvironment, refuseOutside, refuseTime } from "./admit";
import { name } from "./fields";
import { withTagsOf } from "./limited/tags";
import { writeWithin } from "./limited/write-within";
import { type RawBatch, UNREADABLE_LINE } from "./parse-batch";
import { parseEvent, type RefusedEvent } from "./parse-event";
import type { RefusalLog } from "./refusal-log";
import { senderTotals } from "./sender-report";
import { Writer } from "./writer";

const NOT_JSON: RefusedEvent = { reason: "invalid_event", error: "the line is not valid JSON" };

/** A refused event keeps its service's name, for the count of refusals. */
type Refused = RefusedEvent & { service?: string };
type ReadEvent = NewCall | Refused;
type SendingKey = Limit & { environment: string | null };

/** A limited key must not write on another team's Health, so its refusals count under its only service, or under none. */
function refusedUnder(named: string | undefined, { services }: Limit): string | undefined {
  if (allows(services, named)) return named;
  return services?.length === 1 ? services[0] : undefined;
}

function readEvent(raw: unknown, arrival: Arrival, key: SendingKey): ReadEvent {
  const parsed = raw === UNREADABLE_LINE ? NOT_JSON : parseEvent(raw);
  if ("error" in parsed)
    return { ...parsed, service: refusedUnder(name.safeParse(asObject(raw).service).data || undefined, key) };
  const placed = refuseOutside(parsed, key) ?? inEnvironment(parsed, key.environment);
  return "error" in placed ? { ...placed, service: refusedUnder(parsed.call.service, key) } : newCall(placed, arrival);
}

/** Takes a batch from parsed JSON to committed rows. */
export class Ingester {
  private readonly writer: Writer;

  constructor(
    private readonly db: Database,
    private readonly retention: Retention,
    private readonly refusals: RefusalLog,
  ) {
    this.writer = new Writer(db);
  }

  /** It is not `async`, so that the raw batch can be freed while the commit is awaited. */
  ingest({ events, sender }: RawBatch, key: SendingKey): Promise<IngestResult> {
    const arrival = arrivalAt(Date.now());
    const read = events.map((raw) => readEvent(raw, arrival, key));
    const totals = senderTotals(sender, key.environment).filter(({ service }) => allows(key.services, service));
    return this.storeAll(read, totals, limitOf(key));
  }

  private async storeAll(events: ReadEvent[], totals: SenderTotal[], limit?: Limit): Promise<IngestResult> {
    await storeSenderTotals(this.db, totals);
    try {
      return await this.admitAndWrite(events, limit);
    } catch (error) {
      if (!isMissingPartition(error)) throw error;
      // Retention has just dropped a day. Its events are now refused as too old, and the others are stored.
      forgetPartitions(this.db);
      return this.admitAndWrite(events, limit);
    }
  }

  /** Any replica may drop an old day at any moment, so this is never cached. */
  private async callsKeptSince(events: ReadEvent[], now: number): Promise<number> {
    const hasOld = events.some((event) => "time" in event && event.time < now - ALWAYS_KEPT_MS);
    return hasOld ? keptSince(this.db, "calls", this.retention) : 0;
  }

  private async admitAndWrite(events: ReadEvent[], limit?: Limit): Promise<IngestResult> {
    const now = Date.now();
    const rules = { now, retentionDays: this.retention.calls, callsKeptSince: await this.callsKeptSince(events, now) };

    const admitted: NewCall[] = [];
    const indexes: number[] = [];
    const refused: (Refused & { index: number })[] = [];
    for (const [index, event] of events.entries()) {
      const outcome = "error" in event ? event : (refuseTime(event.time, rules) ?? event);
      if ("error" in outcome) refused.push({ ...outcome, index, service: event.service });
      else {
        admitted.push(outcome);
        indexes.push(index);
      }
    }

    const keyed = await withKeyedIds(this.db, admitted);
    const calls = limit ? withTagsOf(limit, keyed) : keyed;
    const { stored, baseless } = await (limit
      ? writeWithin(this.db, this.writer, calls, limit)
      : this.writer.write(calls));
    const accepted = calls.filter((call) => stored.has(call)).length;
    const resend = indexes.filter((_, at) => baseless.has(calls[at] as NewCall));
    for (const { reason, service } of refused) this.refusals.add(reason, service);
    const rejected = refused.map(({ index, error }) => ({ index, error }));
    const duplicates = admitted.length - accepted - resend.length;
    return { accepted, duplicates, rejected, ...(resend.length > 0 && { resend }) };
  }
}
