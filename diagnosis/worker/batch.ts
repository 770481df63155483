import { type LineageHead, readHeads, reserveSerials, saveLineages } from "@/db/diagnosis/lineages";
import { type QueuedCall, type QueueEntry, removeQueued, setAside } from "@/db/diagnosis/queue";
import { saveFindings } from "@/db/diagnosis/save-findings";
import { deleteTips, saveTips, withTips } from "@/db/diagnosis/tips";
import { DAY_MS, floorTo, HOUR_MS } from "@/domain/time";
import { link } from "../link";
import { byTimeThenId } from "../outlined-call";
import type { BatchState } from "./batch-state";
import { gatherRelatives, type Relatives } from "./gather";
import { weightOf } from "./limits";
import { isUniqueNumber, type Member, type NewMember, nearestAnchors, newMembers } from "./member";
import { replay } from "./replay";
import { type Resumed, resumeLineages } from "./resume";
import { addChanges, type Changes, noChanges } from "./revise";

/** `main` takes the queue as it comes. `aside` takes the calls for which a long lineage must be replayed. */
export type Lane = "main" | "aside";

/** What a batch has worked out, and not yet stored. */
export interface Plan extends Changes {
  /** Ordinals in the queue. */
  done: number[];
  aside: number[];
  /** Lineages whose replay comes next. Without a tip their later calls wait aside, and cannot overtake it. */
  halted: number[];
  /** How many of the calls were judged from a tip. */
  resumedCalls: number;
}

/** How far a replay's clock may be behind that of the call it replays. */
const CLOCK_SKEW_MS = HOUR_MS;

const ordinalsOf = (members: NewMember[]): number[] => members.map(({ queued }) => queued.ordinal);

function linked<Call extends Member>(calls: Call[], { anchors }: BatchState): Call[][] {
  return link(calls.toSorted(byTimeThenId), { isUnique: isUniqueNumber, isCommon: anchors.isCommon });
}

/** The lineages that a lane may not replay now: in `main` every heavy one, and aside those that are not yet halted. */
async function tooHeavy(heads: LineageHead[], lane: Lane, { tx, limits }: BatchState): Promise<LineageHead[]> {
  const heavy = heads.filter((head) => weightOf(head) > limits.heavyWeight);
  return lane === "main" ? heavy : withTips(tx, heavy);
}

/**
 * Reads the lineages that must be replayed for these groups. A group that needs too heavy a one is set aside, and a
 * lineage that is needed whole gives up what was resumed from its tip.
 */
async function gatherForReplay(
  wanted: NewMember[][],
  resumed: Map<number, Resumed>,
  lane: Lane,
  state: BatchState,
  plan: Plan,
): Promise<{ fresh: NewMember[]; relatives: Relatives }> {
  const heavy = new Set<number>();
  async function withhold(heads: LineageHead[]): Promise<LineageHead[]> {
    for (const { id } of await tooHeavy(heads, lane, state)) heavy.add(id);
    return heads.filter(({ id }) => resumed.has(id) || heavy.has(id));
  }
  for (let groups = wanted; ; ) {
    const fresh = groups.flat();
    const relatives = await gatherRelatives(fresh, state, withhold);
    if (relatives.withheld.length === 0) return { fresh, relatives };
    groups = [
      ...groups,
      ...relatives.withheld.flatMap(({ id }) => (resumed.has(id) ? [resumed.get(id)?.fresh ?? []] : [])),
    ];
    for (const { id } of relatives.withheld) resumed.delete(id);

    const leadsToHeavy = (anchor: number): boolean => state.anchors.lineagesOf(anchor).some((id) => heavy.has(id));
    const needsHeavy = ({ made, replayed }: NewMember): boolean =>
      made.some(leadsToHeavy) || replayed.some(leadsToHeavy);
    const aside = new Set(groups.filter((group) => group.some(needsHeavy)));
    if (lane === "aside") plan.halted.push(...heavy);
    plan.aside.push(...ordinalsOf([...aside].flat()));
    groups = groups.filter((group) => !aside.has(group));
  }
}

/** Links queued calls to the stored ones, and works out the findings of every lineage that they touch. It only reads. */
export async function planBatch(
  entries: QueueEntry[],
  lane: Lane,
  state: BatchState,
  keepAlive: () => Promise<void>,
): Promise<Plan> {
  const queued = entries.filter((entry): entry is QueuedCall => entry.id !== null).sort(byTimeThenId);
  const expired = entries.filter(({ id }) => id === null).map(({ ordinal }) => ordinal);
  const plan: Plan = { ...noChanges(), done: expired, aside: [], halted: [], resumedCalls: 0 };
  if (!queued[0]) return plan;

  const serials = await reserveSerials(state.tx, queued.length);
  const members = newMembers(queued, serials);
  await state.anchors.seek(members.flatMap(nearestAnchors), floorTo(queued[0].time - CLOCK_SKEW_MS, DAY_MS));
  const groups = linked(members, state);
  state.mayShrink = groups.length > 1;

  const resumed = await resumeLineages(groups, state);
  const isResumed = new Set([...resumed.values()].flatMap(({ fresh }) => fresh));
  const others = groups.filter((group) => !group.some((member) => isResumed.has(member)));
  // Aside, one conversation is replayed at a time, whatever it weighs, and only when no call could go on without.
  if (lane === "aside") state.mayShrink = false;
  const wanted = lane === "aside" ? others.slice(0, resumed.size > 0 ? 0 : 1) : others;
  const { fresh, relatives } = await gatherForReplay(wanted, resumed, lane, state, plan);

  for (const lineage of linked([...relatives.members, ...fresh], state)) {
    if (lineage.some((member) => member.queued)) await replay(lineage, relatives, state, plan, keepAlive);
  }
  plan.done.push(...ordinalsOf(fresh));
  for (const sequel of resumed.values()) {
    addChanges(plan, sequel.changes);
    plan.done.push(...ordinalsOf(sequel.fresh));
    plan.resumedCalls += sequel.fresh.length;
  }
  return plan;
}

/** Whether a lineage that the batch read has grown or gone since. */
export async function lineagesChanged({ tx, heads }: BatchState): Promise<boolean> {
  const now = await readHeads(tx, [...heads.keys()]);
  return now.length < heads.size || now.some(({ id, calls }) => calls !== heads.get(id)?.calls);
}

/** Run it under the diagnosis lock. False if a call has left the queue meanwhile: then roll back. */
export async function storePlan({ tx }: BatchState, plan: Plan): Promise<boolean> {
  if ((await removeQueued(tx, plan.done)) < plan.done.length) return false;
  await setAside(tx, plan.aside);
  await deleteTips(tx, [...plan.halted, ...plan.moves.map(({ old_id }) => old_id)]);
  await saveLineages(tx, plan);
  await saveTips(tx, plan.tips);
  await saveFindings(tx, plan);
  return true;
}
