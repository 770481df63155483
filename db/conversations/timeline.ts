import { sql } from "drizzle-orm";
import type { CallRecord } from "@/domain/calls/record";
import { type CallMark, inCallOrder, keyOf } from "@/domain/conversations/call";
import { tiesOf } from "@/domain/conversations/group";
import { isAmongCalls } from "../calls/by-key";
import { readRecords } from "../calls/read-records";
import type { Executor } from "../client";
import { gatherCalls, readCall, type StoredCall } from "./read-calls";

/** Every call of one call's conversation, in order. Empty if that call is not stored. */
export async function readConversationCalls(db: Executor, key: CallMark): Promise<StoredCall[]> {
  const call = await readCall(db, key);
  if (!call) return [];
  const calls = await gatherCalls(db, tiesOf(call));
  // It may be in no conversation, or await its diagnosis.
  return calls.some((other) => keyOf(other) === keyOf(call)) ? calls : [...calls, call].sort(inCallOrder);
}

/** These calls as the API returns them, by `keyOf`. */
export async function recordsOf(db: Executor, keys: readonly CallMark[]): Promise<Map<string, CallRecord>> {
  const records = await readRecords(db, sql`select * from calls where ${isAmongCalls(keys)}`, { byIndex: true });
  return new Map(records.map((record) => [keyOf({ id: record.id, time: Date.parse(record.time) }), record]));
}
