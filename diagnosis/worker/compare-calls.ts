import type { Executor } from "@/db/client";
import { findOutline } from "@/db/diagnosis/contents";
import { readHeads } from "@/db/diagnosis/lineages";
import type { PartPair } from "@/domain/causes/outline-diff";
import type { Outline } from "@/sdk/outline/format";
import { createMessageReader } from "../message";
import { sideBySide } from "../side-by-side";
import { DIAGNOSIS_LIMITS, type DiagnosisLimits } from "./limits";
import type { Member } from "./member";
import { unpackLineage } from "./packing";
import { readLineages } from "./segments";

export interface CallKey {
  id: string;
  time: number;
}

/** A call's outline with all that its thread held, or undefined if any of it is missing. */
function wholeOutline(members: Member[], { id, time }: CallKey): Outline | undefined {
  const last = members.find((member) => member.id === id && member.time === time)?.outline;
  const threads = new Map(members.map((member) => [member.id, member]));
  const parts = last ? [last.messages] : [];
  let first = last;
  while (first?.previous_message_id !== undefined) {
    const previous = first.previous_message_id;
    first = threads.get(previous)?.outline;
    threads.delete(previous);
    if (first) parts.push(first.messages.concat(first.response ?? []));
  }
  if (!last || !first) return undefined;
  const messages = parts.reverse().flat();
  const held = messages.length - last.messages.length;
  const notes = last.notes?.map((note) => note.replace(/(?<=^messages\.)\d+/, (index) => `${Number(index) + held}`));
  return { ...last, system: first.system, tools: first.tools, messages, notes };
}

/** The stored calls of this one's lineage. Of a very large one, those around it. */
async function membersAround(db: Executor, call: CallKey, limits: DiagnosisLimits): Promise<Member[]> {
  const place = await findOutline(db, call);
  if (!place) return [];
  const heads = await readHeads(db, [place.lineageId]);
  return (await readLineages(db, heads, limits, () => place.serial)).flatMap(unpackLineage);
}

/** A finding's origin beside its call. Undefined once either outline has expired. */
export async function compareCalls(
  db: Executor,
  good: CallKey,
  bad: CallKey,
  limits = DIAGNOSIS_LIMITS,
): Promise<PartPair[] | undefined> {
  const members = await membersAround(db, bad, limits);
  const after = wholeOutline(members, bad);
  const before = after && (wholeOutline(members, good) ?? wholeOutline(await membersAround(db, good, limits), good));
  return before && after && sideBySide(before, after, createMessageReader());
}
