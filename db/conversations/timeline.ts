import { type CallMark, inCallOrder, keyOf } from "@/domain/conversations/call";
import type { Executor } from "../client";
import { gatherCalls, readEvenIfQueued, readTiesOfCall, type StoredCall } from "./read-calls";

/** Every call of one call's conversation, in order. Empty if that call is not stored. */
export async function readConversationCalls(db: Executor, key: CallMark): Promise<StoredCall[]> {
  const calls = await gatherCalls(db, await readTiesOfCall(db, key));
  if (calls.some((call) => keyOf(call) === keyOf(key))) return calls;
  // It may be in no conversation, or await its diagnosis.
  const [call] = await readEvenIfQueued(db, [key]);
  return call ? [...calls, call].sort(inCallOrder) : [];
}
