import type { Executor } from "@/db/client";
import { type LineageHead, readHeads } from "@/db/diagnosis/lineages";
import { AnchorIndex } from "./anchor-index";
import { BatchTooHeavy, type DiagnosisLimits } from "./limits";

/** What one batch has read so far. */
export class BatchState {
  readonly anchors: AnchorIndex;
  /** Every lineage that was read, as it was then. */
  readonly heads = new Map<number, LineageHead>();
  /** False for a batch of one conversation, which no smaller batch could help. */
  mayShrink = true;
  private weight = 0;

  constructor(
    readonly tx: Executor,
    readonly limits: DiagnosisLimits,
  ) {
    this.anchors = new AnchorIndex(tx, limits.commonAnchor);
  }

  /** Those of the lineages that may still grow. */
  async openLineages(ids: Iterable<number>): Promise<LineageHead[]> {
    const wanted = [...new Set(ids)];
    const unread = wanted.filter((id) => !this.heads.has(id));
    for (const head of await readHeads(this.tx, unread)) this.heads.set(head.id, head);
    return wanted.flatMap((id) => this.heads.get(id) ?? []).filter(({ calls }) => calls < this.limits.lineageCalls);
  }

  /** Call it before reading what weighs this much. */
  takeOn(weights: number[]): void {
    for (const weight of weights) this.weight += weight;
    if (this.mayShrink && this.weight > this.limits.batchWeight) throw new BatchTooHeavy();
  }
}
