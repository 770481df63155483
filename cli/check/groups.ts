import type { Ties } from "@/diagnosis/calls/ties";

/** Sorts calls, numbered from 0, into groups that no tie connects. */
export class Groups {
  private readonly parents: number[] = [];
  /** A call that holds the tie or, until one does, those that seek it. */
  private readonly byTie = new Map<number, number | number[]>();

  /** Takes the next call, and an earlier one that it belongs with in any case. */
  add({ held, sought }: Ties, companion?: number): void {
    const call = this.parents.length;
    this.parents.push(companion ?? call);
    for (const tie of held) {
      const others = this.byTie.get(tie) ?? [];
      for (const other of typeof others === "number" ? [others] : others) this.join(call, other);
      this.byTie.set(tie, call);
    }
    for (const tie of sought) {
      const others = this.byTie.get(tie);
      if (typeof others === "number") this.join(call, others);
      else if (others) others.push(call);
      else this.byTie.set(tie, [call]);
    }
  }

  /** Equal for the calls of one group. */
  groupOf(call: number): number {
    const { parents } = this;
    let at = call;
    while (parents[at] !== at) {
      parents[at] = parents[parents[at] as number] as number;
      at = parents[at] as number;
    }
    return at;
  }

  private join(call: number, other: number): void {
    this.parents[this.groupOf(call)] = this.groupOf(other);
  }
}
