import type { LineageHead } from "@/db/diagnosis/lineages";
import { measureTips, readTips } from "@/db/diagnosis/tips";
import { Judge } from "../judge";
import { isStandIn } from "../link";
import { EvidenceMissing, markKey } from "../marks";
import { createMessageReader } from "../message";
import { addTo } from "../multimap";
import { byTimeThenId } from "../outlined-call";
import type { BatchState } from "./batch-state";
import { BYTES_PER_LINE } from "./limits";
import { isUniqueNumber, type NewMember, nearestAnchors } from "./member";
import { type Changes, changesOfSequel, type Sequel } from "./revise";
import { type Tip, unpackTip } from "./tip";

/** Neither the tip nor the judge is kept, so a batch holds one conversation's histories at a time. */
export interface Resumed extends Pick<Sequel, "fresh" | "unheld"> {
  changes: Changes;
}

/** The one lineage that a group's newest turns lead to, unless some stored call holds what the group made. */
function soleLineage(group: NewMember[], { anchors }: BatchState): number | undefined {
  const isHeld = (anchor: number): boolean => anchors.lineagesOf(anchor).length > 0;
  if (group.some((call) => !isStandIn(call) && call.made.some(isHeld))) return undefined;
  const ids = new Set(group.flatMap(nearestAnchors).flatMap(anchors.lineagesOf));
  return ids.size === 1 ? [...ids][0] : undefined;
}

/** Many lineages can replay one anchor that is not unique. Only the one that made it is continued. */
function continues(group: NewMember[], { recent, held }: Tip, { anchors }: BatchState): boolean {
  const made = new Set(recent.flatMap((call) => call.made));
  return group.some(({ replayed, replayedAnchors }) =>
    replayed.some((anchor, at) =>
      isUniqueNumber(anchor)
        ? held.has(markKey(replayedAnchors[at] as string))
        : made.has(anchor) && !anchors.isCommon(anchor),
    ),
  );
}

function sequelOf(head: LineageHead, tip: Tip, groups: NewMember[][], state: BatchState): Sequel | undefined {
  const fresh = groups.flat().sort(byTimeThenId);
  const last = tip.recent.at(-1);
  const inOrder = last && fresh[0] && last.time === head.last_at && byTimeThenId(last, fresh[0]) < 0;
  if (!inOrder || !groups.every((group) => continues(group, tip, state))) return undefined;
  const made = new Set(fresh.flatMap((call) => call.made));
  const unheld = new Set<number>();
  for (const { replayed, replayedAnchors } of fresh) {
    for (const [at, anchor] of replayed.entries()) {
      if (!made.has(anchor) && !tip.held.has(markKey(replayedAnchors[at] as string))) unheld.add(anchor);
    }
  }
  return { head, tip, fresh, unheld };
}

function judgeSequel({ tip, fresh }: Sequel, { limits }: BatchState): Judge | undefined {
  try {
    const judge = new Judge([...tip.recent, ...fresh], createMessageReader(), limits.tipCalls, tip);
    for (const call of fresh) judge.judge(call);
    return judge;
  } catch (error) {
    if (error instanceof EvidenceMissing) return undefined;
    throw error;
  }
}

/** Judges the groups of linked calls that a tip is enough for. Gives the results by lineage. */
export async function resumeLineages(groups: NewMember[][], state: BatchState): Promise<Map<number, Resumed>> {
  const byLineage = new Map<number, NewMember[][]>();
  for (const group of groups) {
    const id = soleLineage(group, state);
    if (id !== undefined) addTo(byLineage, id, group);
  }
  const { tipCalls } = state.limits;
  const heads = (await state.openLineages(byLineage.keys())).filter(({ calls }) => calls > tipCalls);
  // Only one tip at a time is unpacked.
  state.takeOn([(await measureTips(state.tx, heads)) / BYTES_PER_LINE]);

  const tips = await readTips(state.tx, heads);
  const resumed = new Map<number, Resumed>();
  for (const head of heads) {
    const packed = tips.get(head.id);
    const tip = packed === undefined ? undefined : unpackTip(packed, head.id);
    const sequel = tip && sequelOf(head, tip, byLineage.get(head.id) ?? [], state);
    const judge = sequel && judgeSequel(sequel, state);
    if (!judge) continue;
    const { fresh, unheld } = sequel;
    resumed.set(head.id, { fresh, unheld, changes: changesOfSequel(sequel, judge, state) });
  }

  // A verdict stands only if no older call knows what the tip does not.
  await state.anchors.seek(
    [...resumed.values()].flatMap(({ unheld }) => [...unheld]),
    0,
  );
  return new Map([...resumed].filter(([, { unheld }]) => ![...unheld].some(state.anchors.isStored)));
}
