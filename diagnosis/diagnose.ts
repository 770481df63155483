import { type Arrival, admit, type Unreadable } from "./calls/arrival";
import { byTimeThenId, type Call } from "./calls/call";
import { compress } from "./calls/compress";
import { count, type Head, withCall } from "./calls/head";
import { KnownCalls, NOTHING_STORED, type Store } from "./calls/known-calls";
import { link } from "./calls/link";
import type { Finding } from "./finding";
import { Lineage } from "./judge/lineage";
import { type Judged, revise, type Upheaval } from "./judge/revise";
import { eachTogether, together } from "./together";

/** A call that was judged, for the first time or again. */
export interface Diagnosed {
  call: Call;
  finding?: Finding;
  /** The lineage that it is stored in. A new call has none. */
  storedIn?: number;
}

/** A new one has no `before`, and one without calls no `after`. */
export interface ChangedLineage {
  id: number;
  before?: Head;
  after?: Head;
}

/** What some new calls change. */
export interface Diagnosis {
  /** Oldest first. */
  diagnosed: Diagnosed[];
  lineages: ChangedLineage[];
  unreadable: Unreadable[];
}

/** Puts each call in its parent's lineage. Gives what that does to each lineage. */
async function regroup(known: KnownCalls, linked: Call[], isNew: Set<Call>): Promise<Map<number, Upheaval>> {
  const relinked = new Set(linked.filter((call) => !isNew.has(call)));
  // What continues a call moves with it.
  await together([...relinked].map(({ lineage, time }) => known.loadSince({ lineage, time })));
  const upheavals = new Map<number, Upheaval>();
  const upheavalOf = (lineage: number): Upheaval => {
    const upheaval = upheavals.get(lineage) ?? { joined: [], relinked: [], left: [] };
    upheavals.set(lineage, upheaval);
    return upheaval;
  };
  for (const call of relinked.size > 0 ? known.calls.toSorted(byTimeThenId) : linked) {
    const isLinked = isNew.has(call) || relinked.has(call);
    const lineage = known.get(call.parent)?.lineage ?? (isLinked ? call.ref : call.lineage);
    if (isNew.has(call) || lineage !== call.lineage) {
      if (!isNew.has(call)) upheavalOf(call.lineage).left.push(call);
      known.place(call, lineage);
      upheavalOf(lineage).joined.push(call);
    } else if (isLinked) upheavalOf(lineage).relinked.push(call);
  }
  return upheavals;
}

/** Counts a lineage's calls afresh. */
export async function recount(known: KnownCalls, id: number): Promise<ChangedLineage> {
  const [before] = await Promise.all([known.headOf(id), known.loadSince({ lineage: id, time: 0 })]);
  const calls = [...new Set(known.placedIn(id))].filter(({ lineage }) => lineage === id);
  await together(calls.map((call) => known.labelsOf(call)));
  return { id, before, after: calls.reduce<Head | undefined>(withCall, undefined) };
}

async function revisedHead(lineage: Lineage, { left }: Upheaval, judged: Map<Call, Judged>): Promise<Head | undefined> {
  const losesHint = ([call, { former }]: [Call, Judged]): boolean => Boolean(former?.hint) && !call.verdict.hint;
  if (left.length > 0 || [...judged].some(losesHint)) return (await recount(lineage.known, lineage.id)).after;
  const unlabelled = [...judged.keys()].filter(({ labels }) => !labels);
  if (unlabelled.length > 0) await together(unlabelled.map((call) => lineage.known.labelsOf(call)));
  let head = lineage.head && { ...lineage.head };
  for (const [call, { former }] of judged) {
    if (head && former) count(head, former, -1);
    head = withCall(head, call);
  }
  return head;
}

/**
 * Links and judges new calls, with the stored ones that they bear on. The result is that of judging all calls in the
 * order of their times, whatever the order in which they arrived. It only reads the store.
 */
export async function diagnose(arrivals: readonly Arrival[], store: Store = NOTHING_STORED): Promise<Diagnosis> {
  const known = new KnownCalls(store);
  const { calls, unreadable } = await admit(known, arrivals);
  const isNew = new Set(calls);
  const linked = await link(known, calls);
  const upheavals = await regroup(known, linked, isNew);
  await compress(
    known,
    linked.filter((call) => isNew.has(call)),
  );

  const storedIn = new Map([...upheavals].flatMap(([id, { left }]) => left.map((call) => [call, id])));
  const diagnosis: Diagnosis = { diagnosed: [], lineages: [], unreadable };
  async function reviseOne([id, upheaval]: [number, Upheaval]): Promise<void> {
    const sample = (upheaval.joined[0] ?? upheaval.relinked[0] ?? upheaval.left[0]) as Call;
    const lineage = new Lineage(id, known, known.cluesOf(sample), await known.headOf(id));
    const judged = await revise(lineage, upheaval);
    diagnosis.lineages.push({ id, before: lineage.head, after: await revisedHead(lineage, upheaval, judged) });
    for (const [call, { finding }] of judged) {
      diagnosis.diagnosed.push({ call, finding, storedIn: isNew.has(call) ? undefined : (storedIn.get(call) ?? id) });
    }
  }
  await eachTogether([...upheavals], reviseOne);
  diagnosis.diagnosed.sort((a, b) => byTimeThenId(a.call, b.call));
  return diagnosis;
}
