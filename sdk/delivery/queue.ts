import { type CallEvent, type LossReason, WIRE_LIMITS } from "../event";

const BATCH_BYTES = 512 * 1024;
/** Leaves room for the rest of the batch's JSON. */
const MAX_EVENT_BYTES = WIRE_LIMITS.batchBytes - 4096;

interface Entry {
  json: string;
  bytes: number;
}

function entryOf(event: CallEvent): Entry {
  const json = JSON.stringify(event);
  return { json, bytes: Buffer.byteLength(json) };
}

/** Events as JSON text, oldest first, within a limit of bytes. They stay queued until their batch is answered. */
export class Queue {
  /** How many events have ever left. */
  removed = 0;
  private readonly entries: Entry[] = [];
  private bytes = 0;
  private batchBytes = BATCH_BYTES;

  constructor(private readonly maxBytes: number) {}

  get length(): number {
    return this.entries.length;
  }

  get hasFullBatch(): boolean {
    return this.bytes >= Math.min(this.batchBytes, this.maxBytes / 4);
  }

  /** An event that does not fit gives up its outline first, so that the call still counts. */
  push(event: CallEvent): LossReason | undefined {
    const room = Math.min(this.maxBytes - this.bytes, MAX_EVENT_BYTES);
    let entry = entryOf(event);
    if (entry.bytes > room) entry = entryOf({ ...event, outline: undefined });
    if (entry.bytes > room) return entry.bytes > Math.min(this.maxBytes, MAX_EVENT_BYTES) ? "too_large" : "queue_full";
    this.entries.push(entry);
    this.bytes += entry.bytes;
    return undefined;
  }

  nextBatch(): string[] {
    const batch: string[] = [];
    let bytes = 0;
    for (const entry of this.entries) {
      bytes += entry.bytes;
      if (batch.length > 0 && (bytes > this.batchBytes || batch.length === WIRE_LIMITS.batchEvents)) break;
      batch.push(entry.json);
    }
    return batch;
  }

  remove(count: number): void {
    for (const { bytes } of this.entries.splice(0, count)) this.bytes -= bytes;
    this.removed += count;
  }

  /** Makes the next batch smaller than the one of `count` events that was too large. False when it cannot be. */
  shrink(count: number): boolean {
    const [first] = this.entries;
    if (!first || count === 0) return false;
    if (count > 1) {
      this.batchBytes = this.entries.slice(0, count).reduce((sum, { bytes }) => sum + bytes, 0) / 2;
      return true;
    }
    const bare = entryOf({ ...JSON.parse(first.json), outline: undefined });
    this.entries[0] = bare;
    this.bytes += bare.bytes - first.bytes;
    return bare.bytes < first.bytes;
  }
}
