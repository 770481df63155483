import type { NewOutline } from "@/db/diagnosis/lineages";
import { DAY_MS, floorTo } from "@/domain/time";
import { wasTurnedDown } from "../anchors";
import { toCompact } from "./compact";
import { type Delta, deltaChars, encodeDelta } from "./delta";
import type { Member } from "./member";
import { pack } from "./packing";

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

function shortestDelta(member: Member, bases: (Member | undefined)[]): { base?: Member; delta: Delta } {
  let best: { base?: Member; delta: Delta } = { delta: member.lines };
  let chars = Number.POSITIVE_INFINITY;
  for (const base of new Set(bases)) {
    if (!mayBuildOn(member, base)) continue;
    const delta = encodeDelta(member.lines, base.lines);
    if (deltaChars(delta) < chars) [best, chars] = [{ base, delta }, deltaChars(delta)];
  }
  return best;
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

/** The rows for a lineage's new calls. `members` holds them and the stored calls that were read, oldest first. */
export function newOutlines(members: Member[], lineageId: number, isNew: (anchor: number) => boolean): NewOutline[] {
  forgetRepeatedOffers(members);
  const holders = new Map<number, Member>();
  for (const member of members) {
    for (const anchor of member.made) holders.set(anchor, member);
    if (!member.queued) for (const anchor of member.replayed) if (!holders.has(anchor)) holders.set(anchor, member);
  }
  return members.flatMap((member, at) => {
    if (!member.queued) return [];
    const continued = holders.get(member.replayed[0] as number);
    const { base, delta } = shortestDelta(member, [continued, nearest(members, at, -1), nearest(members, at, 1)]);
    const anchors = [...member.made];
    for (const anchor of member.replayed) {
      if (holders.has(anchor) || !isNew(anchor)) continue;
      holders.set(anchor, member);
      anchors.push(anchor);
    }
    const { serial, time, id: callId } = member;
    const packed = pack(member, base, delta);
    return {
      serial,
      time,
      callId,
      lineageId,
      anchors,
      compact: toCompact(packed),
      chars: JSON.stringify(packed).length,
    };
  });
}
