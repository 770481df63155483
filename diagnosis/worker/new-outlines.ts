import type { NewOutline } from "@/db/diagnosis/lineages";
import { DAY_MS, floorTo } from "@/domain/time";
import { wasTurnedDown } from "../anchors";
import type { Judge } from "../judge";
import { toCompact } from "./compact";
import { type Delta, deltaChars, encodeDelta } from "./delta";
import type { DiagnosisLimits } from "./limits";
import type { Member } from "./member";
import { type PackedOutline, pack } from "./packing";
import { countedBytes, segmentAt } from "./segments";

/** An outline builds only on one of the same day and account, so that retention and erasure delete both together. */
function mayBuildOn(member: Member, base: Member | undefined): base is Member {
  if (!base || base.serial >= member.serial) return false;
  return base.scope === member.scope && floorTo(base.time, DAY_MS) === floorTo(member.time, DAY_MS);
}

function nearest(members: Member[], from: number, step: 1 | -1): Member | undefined {
  const member = members[from] as Member;
  for (let at = from + step; members[at]; at += step) if (mayBuildOn(member, members[at])) return members[at];
  return undefined;
}

/** The call that a member continues, and its neighbours in time. A very late one has none in the newest segment. */
function basesOf(members: Member[], at: number, continued: Member | undefined, segmentStart: number): Member[] {
  const bases = new Set([continued, nearest(members, at, -1), nearest(members, at, 1)]);
  return [...bases]
    .filter((base) => mayBuildOn(members[at] as Member, base))
    .filter(({ serial }) => serial >= segmentStart);
}

/** As its shortest difference from one of the bases. `chars` is its length as JSON, by which lineages are weighed. */
function packOn(member: Member, bases: Member[], staleAtStart?: number[]): { packed: PackedOutline; chars: number } {
  let best: { base?: Member; delta: Delta } = { delta: member.lines };
  let least = Number.POSITIVE_INFINITY;
  for (const base of bases) {
    const delta = encodeDelta(member.lines, base.lines);
    if (deltaChars(delta) < least) [best, least] = [{ base, delta }, deltaChars(delta)];
  }
  const packed = pack(member, best.base, best.delta, staleAtStart);
  return { packed, chars: JSON.stringify(packed).length };
}

const MOST_OFFERS = 3;

/** Each 400 offers an anchor to its retry. A long run of them would make that anchor common, and so useless. */
function forgetRepeatedOffers(members: Member[]): void {
  const offers = new Map<number, number>();
  for (const member of members.filter(({ report }) => wasTurnedDown(report))) {
    if (member.queued) member.made = member.made.filter((anchor) => (offers.get(anchor) ?? 0) < MOST_OFFERS);
    for (const anchor of member.made) offers.set(anchor, (offers.get(anchor) ?? 0) + 1);
  }
}

/** How far a lineage's stored outlines have come. */
interface Extent {
  bytes: number;
  /** No new outline builds on one with a lower serial. */
  segmentStart: number;
}

export interface Growing extends Extent {
  id: number;
  /** Oldest first: the new calls, and those of the stored ones that were read. */
  members: Member[];
  /** It has judged them. */
  judge: Judge;
  /** Whether an anchor that no member holds must be stored. */
  isNew: (anchor: number) => boolean;
}

/** The rows for a lineage's new calls, and its extent with them. */
export function newOutlines(lineage: Growing, limits: DiagnosisLimits): Extent & { outlines: NewOutline[] } {
  const { id: lineageId, members, judge, isNew } = lineage;
  forgetRepeatedOffers(members);
  const holders = new Map<number, Member>();
  let { bytes, segmentStart } = lineage;
  for (const member of members) {
    for (const anchor of member.made) holders.set(anchor, member);
    if (!member.queued) for (const anchor of member.replayed) if (!holders.has(anchor)) holders.set(anchor, member);
  }

  const outlines: NewOutline[] = [];
  for (const [at, member] of members.entries()) {
    if (!member.queued) continue;
    let row = packOn(member, basesOf(members, at, holders.get(member.replayed[0] as number), segmentStart));
    if (segmentAt(bytes + row.chars, limits) > segmentAt(bytes, limits)) {
      segmentStart = member.serial;
      row = packOn(member, [], judge.staleIn(member));
    }
    bytes += row.chars;
    const anchors = [...member.made];
    for (const anchor of member.replayed) {
      if (holders.has(anchor) || !isNew(anchor)) continue;
      holders.set(anchor, member);
      anchors.push(anchor);
    }
    const { serial, time, id: callId } = member;
    outlines.push({ serial, time, callId, lineageId, anchors, compact: toCompact(row.packed) });
  }
  return { outlines, bytes: countedBytes(bytes, limits), segmentStart };
}
