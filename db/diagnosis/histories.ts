/** What the pages read of stored outlines. */

import { byTimeThenId, type Call, type CallKey, isContinuation, pointerOf } from "@/diagnosis/calls/call";
import { KnownCalls } from "@/diagnosis/calls/known-calls";
import { linesOf, outlineOf } from "@/diagnosis/calls/lines";
import { sideBySide } from "@/diagnosis/edits/side-by-side";
import { messageFates } from "@/diagnosis/message-fates";
import type { MessageFate } from "@/domain/calls/replies";
import type { PartPair } from "@/domain/causes/outline-diff";
import { historyOf } from "@/sdk/outline/delta";
import type { Outline } from "@/sdk/outline/format";
import type { Executor } from "../client";
import { StoredCalls } from "./store";

async function knowing(db: Executor, keys: readonly CallKey[]): Promise<[KnownCalls, (Call | undefined)[]]> {
  const known = new KnownCalls(new StoredCalls(db));
  known.addStored(await known.store.at(keys));
  return [known, keys.map((key) => known.get(pointerOf(key)))];
}

/** A call's outline with all that its thread held, or undefined if any of it is missing. */
async function withThread(known: KnownCalls, call: Call): Promise<Outline | undefined> {
  const last = await outlineOf(known, call);
  if (isContinuation(call)) await known.loadSince({ lineage: call.lineage, time: 0 });
  const parts = [last.messages];
  let [earliest, first] = [call, last];
  while (isContinuation(earliest)) {
    const previous = known.get(earliest.parent);
    if (!previous || previous.id !== earliest.previous_message_id) return undefined;
    [earliest, first] = [previous, await outlineOf(known, previous)];
    parts.push(historyOf(first));
  }
  const messages = parts.reverse().flat();
  const held = messages.length - last.messages.length;
  const notes = last.notes?.map((note) => note.replace(/(?<=^messages\.)\d+/, (index) => `${Number(index) + held}`));
  return { ...last, system: first.system, tools: first.tools, messages, notes };
}

/** A finding's origin beside its call. Undefined once either outline has expired. */
export async function compareCalls(db: Executor, good: CallKey, bad: CallKey): Promise<PartPair[] | undefined> {
  const [known, [origin, call]] = await knowing(db, [good, bad]);
  const before = origin && call && (await withThread(known, origin));
  const after = before && call && (await withThread(known, call));
  return before && after && sideBySide(before, after, known.read);
}

/** What became of the newest text of each of these calls, in their order. */
export async function readMessageFates(db: Executor, keys: readonly CallKey[]): Promise<(MessageFate | undefined)[]> {
  if (keys.length === 0) return [];
  const [known, calls] = await knowing(db, keys);
  const wanted = new Set(calls.filter((call) => call !== undefined));
  await Promise.all([...wanted].map(({ lineage, time }) => known.loadSince({ lineage, time })));
  const later = known.calls.toSorted(byTimeThenId);
  const fates = await messageFates(
    later,
    (call) => wanted.has(call),
    (call) => linesOf(known, call, "messages"),
  );
  return calls.map((call) => call && fates.get(call));
}
