import { addTo } from "@/domain/grouped";
import { type Anchors, isSigned } from "../calls/anchors";
import { byTimeThenId, type Call, type CallKey, hasRole, isBefore, ROLE } from "../calls/call";
import type { Head } from "../calls/head";
import type { KnownCalls } from "../calls/known-calls";

/**
 * The evidence for judging a call: the other calls of its lineage, by the anchors that they name. It reads only those
 * that it is asked for, so `load` an anchor before asking about it.
 */
export class Lineage {
  private readonly naming = new Map<number, Call[]>();
  /** Oldest first. */
  private readonly ordered: Call[] = [];
  private readonly members = new Set<Call>();
  private taken = 0;
  private readonly loaded = new Set<number>();
  /** Every call from this time on is known. */
  private loadedSince: number;

  constructor(
    readonly id: number,
    readonly known: KnownCalls,
    readonly anchors: Anchors,
    /** As it is stored. */
    readonly head: Head | undefined,
  ) {
    this.loadedSince = head ? head.last.time + 1 : -Infinity;
    this.takeKnown();
  }

  private takeKnown(): void {
    const placed = this.known.placedIn(this.id);
    let isOrdered = true;
    for (; this.taken < placed.length; this.taken++) {
      const call = placed[this.taken] as Call;
      if (call.lineage !== this.id || this.members.has(call)) continue;
      const last = this.ordered.at(-1);
      isOrdered &&= !last || isBefore(last, call);
      this.members.add(call);
      this.ordered.push(call);
      for (const anchor of call.anchors.keys()) addTo(this.naming, anchor, call);
      this.noteMarks(call);
    }
    if (!isOrdered) this.ordered.sort(byTimeThenId);
  }

  /** Call it when a call has a new verdict. */
  noteMarks(call: Call): void {
    for (const anchor of call.verdict.marks.keys()) if (!call.anchors.has(anchor)) addTo(this.naming, anchor, call);
  }

  async load(anchors: readonly number[]): Promise<void> {
    if (this.loadedSince === -Infinity) return;
    const unread = anchors.filter((anchor) => !this.loaded.has(anchor) && this.loaded.add(anchor));
    if (unread.length === 0) return;
    await this.known.loadNaming({ lineage: this.id, anchors: unread });
    this.takeKnown();
  }

  /** Its calls after one, and before another. Oldest first. */
  async between(after: CallKey | undefined, before?: CallKey): Promise<Call[]> {
    const time = after?.time ?? -Infinity;
    if (time < this.loadedSince && !(after && this.head && !isBefore(after, this.head.last))) {
      await this.known.loadSince({ lineage: this.id, time: Math.max(time, 0) });
      this.loadedSince = time;
    }
    this.takeKnown();
    return this.ordered.slice(after ? this.rankOf(after, true) : 0, before && this.rankOf(before, false));
  }

  /** How many known calls are before this one, with or without itself. */
  private rankOf(call: CallKey, withItself: boolean): number {
    let [low, high] = [0, this.ordered.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (Math.sign(byTimeThenId(this.ordered[middle] as Call, call)) < Number(withItself)) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** The known calls that name an anchor. One can stand twice. */
  callsNaming(anchor: number): readonly Call[] {
    return this.naming.get(anchor) ?? [];
  }

  /** The calls whose answer `call` may be replaying, oldest first. Only a signature with no earlier maker outweighs their clocks. */
  makersOf(anchor: number, call: Call): Call[] {
    const makers = this.callsNaming(anchor)
      .filter((maker) => maker !== call && maker.response !== undefined && hasRole(maker, anchor, ROLE.made))
      .sort(byTimeThenId);
    const earlier = makers.filter((maker) => isBefore(maker, call));
    return earlier.length === 0 && isSigned(anchor) ? makers : earlier;
  }

  /** What the calls before this one, and after another, have established. */
  marksBefore(anchor: number, call: Call, after?: Call): number {
    let marks = 0;
    for (const other of this.callsNaming(anchor)) {
      if (isBefore(other, call) && !(after && isBefore(other, after))) marks |= other.verdict.marks.get(anchor) ?? 0;
    }
    return marks;
  }
}
