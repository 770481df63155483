import { type CallEvent, type LossReason, WIRE_LIMITS } from "../event";
import { Bases, type Link } from "../outline/bases";
import { builtin, requireBuiltin } from "../runtime";
import { Entry } from "./entry";

/** Also how much is compressed at a time, which takes a millisecond or two. */
const BATCH_BYTES = 256 * 1024;
/** Leaves room for the rest of the batch's JSON. */
const MAX_EVENT_BYTES = WIRE_LIMITS.batchBytes - 4096;

/** Lines of text, compressed where the runtime can. */
type Packed = Uint8Array | string;

function pack(lines: string[]): Packed {
  const zlib = builtin("node:zlib");
  // A copy, because the result can be a small view of a large buffer.
  return zlib ? new Uint8Array(zlib.deflateRawSync(lines.join("\n"), { level: 4 })) : lines.join("\n");
}

function unpack(packed: Packed): string[] {
  return (typeof packed === "string" ? packed : requireBuiltin("node:zlib").inflateRawSync(packed).toString()).split(
    "\n",
  );
}

/** A batch that waits behind another. */
interface Pack {
  fields: Packed;
  outlines: Packed;
  outlineCount: number;
  links: (Link | undefined)[];
}

/**
 * Events, oldest first, within a limit of bytes. They stay queued until they are answered for.
 * To make room it sheds outlines, so that a call's count is the last thing lost. The newest go first, because each
 * outline builds on an earlier one.
 */
export class Queue {
  length = 0;
  /** How many events have ever been taken. */
  pushed = 0;
  private readonly bases = new Bases();
  /** The batch that is being sent, then the compressed ones, then the one that is being filled. */
  private front: Entry[] = [];
  private readonly packs: Pack[] = [];
  private back: Entry[] = [];
  private frontBytes = 0;
  private packedBytes = 0;
  private backBytes = 0;
  private beforeFront = 0;
  /** No entry of `back` from this one on has an outline. */
  private outlinedEnd = 0;
  private shedCount = 0;
  private batchBytes = BATCH_BYTES;

  constructor(private readonly maxBytes: number) {}

  /** From 0 to 1. */
  get fullness(): number {
    return (this.frontBytes + this.packedBytes + this.backBytes) / this.maxBytes;
  }

  /** So many of the first events that were pushed have all left. */
  get removed(): number {
    return this.front.length > 0 ? this.beforeFront : this.pushed - this.length;
  }

  get hasFullBatch(): boolean {
    return this.front.length > 0 || this.packs.length > 0 || this.fullness >= 1 / 4;
  }

  push(event: CallEvent): LossReason | undefined {
    const entry = Entry.of(event, this.bases);
    const hadOutline = entry.outline !== "";
    this.outlinedEnd = this.back.push(entry);
    this.backBytes += entry.bytes;
    const largest = Math.min(this.maxBytes, MAX_EVENT_BYTES);
    if (entry.bytes > largest) this.shed(entry);
    const isTooLarge = entry.bytes > largest;
    while (!isTooLarge && this.fullness > 1 && this.shedNewest());
    if (isTooLarge || this.fullness > 1) {
      this.back.pop();
      this.backBytes -= entry.bytes;
      this.outlinedEnd = Math.min(this.outlinedEnd, this.back.length);
      // The whole event is the loss.
      if (hadOutline) this.shedCount -= 1;
      return isTooLarge ? "too_large" : "queue_full";
    }
    this.length += 1;
    this.pushed += 1;
    if (this.backBytes >= BATCH_BYTES) this.packBack();
    return undefined;
  }

  /** How many outlines were given up since this was last asked. */
  takeShedCount(): number {
    const count = this.shedCount;
    this.shedCount = 0;
    return count;
  }

  nextBatch(): string[] {
    if (this.front.length === 0) this.fillFront();
    let bytes = 0;
    const over = this.front.findIndex((entry, index) => {
      const isFull = bytes >= this.batchBytes || bytes + entry.bytes > MAX_EVENT_BYTES;
      bytes += entry.bytes;
      return index > 0 && (isFull || index === WIRE_LIMITS.batchEvents);
    });
    return this.front.slice(0, over < 0 ? undefined : over).map((entry) => entry.json);
  }

  /** Takes the answer to the first `count` events. Gives how many of them stay, to be sent again. */
  answered(count: number, resend?: number[]): number {
    const again = Entry.answered(this.front.slice(0, count), resend);
    this.front = [...again, ...this.front.slice(count)];
    this.length -= count - again.length;
    if (again.length === 0) this.beforeFront += count;
    if (this.front.length === 0) this.frontBytes = 0;
    return again.length;
  }

  /** Makes the next batch smaller than this one, which was too large. False when it cannot be. */
  shrink(batch: string[]): boolean {
    if (batch.length > 1) {
      this.batchBytes = Math.min(this.batchBytes, batch.slice(0, -1).join("").length) / 2;
      return true;
    }
    if (batch.length === 0 || !this.front[0]?.dropOutline()) return false;
    this.shedCount += 1;
    return true;
  }

  private fillFront(): void {
    this.beforeFront = this.pushed - this.length;
    const first = this.packs.shift();
    if (first) {
      const outlines = first.outlineCount > 0 ? unpack(first.outlines) : [];
      this.front = unpack(first.fields).map((fields, at) => new Entry(fields, outlines[at] ?? "", first.links[at]));
      this.frontBytes = first.fields.length + first.outlines.length;
      this.packedBytes -= this.frontBytes;
    } else {
      [this.front, this.frontBytes] = [this.back, this.backBytes];
      this.emptyBack();
    }
  }

  private packBack(): void {
    const { back } = this;
    const [fields, outlines] = [pack(back.map((entry) => entry.fields)), pack(back.map((entry) => entry.outline))];
    const outlineCount = back.filter((entry) => entry.outline).length;
    this.packs.push({ fields, outlines, outlineCount, links: back.map((entry) => entry.link) });
    this.packedBytes += fields.length + outlines.length;
    this.emptyBack();
  }

  private emptyBack(): void {
    [this.back, this.backBytes, this.outlinedEnd] = [[], 0, 0];
  }

  private shedNewest(): boolean {
    if (this.outlinedEnd > 0) {
      this.shed(this.back[--this.outlinedEnd] as Entry);
      return true;
    }
    const newest = this.packs.findLast(({ outlineCount }) => outlineCount > 0);
    if (!newest) return false;
    for (const link of newest.links) link?.cut();
    this.packedBytes -= newest.outlines.length;
    this.shedCount += newest.outlineCount;
    Object.assign(newest, { outlines: "", outlineCount: 0, links: [] });
    return true;
  }

  private shed(entry: Entry): void {
    if (!entry.outline) return;
    const { bytes } = entry;
    entry.link?.cut();
    entry.outline = "";
    this.backBytes -= bytes - entry.bytes;
    this.shedCount += 1;
  }
}
