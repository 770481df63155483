import { addTo } from "@/domain/grouped";
import { byTimeThenId, type Call, type CallKey, hasRole, isBefore, ROLE } from "../calls/call";
import { type Clues, isSigned } from "../calls/clues";
import type { Head } from "../calls/head";
import type { KnownCalls } from "../calls/known-calls";

/**
 * The evidence for judging a call: the other calls of its lineage, by the clues that they name. It reads only those
 * that it is asked for, so `load` a clue before asking about it.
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
    readonly clues: Clues,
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
      for (const clue of call.clues.keys()) addTo(this.naming, clue, call);
      this.noteMarks(call);
    }
    if (!isOrdered) this.ordered.sort(byTimeThenId);
  }

  /** Call it when a call has a new verdict. */
  noteMarks(call: Call): void {
    for (const clue of call.verdict.marks.keys()) if (!call.clues.has(clue)) addTo(this.naming, clue, call);
  }

  async load(clues: readonly number[]): Promise<void> {
    if (this.loadedSince === -Infinity) return;
    const unread = clues.filter((clue) => !this.loaded.has(clue) && this.loaded.add(clue));
    if (unread.length === 0) return;
    await this.known.loadNaming({ lineage: this.id, clues: unread });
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

  /** The known calls that name a clue. One can stand twice. */
  callsNaming(clue: number): readonly Call[] {
    return this.naming.get(clue) ?? [];
  }

  /** The calls whose answer `call` may be replaying, oldest first. Only a signature with no earlier maker outweighs their clocks. */
  makersOf(clue: number, call: Call): Call[] {
    const makers = this.callsNaming(clue)
      .filter((maker) => maker !== call && maker.response !== undefined && hasRole(maker, clue, ROLE.made))
      .sort(byTimeThenId);
    const earlier = makers.filter((maker) => isBefore(maker, call));
    return earlier.length === 0 && isSigned(clue) ? makers : earlier;
  }

  /** What the calls before this one, and after another, have established. */
  marksBefore(clue: number, call: Call, after?: Call): number {
    let marks = 0;
    for (const other of this.callsNaming(clue)) {
      if (isBefore(other, call) && !(after && isBefore(other, after))) marks |= other.verdict.marks.get(clue) ?? 0;
    }
    return marks;
  }
}
