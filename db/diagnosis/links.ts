import { sql } from "drizzle-orm";
import { type Call, type CallKey, isContinuation, type RemovalHint } from "@/diagnosis/calls/call";
import { countMarks, MARK } from "@/diagnosis/judge/marks";
import { toIso } from "@/domain/time";
import type { Executor } from "../client";
import { numberList } from "../sql/lists";
import { isAmong, readOutlines } from "./outlines";

/** What the diagnosis knows of a call's place in its conversation. */
export interface CallLink extends CallKey {
  /** The id of its lineage. */
  history: number;
  /** A number for its id and time, and the same of the call that it continues. */
  ref: number;
  parentRef?: number;
  parentTime?: number;
  extendsParent: boolean;
  /** Equal for equal `system`, and for equal `tools`. A thread's continuation sends neither. */
  system: number;
  tools: number;
  continuesThread: boolean;
  sentThinking: number;
  /** It was taken for a helper call. */
  quotes: boolean;
  /** The blocks that it was the first to send back, and those of them never compared with the call that made them. */
  replayedBlocks: number;
  unknownOriginBlocks: number;
  hint?: RemovalHint;
}

export function linkOf(call: Call): CallLink {
  const { marks, quotes = false, appends = false, hint } = call.verdict;
  const replayedBlocks = countMarks(marks, MARK.replayed);
  return {
    id: call.id,
    time: call.time,
    history: call.lineage,
    ref: call.ref,
    parentRef: call.parent?.ref,
    parentTime: call.parent?.time,
    extendsParent: appends,
    system: call.setup.system,
    tools: call.setup.tools,
    continuesThread: isContinuation(call),
    sentThinking: call.request.thinking,
    quotes,
    replayedBlocks,
    unknownOriginBlocks: replayedBlocks - countMarks(marks, MARK.checked),
    hint,
  };
}

export async function readLinks(
  db: Executor,
  wanted: { lineageIds: readonly number[]; since?: number } | { calls: readonly CallKey[] },
): Promise<CallLink[]> {
  if ("calls" in wanted) return (await readOutlines(db, sql`where ${isAmong(wanted.calls)}`)).map(linkOf);
  const { lineageIds, since } = wanted;
  const isRecent = since === undefined ? sql`true` : sql`call_time >= ${toIso(since)}`;
  return (await readOutlines(db, sql`where lineage_id = any(${numberList(lineageIds)}) and ${isRecent}`)).map(linkOf);
}
