import { findHolder, type StoredLineage } from "@/db/diagnosis/contents";
import type { LineageHead } from "@/db/diagnosis/lineages";
import { isStandIn } from "../link";
import type { BatchState } from "./batch-state";
import { BatchTooHeavy, weightOf } from "./limits";
import { isUniqueNumber, type Member, nearestAnchors } from "./member";
import { unpackLineage } from "./packing";
import { fitsReplay, readLineages } from "./segments";

/** The stored calls that some new ones may be related to. */
export interface Relatives {
  lineages: Map<number, StoredLineage>;
  members: Member[];
  /** Lineages that are needed too, but may not be read. If there are any, the rest is incomplete. */
  withheld: LineageHead[];
}

/** Of a lineage that is too large, it reads the place where one call joins. Another call may need another place. */
function readFor(fresh: Member[], heads: LineageHead[], { tx, limits }: BatchState): Promise<StoredLineage[]> {
  if (fresh.length > 1 && !heads.every((head) => fitsReplay(head, limits))) throw new BatchTooHeavy();
  const { made, replayed } = fresh[0] ?? { made: [], replayed: [] };
  return readLineages(tx, heads, limits, (head) => findHolder(tx, head, [...made, ...replayed]));
}

/**
 * A call's newest turn nearly always leads to a lineage that knows all its older ones, and lies in the latest
 * partitions, where the batch has sought it. Only what is still unknown after that is sought everywhere.
 */
export async function gatherRelatives(
  fresh: Member[],
  state: BatchState,
  withhold: (heads: LineageHead[]) => Promise<LineageHead[]>,
): Promise<Relatives> {
  const { anchors } = state;
  const relatives: Relatives = { lineages: new Map(), members: [], withheld: [] };
  async function gatherBy(wanted: Set<number>): Promise<void> {
    const ids = [...wanted].flatMap(anchors.lineagesOf).filter((id) => !relatives.lineages.has(id));
    const heads = await state.openLineages(ids);
    relatives.withheld = await withhold(heads);
    if (relatives.withheld.length > 0) return;
    state.takeOn(heads.map(weightOf));
    for (const lineage of await readFor(fresh, heads, state)) {
      relatives.lineages.set(lineage.id, lineage);
      for (const member of unpackLineage(lineage)) relatives.members.push(member);
    }
  }

  const nearest = new Set(fresh.flatMap(nearestAnchors));
  await gatherBy(nearest);
  if (relatives.withheld.length > 0) return relatives;

  const known = new Set([...fresh, ...relatives.members].flatMap((call) => (isStandIn(call) ? [] : call.made)));
  for (const { replayed } of relatives.members) {
    // Many lineages can await one anchor that is not unique, and none of them leads to its maker.
    for (const anchor of replayed) if (isUniqueNumber(anchor) || !nearest.has(anchor)) known.add(anchor);
  }
  const unknown = new Set<number>();
  for (const { replayed } of fresh) {
    for (const anchor of replayed) if (!known.has(anchor) && !anchors.isCommon(anchor)) unknown.add(anchor);
  }
  await anchors.seek(unknown, 0);
  await gatherBy(unknown);
  return relatives;
}
