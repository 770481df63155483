/** Judges a lineage's new calls in the order of time, and again those later ones whose verdict they could change. */

import {
  byTimeThenId,
  type Call,
  type CallVerdict,
  cluesIn,
  hasRole,
  isBefore,
  type Pointer,
  ROLE,
  wasAnswered,
} from "../calls/call";
import type { Finding } from "../finding";
import { Histories } from "./histories";
import { judge } from "./judge";
import type { Lineage } from "./lineage";
import { MARK } from "./marks";
import { Trial } from "./trial";

export interface Judged {
  finding?: Finding;
  /** The verdict that it had in this lineage. */
  former?: CallVerdict;
}

/** No verdict depends on these but that of a later call which earned the same mark. */
const COUNTING_MARKS = MARK.replayed | MARK.checked | MARK.settled;

/** How the marks so far differ from those that the later calls were judged on. */
class MarkChanges {
  private readonly changed = new Map<number, number>();
  private readonly counted = new Map<number, number>();

  add(former: CallVerdict | undefined, verdict: CallVerdict): void {
    for (const clue of new Set([...(former?.marks.keys() ?? []), ...verdict.marks.keys()])) {
      const [before, after] = [former?.marks.get(clue) ?? 0, verdict.marks.get(clue) ?? 0];
      // A mark that one call gains and a later one loses has only moved.
      const gained = this.counted.get(clue) ?? 0;
      const lost = before & ~after & COUNTING_MARKS;
      const regained = after & ~before & COUNTING_MARKS & (this.changed.get(clue) ?? 0);
      this.counted.set(clue, (gained & ~lost) | (after & ~before & COUNTING_MARKS & ~regained));
      const changed =
        (this.changed.get(clue) ?? 0) ^ ((before ^ after) & ~COUNTING_MARKS) ^ (lost & ~gained) ^ regained;
      if (changed) this.changed.set(clue, changed);
      else this.changed.delete(clue);
    }
  }

  bearOn({ marks }: CallVerdict): boolean {
    return this.changed.size > 0 || [...marks].some(([clue, bits]) => bits & (this.counted.get(clue) ?? 0));
  }
}

/** What has happened to a lineage in one batch. */
export interface Upheaval {
  /** New to it. Oldest first. */
  joined: Call[];
  /** Its stored calls that may have another parent now. */
  relinked: Call[];
  /** The calls that have left it. */
  left: Call[];
}

/** By its clock, a call can come before the one whose answer it replays, and has then been waiting for it. */
function waitersFor(lineage: Lineage, joined: readonly Call[]): Call[] {
  return joined.flatMap((call) =>
    cluesIn(call, ROLE.made).flatMap((clue) =>
      lineage.callsNaming(clue).filter((other) => hasRole(other, clue, ROLE.awaited)),
    ),
  );
}

/** A second call with the same answer changes what every replay of it is compared with. */
async function repeatsAnswer(lineage: Lineage, joined: readonly Call[]): Promise<boolean> {
  const made = joined.flatMap((call) => cluesIn(call, ROLE.made).map((clue) => ({ call, clue })));
  await lineage.load(made.map(({ clue }) => clue));
  return made.some(({ call, clue }) =>
    lineage.callsNaming(clue).some((other) => other !== call && hasRole(other, clue, ROLE.made)),
  );
}

/** A 400's finding also counts the blocks that its retries named. */
async function addCredits(
  lineage: Lineage,
  judged: Map<Call, Judged>,
  again: (call: Call) => Promise<void>,
): Promise<void> {
  const credited = [...judged].flatMap(([call, { former }]) => [call.verdict.credit?.to, former?.credit?.to]);
  for (const pointer of credited) {
    if (pointer) await lineage.between({ id: "", time: pointer.time });
    const call = lineage.known.get(pointer);
    if (call?.lineage === lineage.id && !judged.has(call)) await again(call);
  }
  const [first] = [...judged.keys()].filter(({ report }) => report.unplaced > 0).sort(byTimeThenId);
  for (const { verdict } of first ? await lineage.between(first) : []) {
    const to = lineage.known.get(verdict.credit?.to);
    const finding = to && judged.get(to)?.finding;
    if (finding) finding.staleBlocks += verdict.credit?.blocks ?? 0;
  }
}

/** The nearest of its forebears that was answered. One that was not only held a signature whose maker is unknown. */
async function answeredParent(lineage: Lineage, call: Call): Promise<Call | undefined> {
  let parent: Call | undefined = call;
  do {
    const pointer: Pointer | undefined = parent.parent;
    if (pointer && !lineage.known.get(pointer)) await lineage.between({ id: "", time: pointer.time }, parent);
    parent = lineage.known.get(pointer);
  } while (parent && !wasAnswered(parent));
  return parent;
}

export async function revise(lineage: Lineage, { joined, relinked, left }: Upheaval): Promise<Map<Call, Judged>> {
  const histories = new Histories(lineage);
  const isNew = new Set(joined);
  const judged = new Map<Call, Judged>();
  const changes = new MarkChanges();
  async function judgeOne(call: Call): Promise<void> {
    const former = isNew.has(call) ? undefined : call.verdict;
    const trial = new Trial(call, await answeredParent(lineage, call), lineage, histories);
    const finding = await judge(trial);
    call.verdict = trial.verdict;
    lineage.noteMarks(call);
    judged.set(call, { finding, former });
    if (lineage.head) changes.add(former, call.verdict);
    await lineage.known.store.keepAlive();
  }

  const due = new Set([...joined, ...relinked, ...waitersFor(lineage, joined)]);
  const start = [...due, ...left].reduce((first, call) => (isBefore(call, first) ? call : first));
  const calls = [...(start.lineage === lineage.id ? [start] : []), ...(await lineage.between(start))];
  const isAllDue = calls.length > due.size && (left.length > 0 || (await repeatsAnswer(lineage, joined)));
  let lastDue = start;
  for (const call of calls) {
    // A call is judged on the calls since its parent too.
    const parent = lineage.known.get(call.parent);
    const followsDue = !parent || !wasAnswered(parent) || !isBefore(lastDue, parent);
    if (due.has(call)) lastDue = call;
    if (isAllDue || due.has(call) || followsDue || call.verdict.lacksEvidence || changes.bearOn(call.verdict)) {
      await judgeOne(call);
    }
  }
  await addCredits(lineage, judged, judgeOne);
  return judged;
}
