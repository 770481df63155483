/** Reads a call's outline out of the differences that it is kept as. */

import { type Delta, OUTLINE_VERSION, type Outline } from "@/sdk/outline/format";
import type { Call, Difference, Section } from "./call";
import type { KnownCalls } from "./known-calls";
import { NO_MESSAGES, type Position, positionsOf, type Summary } from "./summary";

/** A fork, a retry or a late call mostly parts from one of the last few calls. */
const NEAR_BASES = 8;

/** An outline that cannot be read. Trying again would not help. */
export class BrokenOutline extends Error {}

/** A run of some outline's list that is still to be found, and where it goes in the result. */
type Wanted = [start: number, count: number, to: number];

/** The length of the list that a later outline's runs copy from. */
export function lengthOf({ setup, request, response }: Call, section: Section): number {
  if (section === "messages") return request.messages + (response === undefined ? 0 : 1);
  return section === "system" ? setup.systemLines : section === "tools" ? setup.toolLines : setup.noteLines;
}

const sizeOf = (part: Delta[number]): number => (typeof part === "string" ? 1 : part[1]);

export const countLines = (delta: Delta): number => delta.reduce<number>((count, part) => count + sizeOf(part), 0);

/** Fills in the lines that this delta holds itself, and gives the runs that are left to find in its base. */
function takeFrom(delta: Delta, response: string | undefined, wanted: Wanted[], lines: string[]): Wanted[] {
  const left: Wanted[] = [];
  let [index, offset] = [0, 0];
  for (let [start, count, to] of wanted) {
    if (start < offset) [index, offset] = [0, 0];
    while (count > 0) {
      const part = delta[index] ?? (index === delta.length ? response : undefined);
      if (part === undefined) throw new BrokenOutline("An outline copies lines that its base does not have");
      const taken = Math.min(count, offset + sizeOf(part) - start);
      if (taken <= 0) [index, offset] = [index + 1, offset + sizeOf(part)];
      else {
        if (typeof part === "string") lines[to] = part;
        else left.push([part[0] + start - offset, taken, to]);
        [start, count, to] = [start + taken, count - taken, to + taken];
      }
    }
  }
  // In order, the next delta is gone over once.
  return left.length > 1 ? left.sort((a, b) => a[0] - b[0]) : left;
}

async function loaded<Value>(known: KnownCalls, call: Call, value: () => Value | undefined): Promise<Value> {
  await known.loadChain(call);
  const found = value();
  if (found === undefined) throw new BrokenOutline("An outline builds on one that is not stored");
  return found;
}

export async function differenceOf(known: KnownCalls, call: Call): Promise<Difference> {
  return call.lines.difference ?? loaded(known, call, () => call.lines.difference);
}

async function baseOf(known: KnownCalls, call: Call): Promise<Call> {
  return known.get(call.lines.base) ?? loaded(known, call, () => known.get(call.lines.base));
}

/** It follows the runs back from base to base, so its cost is that of the list, and not of each list on the way. */
export async function linesOf(known: KnownCalls, call: Call, section: Section, from = 0): Promise<string[]> {
  const count = countLines((await differenceOf(known, call))[section]) - from;
  const lines: string[] = Array(count);
  let wanted: Wanted[] = [[from, count, 0]];
  for (let holder = call; ; ) {
    const difference = holder.lines.difference ?? (await differenceOf(known, holder));
    wanted = takeFrom(difference[section], section === "messages" ? holder.response : undefined, wanted, lines);
    if (wanted.length === 0) return lines;
    holder = known.get(holder.lines.base) ?? (await baseOf(known, holder));
  }
}

export async function outlineOf(known: KnownCalls, call: Call): Promise<Outline> {
  const { key, response, thread, previous_message_id, compaction } = call;
  return {
    version: OUTLINE_VERSION,
    key,
    messages: await linesOf(known, call, "messages"),
    system: await linesOf(known, call, "system"),
    tools: await linesOf(known, call, "tools"),
    response,
    thread,
    previous_message_id,
    compaction,
    notes: call.noted ? await linesOf(known, call, "notes") : undefined,
  };
}

/** The lines that come after all its base's request, if the delta does nothing but add some. */
export function appendedLines(messages: Delta, base: Call): string[] | undefined {
  const [first, ...rest] = messages;
  const asked = base.request.messages;
  if (typeof first !== "object" || first[0] !== 0 || first[1] < asked) return undefined;
  if (!rest.every((part) => typeof part === "string")) return undefined;
  return first[1] > asked ? [base.response as string, ...rest] : rest;
}

export async function allPositions(known: KnownCalls, call: Call): Promise<Position[]> {
  return positionsOf(NO_MESSAGES, (await linesOf(known, call, "messages")).map(known.read));
}

const sharedLines = ([first]: Delta): number => (typeof first === "object" && first[0] === 0 ? first[1] : 0);

/**
 * The end of a request, from the message `from` at the latest. It goes back a few bases, to one whose whole request
 * this one begins with, since that one's summary stands for all before. Failing that, it gives the whole request.
 */
export async function endingOf(
  known: KnownCalls,
  call: Call,
  from = Infinity,
): Promise<{ start: Summary; positions: Position[] }> {
  let [later, shared] = [call, from];
  for (let bases = 0; later.lines.base && bases < NEAR_BASES; bases++) {
    shared = Math.min(shared, sharedLines((later.lines.difference ?? (await differenceOf(known, later))).messages));
    if (shared === 0) break;
    if (!known.get(later.lines.base)) await known.loadBase(later);
    later = await baseOf(known, later);
    if (later.request.messages > shared) continue;
    const lines = await linesOf(known, call, "messages", later.request.messages);
    return { start: later.request, positions: positionsOf(later.request, lines.map(known.read)) };
  }
  return { start: NO_MESSAGES, positions: await allPositions(known, call) };
}

/** The same, without asking again for what is at hand of a new call. */
export async function lastPositions(known: KnownCalls, call: Call, from = Infinity): Promise<Position[]> {
  const ending = known.endings.get(call);
  if (ending && (ending[0]?.before.messages ?? call.request.messages) <= from) return ending;
  return (await endingOf(known, call, from)).positions;
}

/** The messages that a call sends after the whole request of an earlier one. Undefined if it changes that request. */
export async function addedTo(known: KnownCalls, earlier: Call, call: Call): Promise<Position[] | undefined> {
  const { messages, lines } = earlier.request;
  if (call.request.messages <= messages) return call.request.lines === lines ? [] : undefined;
  const added = (await lastPositions(known, call, messages)).slice(messages - call.request.messages);
  return added[0]?.before.lines === lines ? added : undefined;
}
