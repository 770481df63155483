import { hash } from "node:crypto";
import { DIGEST_CHARS, type Outline } from "@/sdk/outline/format";
import {
  type Block,
  blockAt,
  holdsThinking,
  isThinking,
  type Message,
  type MessageReader,
  roleOf,
  skimBlocks,
} from "./message";
import type { OutlinedCall, Report } from "./outlined-call";

/** An anchor is something in a response by which a later request can be seen to continue it. */
export type Anchor = string;

/** The message at some distance before a turn, which is itself at 0. */
type LookBack = (distance: number) => Message | undefined;

/** This much of the model's own text is unlikely to recur in another conversation. */
const DISTINCTIVE_CHARS = 120;
const MOST_MESSAGES = 16;

export const threadAnchor = (key: string | undefined, messageId: string): Anchor => `m${key ?? ""} ${messageId}`;

const digested = (anchor: Anchor): Anchor => anchor[0] + hash("sha256", anchor, "base64url").slice(0, DIGEST_CHARS);

const toolCallId = ({ content }: Message): string | undefined =>
  content.find((block) => block.id !== undefined && block.kind !== "compaction")?.id;

/**
 * Recognises an assistant turn without its thinking: by its first tool call, or else by its text. Short text
 * is joined by that of the turns before it, and failing that by the whole history.
 */
function turnAnchor(back: LookBack, scope: string): Anchor | undefined {
  const turn = back(0) as Message;
  const callId = toolCallId(turn);
  if (callId) return `c${callId}`;
  if (turn.content.length === 0) return undefined;
  let [said, everything, chars] = ["", "", 0];
  for (let distance = 0; distance < MOST_MESSAGES; distance++) {
    const message = back(distance);
    if (!message) break;
    for (const { digest, size, id } of message.content) {
      everything += digest;
      if (message.role !== "assistant") continue;
      said += digest;
      chars += id === undefined ? (size ?? 0) : DISTINCTIVE_CHARS;
    }
    if (chars >= DISTINCTIVE_CHARS) return digested(`t${scope}${said}`);
  }
  return digested(`h${scope}${everything}`);
}

/** How many text blocks at the start of a turn may be its thinking, turned into text. */
const MOST_TURNED_BLOCKS = 2;

/** The anchors that a replayed turn may have had when it was made, the likeliest first. */
export function sentTurnAnchors(back: LookBack, scope: string): Anchor[] {
  const turn = back(0) as Message;
  const anchors = [turnAnchor(back, scope)];
  const most = toolCallId(turn) ? 0 : Math.min(MOST_TURNED_BLOCKS, turn.content.length - 1);
  for (let turned = 1; turned <= most && turn.content[turned - 1]?.kind === "text"; turned++) {
    const rest = { ...turn, content: turn.content.slice(turned) };
    anchors.push(turnAnchor((distance) => (distance === 0 ? rest : back(distance)), scope));
  }
  return anchors.filter((anchor) => anchor !== undefined);
}

/** A signature is never made twice, so all who hold one belong together, whether or not its maker was seen. */
export const isUnique = (anchor: Anchor): boolean => anchor[0] === "k" || anchor[0] === "m";

export const isOneDigest = (anchor: Anchor): boolean => anchor[0] !== "m";

export const compactionAnchor = ({ id, digest }: Block): Anchor => (id ? `k${id}` : `p${digest}`);

/** Adds them to `anchors`. */
export function signedAnchors(line: string, anchors: Anchor[] = []): Anchor[] {
  skimBlocks(line, (kind, index, at) => {
    if (isThinking({ kind })) anchors.push(`k${line.slice(at + 1, at + 1 + DIGEST_CHARS)}`);
    else if (kind === "compaction") anchors.push(compactionAnchor(blockAt(line, index, at)));
  });
  return anchors;
}

function lookingBack(turn: Message, { messages }: Outline, index: number, read: MessageReader): LookBack {
  return (distance) => {
    if (distance === 0) return turn;
    return distance > index ? undefined : read(messages[index - distance] as string);
  };
}

export function madeAnchors({ id, scope, outline }: OutlinedCall, read: MessageReader): Anchor[] {
  if (outline.response === undefined) return [];
  const response = read(outline.response);
  const anchors = signedAnchors(outline.response);
  const turn = turnAnchor(lookingBack(response, outline, outline.messages.length, read), scope);
  if (turn) anchors.push(turn);
  if (outline.thread) anchors.push(threadAnchor(outline.key, id));
  return anchors;
}

/** Whether the API answered with a 400 over thinking: its binding, or the blocks themselves. */
export const wasTurnedDown = ({ outcome }: Report): boolean => outcome === "rejected" || outcome === "refused";

/** After a 400 over thinking, a client often resends the same history without its thinking. That retry holds this anchor. */
export function retryAnchors({ scope, outline, report }: OutlinedCall, read: MessageReader): Anchor[] {
  if (!wasTurnedDown(report)) return [];
  const index = outline.messages.findLastIndex((line) => read(line).role === "assistant");
  const turn = index < 0 ? undefined : read(outline.messages[index] as string);
  if (!turn?.thinking.length || toolCallId(turn)) return [];
  return [turnAnchor(lookingBack(turn, outline, index, read), scope) ?? []].flat();
}

/** Newest first. */
export function replayedAnchors({ scope, outline, report }: OutlinedCall, read: MessageReader): Anchor[] {
  const anchors = outline.previous_message_id ? [threadAnchor(outline.key, outline.previous_message_id)] : [];
  for (let index = outline.messages.length - 1; index >= 0; index--) {
    const line = outline.messages[index] as string;
    signedAnchors(line, anchors);
    // The signatures of a refused attempt may be damaged, and then lead nowhere.
    if (roleOf(line) !== "assistant" || (holdsThinking(line) && !report.refusal)) continue;
    anchors.push(...sentTurnAnchors(lookingBack(read(line), outline, index, read), scope));
  }
  return anchors;
}
