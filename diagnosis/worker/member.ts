import { hash } from "node:crypto";
import { unpackEntries } from "@/db/calls/stored-lists";
import type { QueuedCall } from "@/db/diagnosis/queue";
import { grouped } from "@/domain/grouped";
import { toIso } from "@/domain/time";
import type { Outline } from "@/sdk/outline/format";
import { type Anchor, isOneDigest, isUnique, madeAnchors, replayedAnchors, retryAnchors } from "../anchors";
import type { Linkable } from "../link";
import { createMessageReader, type MessageReader } from "../message";
import { type CallFacts, type OutlinedCall, outlinedCall } from "../outlined-call";
import { sextetAt } from "./sextets";

/** A call of a lineage, stored already or fresh from the queue. */
export interface Member extends OutlinedCall, Linkable {
  serial: number;
  /** The outline's system blocks, tools, messages, response and notes, in a row. */
  lines: string[];
  /** Only for a stored one that starts a segment: the ranks of the thinking that it sent and that was stale by then. */
  staleAtStart?: number[];
  /** Only for a new one. */
  queued?: QueuedCall;
}

export interface NewMember extends Member {
  queued: QueuedCall;
  /** What the numbers in `replayed` stand for. */
  replayedAnchors: Anchor[];
}

/** The anchors by which a call nearly always finds its lineage: its own answer's, and its newest turn's. */
export const nearestAnchors = ({ made, replayed }: Member): number[] => [...made, ...replayed.slice(0, 1)];

/** The anchors by which later calls find this one. */
export function linkingAnchors(call: OutlinedCall, read: MessageReader): Anchor[] {
  return [...madeAnchors(call, read), ...retryAnchors(call, read)];
}

/** An anchor is stored as 52 bits of its digest, and a last bit that says whether it is unique. */
export const isUniqueNumber = (anchor: number): boolean => anchor % 2 === 1;

function numberOf(anchor: Anchor): number {
  // Most anchors are a letter and one digest, and a long history has too many to hash them again.
  const digest = isOneDigest(anchor) ? anchor : ` ${hash("sha256", anchor, "base64url")}`;
  let number = 0;
  for (let at = 1; at <= 8; at++) number = number * 64 + sextetAt(digest, at);
  return (number * 16 + (sextetAt(digest, 9) >> 2)) * 2 + Number(isUnique(anchor));
}

function factsOf(queued: QueuedCall): CallFacts {
  const { id, account, environment, route, model, counts } = queued;
  const conversation = queued.conversation ?? undefined;
  const input_transformations = queued.entries ? unpackEntries(queued.entries) : undefined;
  const facts = { id, time: toIso(queued.time), account, environment, route, conversation, model, counts };
  return Object.assign(facts, { input_transformations }, queued.settings, queued.details, queued.outcome);
}

/** Nothing is spread here: V8 gives each such copy a shape of its own, which slows all the code that reads it. */
function newMember(queued: QueuedCall, serial: number, read: MessageReader): NewMember {
  // Ingest queues only what `parseOutline` has passed.
  const outline = queued.outline as Outline;
  const call = outlinedCall(factsOf(queued), outline);
  const replayed = replayedAnchors(call, read);
  return Object.assign(call, {
    serial,
    lines: outline.system.concat(outline.tools, outline.messages, outline.response ?? [], outline.notes ?? []),
    made: linkingAnchors(call, read).map(numberOf),
    replayed: replayed.map(numberOf),
    replayedAnchors: replayed,
    queued,
  });
}

/** `queued` is in the order of `serials`, and so is the result. What was read of one conversation is not kept for the next. */
export function newMembers(queued: QueuedCall[], serials: number[]): NewMember[] {
  const members: NewMember[] = Array(queued.length);
  for (const calls of grouped(queued.entries(), ([, call]) => `${call.account} ${call.conversation}`).values()) {
    const read = createMessageReader();
    for (const [at, call] of calls) members[at] = newMember(call, serials[at] as number, read);
  }
  return members;
}
