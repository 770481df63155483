import { Buffer } from "node:buffer";
import { type CallEvent, type LossReason, WIRE_LIMITS } from "../event";
import { builtin, requireBuiltin } from "../runtime";
import { Spool } from "./spool";

const BATCH_BYTES = 512 * 1024;
/** Leaves room for the rest of the batch's JSON. */
const MAX_EVENT_BYTES = WIRE_LIMITS.batchBytes - 4096;
/** Events are compressed this much at a time, which takes a millisecond or two. */
const PACK_BYTES = 256 * 1024;

/** How much of each spool is one event's. */
interface Entry {
  /** Its JSON without the outline, and a line feed. */
  bare: number;
  outline: number;
}

/** Events without outlines, compressed together. */
interface Pack {
  data: Uint8Array;
  count: number;
}

function pack(lines: Buffer | string, count: number): Pack {
  // A copy, because the result can be a small view of a large buffer.
  return { data: new Uint8Array(requireBuiltin("node:zlib").deflateRawSync(lines)), count };
}

function unpack({ data, count }: Pack): string[] {
  return requireBuiltin("node:zlib").inflateRawSync(data).toString().split("\n", count);
}

const sizeOf = ({ bare, outline }: Entry): number => bare + outline;

const totalOf = (entries: Entry[], part: keyof Entry): number => entries.reduce((sum, entry) => sum + entry[part], 0);

/** The first of the items that make up `maxBytes`. At least one does. */
function firstWithin<Item>(items: Item[], maxBytes: number, bytesOf: (item: Item) => number): Item[] {
  let bytes = 0;
  const over = items.findIndex((item) => {
    bytes += bytesOf(item);
    return bytes > maxBytes;
  });
  return items.slice(0, Math.min(over < 0 ? items.length : Math.max(1, over), WIRE_LIMITS.batchEvents));
}

/**
 * Events as JSON text, oldest first, within a limit of bytes. They stay queued until their batch is answered.
 * To make room, it first sheds outlines and then compresses events, so that a call's count is the last thing lost.
 */
export class Queue {
  length = 0;
  /** How many events have ever left. */
  removed = 0;
  private shedCount = 0;
  /** These come before all of `entries`. */
  private readonly packs: Pack[] = [];
  private readonly entries: Entry[] = [];
  private readonly events = new Spool();
  private readonly outlines = new Spool();
  /** No entry before this one has an outline. */
  private firstOutlined = 0;
  private bytes = 0;
  private batchBytes = BATCH_BYTES;

  constructor(private readonly maxBytes: number) {}

  /** From 0 to 1. */
  get fullness(): number {
    return this.bytes / this.maxBytes;
  }

  get hasFullBatch(): boolean {
    return this.packs.length > 0 || this.bytes >= Math.min(this.batchBytes, this.maxBytes / 4);
  }

  push({ outline, ...event }: CallEvent): LossReason | undefined {
    const largest = Math.min(this.maxBytes, MAX_EVENT_BYTES);
    const line = Buffer.from(`${JSON.stringify(event)}\n`);
    if (line.length > largest) return "too_large";
    const entry = { bare: line.length, outline: 0 };
    const field = outline && Buffer.from(`,"outline":${JSON.stringify(outline)}`);
    if (field && line.length + field.length <= largest) {
      this.outlines.add(field);
      entry.outline = field.length;
    } else if (field) this.shedCount += 1;
    this.entries.push(entry);
    this.bytes += sizeOf(entry);
    while (this.bytes > this.maxBytes) {
      if (this.shedOldestOutline() || this.packOldest()) continue;
      this.entries.pop();
      // The whole event is the loss.
      if (field) this.shedCount -= 1;
      this.firstOutlined = this.entries.length;
      this.bytes -= entry.bare;
      return "queue_full";
    }
    this.events.add(line);
    this.length += 1;
    return undefined;
  }

  /** How many outlines were given up since this was last asked. */
  takeShedCount(): number {
    const count = this.shedCount;
    this.shedCount = 0;
    return count;
  }

  nextBatch(): string[] {
    const packed = this.packs.slice(0, BATCH_BYTES / PACK_BYTES).flatMap(unpack);
    if (packed.length > 0) return firstWithin(packed, this.batchBytes, (json) => Buffer.byteLength(json));
    const batch = firstWithin(this.entries, this.batchBytes, sizeOf);
    const events = this.events.peek(totalOf(batch, "bare")).toString().split("\n", batch.length);
    const outlines = this.outlines.peek(totalOf(batch, "outline"));
    let end = 0;
    return batch.map(({ outline }, at) => {
      end += outline;
      return `${events[at]?.slice(0, -1)}${outlines.toString("utf8", end - outline, end)}}`;
    });
  }

  remove(count: number): void {
    this.length -= count;
    this.removed += count;
    let left = count;
    while (left > 0 && this.packs[0]) {
      const first = this.packs[0];
      const rest = first.count > left ? [pack(unpack(first).slice(left).join("\n"), first.count - left)] : [];
      this.packs.splice(0, 1, ...rest);
      this.bytes += (rest[0]?.data.length ?? 0) - first.data.length;
      left = Math.max(0, left - first.count);
    }
    this.dropEntries(left);
  }

  /** Makes the next batch smaller than this one, which was too large. False when it cannot be. */
  shrink(batch: string[]): boolean {
    if (batch.length > 1) {
      this.batchBytes = Buffer.byteLength(batch.join("")) / 2;
      return true;
    }
    if (batch.length === 0) return false;
    if (this.entries[0]?.outline) {
      this.shed(this.entries[0]);
      this.shedCount += 1;
    }
    return this.nextBatch()[0] !== batch[0];
  }

  private dropEntries(count: number): void {
    for (const entry of this.entries.splice(0, count)) {
      this.shed(entry);
      this.events.drop(entry.bare);
      this.bytes -= entry.bare;
    }
    this.firstOutlined = Math.max(0, this.firstOutlined - count);
  }

  /** No entry before it may have an outline. */
  private shed(entry: Entry): void {
    this.outlines.drop(entry.outline);
    this.bytes -= entry.outline;
    entry.outline = 0;
  }

  /** The newest outlines are worth most: their conversations are still going on. */
  private shedOldestOutline(): boolean {
    const entry = this.entries[this.firstOutlined];
    if (!entry) return false;
    this.firstOutlined += 1;
    if (entry.outline > 0) this.shedCount += 1;
    this.shed(entry);
    return true;
  }

  /** Never packs the newest entry, which may yet be refused. */
  private packOldest(): boolean {
    const oldest = firstWithin(this.entries, PACK_BYTES, sizeOf);
    if (oldest.length === this.entries.length || !builtin("node:zlib")) return false;
    const packed = pack(this.events.peek(totalOf(oldest, "bare")), oldest.length);
    this.dropEntries(oldest.length);
    this.packs.push(packed);
    this.bytes += packed.data.length;
    return true;
  }
}
