import { addTo } from "./multimap";
import { likeliestMaker } from "./outlined-call";

export interface Linkable {
  time: number;
  /** The lineage that it was found to belong to earlier, if it is not new. */
  lineageId?: number;
  made: readonly number[];
  /** Newest first. */
  replayed: readonly number[];
}

export interface AnchorKinds {
  isUnique: (anchor: number) => boolean;
  /** So common that it identifies nothing. */
  isCommon: (anchor: number) => boolean;
}

class DisjointSets<Member> {
  private readonly parents = new Map<Member, Member>();

  root(member: Member): Member {
    let root = member;
    for (let parent = this.parents.get(root); parent; parent = this.parents.get(root)) root = parent;
    if (root !== member) this.parents.set(member, root);
    return root;
  }

  join(member: Member, other: Member): void {
    const [a, b] = [this.root(member), this.root(other)];
    if (a !== b) this.parents.set(a, b);
  }
}

/** Sorts calls, given oldest first, into lineages: those that continue one another's history. */
export function link<Call extends Linkable>(calls: readonly Call[], { isUnique, isCommon }: AnchorKinds): Call[][] {
  const sets = new DisjointSets<Call>();
  const joinOn = (firsts: Map<number, Call>, key: number, call: Call): void => {
    const first = firsts.get(key);
    if (first) sets.join(call, first);
    else firsts.set(key, call);
  };
  const [lineages, holders, makers] = [new Map<number, Call>(), new Map<number, Call>(), new Map<number, Call[]>()];
  for (const call of calls) {
    if (call.lineageId !== undefined) joinOn(lineages, call.lineageId, call);
    for (const anchor of call.replayed) if (isUnique(anchor)) joinOn(holders, anchor, call);
    for (const anchor of call.made) {
      if (isUnique(anchor)) joinOn(holders, anchor, call);
      else if (!isCommon(anchor)) addTo(makers, anchor, call);
    }
  }

  // Any other anchor can recur, so it leads to one maker only, and to none if the lineage already holds one.
  for (const call of calls) {
    for (const anchor of call.replayed) {
      const candidates = makers.get(anchor);
      if (!candidates || candidates.some((maker) => sets.root(maker) === sets.root(call))) continue;
      const maker = likeliestMaker(candidates, call) as Call;
      if (maker.lineageId === undefined || call.lineageId === undefined) sets.join(call, maker);
    }
  }

  const groups = new Map<Call, Call[]>();
  for (const call of calls) addTo(groups, sets.root(call), call);
  return [...groups.values()];
}
