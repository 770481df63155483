import type { NewTip } from "@/db/diagnosis/tips";
import { type Anchor, replayedAnchors, signedAnchors } from "../anchors";
import type { Judge } from "../judge";
import { MARK_NAMES, type Marks, markKey, noMarks } from "../marks";
import { thinkingKey } from "../stripping";
import { type Delta, encodeDelta } from "./delta";
import { linkingAnchors, type Member, type NewMember } from "./member";
import { deltaIn, type PackedRow, pack, StoredMember, unpackMembers } from "./packing";

/**
 * All that it takes to judge a lineage's next call, as a rule: its last few calls, and the marks on what those hold.
 * So its size follows their outlines, and not the lineage's length.
 */
export interface Tip {
  /** Oldest first. */
  recent: Member[];
  marks: Marks;
  /** The keys of the anchors that the recent calls hold, marked or not. */
  held: ReadonlySet<string>;
  /** The serial at which the lineage's newest segment starts. */
  segmentStart: number;
}

/** A tip in another format is ignored, and made anew from its lineage. */
const FORMAT = 2;
type PackedTip = [format: number, calls: PackedRow[], keys: string[], marks: number[], segmentStart: number];

function packCalls(recent: Member[]): PackedRow[] {
  return recent.map((member, at) => {
    const base = recent[at - 1];
    const kept = member instanceof StoredMember && member.baseSerial === base?.serial ? member.packed : undefined;
    const delta = (): Delta => (base ? encodeDelta(member.lines, base.lines) : member.lines);
    return [member.serial, member.time, member.id, [...member.made], kept ?? pack(member, base, delta())];
  });
}

const MESSAGE_LINE = /^[uas] /;
const ABSENT = 1 << MARK_NAMES.indexOf("absent");

export function packTip(judge: Judge, segmentStart: number): Pick<NewTip, "packed" | "oldestAt"> {
  const { read } = judge;
  const recent = judge.recent.calls as Member[];
  const calls = packCalls(recent);
  const marksOf = new Map<string, number>();
  function hold(anchors: Anchor[]): void {
    for (const anchor of anchors) {
      const key = markKey(anchor);
      if (!marksOf.has(key)) marksOf.set(key, judge.hasDistantMaker(anchor) ? ABSENT : 0);
    }
  }
  const last = recent.at(-1) as Member & Partial<NewMember>;
  hold(last.replayedAnchors ?? replayedAnchors(last, read));
  for (const call of recent) hold(linkingAnchors(call, read));
  // Each line of the recent calls stands in one of their differences.
  for (const line of calls.flatMap((row) => deltaIn(row[4]))) {
    if (typeof line !== "string" || !MESSAGE_LINE.test(line)) continue;
    const message = read(line);
    hold(signedAnchors(line));
    if (message.thinking.length > 1) marksOf.set(thinkingKey(message), 0);
  }
  const [keys, marks] = [[...marksOf.keys()], [...marksOf.values()]];
  for (const [bit, name] of MARK_NAMES.entries()) {
    const set = judge.marks[name];
    for (let at = 0; set.size > 0 && at < keys.length; at++) {
      if (set.has(keys[at] as string)) marks[at] = (marks[at] as number) | (1 << bit);
    }
  }
  const packed: PackedTip = [FORMAT, calls, keys, marks, segmentStart];
  return { packed: JSON.stringify(packed), oldestAt: Math.min(...recent.map(({ time }) => time)) };
}

export function unpackTip(packed: string, lineageId: number): Tip | undefined {
  const [format, calls, keys, bits, segmentStart] = JSON.parse(packed) as PackedTip;
  if (format !== FORMAT) return undefined;
  const marks = noMarks();
  for (const [bit, name] of MARK_NAMES.entries()) {
    marks[name] = new Set(keys.filter((_, at) => (bits[at] as number) & (1 << bit)));
  }
  return { recent: unpackMembers(calls, lineageId), marks, held: new Set(keys), segmentStart };
}
