/** Chooses how to mend a request that the API refused over its thinking. */

import type { ErrorKind, NotRescued } from "../event";
import { type History, isOnlyThinking, type Turn } from "./history";

export interface Mend {
  /** Present when the API is asked to drop stale blocks. These turns are known to have some. */
  dropBlock?: Turn[];
  /** The turns whose thinking is left out, oldest first. */
  leftOut: Turn[];
}

export interface Refusal {
  kind: ErrorKind;
  /** The index of the message that the error names. */
  named?: number;
}

/** What of a request, besides its history, decides the remedy. */
export interface Circumstances {
  thinkingType?: unknown;
  /** The request can take `drop_block`, and its route is not known to lose it. */
  mayDropBlock: boolean;
  /** The API counts other messages than the request has: those of a gateway's translation, or of a whole thread. */
  isRenumbered: boolean;
}

/** These can only be about a replayed block, whether or not the error says which. */
const ABOUT_A_BLOCK: ErrorKind[] = ["prefix_binding", "signature", "thinking_modified"];

/** The API joins neighbours of one role and skips system-role messages before it counts. */
function isMiscounted({ messages }: History, { leftOut }: Mend): boolean {
  const isUncounted = messages.some(({ role }, index) => role === "system" || role === messages[index - 1]?.role);
  return isUncounted || leftOut.some(isOnlyThinking);
}

/** The thinking from the named message on. An open tool turn may lose all its thinking, but not a part. */
function turnsFrom({ turns, openFrom = Number.POSITIVE_INFINITY }: History, named: number): Turn[] {
  return turns.filter(({ index }) => index >= Math.min(named, openFrom));
}

/** A system-role message must precede an assistant turn, so that turn cannot go. */
function strandsSystemMessage({ messages }: History, turn: Turn): boolean {
  const [before, after] = [messages[turn.index - 1]?.role, messages[turn.index + 1]?.role ?? "assistant"];
  return isOnlyThinking(turn) && before === "system" && after !== "assistant";
}

/** `tried` is how the refused attempt was mended already. No block that it left out is put back. */
export function remedyFor(
  { kind, named }: Refusal,
  history: History,
  tried: Mend,
  { thinkingType, mayDropBlock, isRenumbered }: Circumstances,
): Mend | NotRescued {
  const isAboutBlock = ABOUT_A_BLOCK.includes(kind);
  const namesBlock = (kind === "thinking_missing" || kind === "thinking_other") && named !== undefined;
  if (!isAboutBlock && !namesBlock) return "no_remedy";
  const from = named === undefined || isRenumbered || isMiscounted(history, tried) ? 0 : named;
  const leftOut = new Set(tried.leftOut);
  const isSent = (turn: Turn): boolean => !leftOut.has(turn);
  let suspects = turnsFrom(history, from).filter(isSent);
  if (suspects.length === 0 && isAboutBlock) suspects = history.turns.filter(isSent);
  if (suspects.length === 0) return "no_thinking";

  if (kind === "prefix_binding" && mayDropBlock) {
    return { ...tried, dropBlock: suspects.filter(({ index }) => index >= from).slice(0, 1) };
  }
  if (thinkingType === "enabled" && history.openFrom !== undefined) return "open_tool_turn";
  if (suspects.some((turn) => strandsSystemMessage(history, turn))) return "empty_turn";
  for (const turn of suspects) leftOut.add(turn);
  return {
    dropBlock: mayDropBlock ? tried.dropBlock : undefined,
    leftOut: history.turns.filter((turn) => leftOut.has(turn)),
  };
}
