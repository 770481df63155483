/**
 * A clue is something in a response by which a later request can be seen to continue it, as a number. No clue of
 * one environment equals one of another, so a recorded answer that a test plays again leads nowhere.
 */

import { chained, digestOf } from "../digest";
import { type Block, contentDigestOf, isThinking, type Message } from "../history/message";
import { type Call, isContinuation, type Labels } from "./call";
import type { Position } from "./summary";

/** The API makes a signature only once, so calls that hold the same one belong together even without its maker. */
export const isSigned = (clue: number): boolean => clue % 2 === 1;

const signed = (digest: number): number => 2 * digest + 1;
const plain = (digest: number): number => 2 * digest;

/** This much of the model's own text is known again without the question before it. */
const DISTINCTIVE_CHARS = 120;
/** How many text blocks at the start of a turn may be its thinking, turned into text. */
const MOST_TURNED_BLOCKS = 2;

export const toolCallId = ({ content }: Message): string | undefined =>
  content.find((block) => block.id !== undefined && block.kind !== "compaction")?.id;

/** The clues of one environment. A new kind also needs a tie, in `ties.ts`. */
export class Clues {
  private readonly seed: number;

  constructor(environment: string) {
    this.seed = digestOf(environment);
  }

  ofSignature(id: string): number {
    return signed(digestOf(id, this.seed));
  }

  ofThread(key: string | undefined, messageId: string): number {
    return signed(digestOf(`thread ${key} ${messageId}`, this.seed));
  }

  ofCompaction({ id, digest }: Block): number {
    return id === undefined ? this.ofWords(`compaction ${digest}`) : this.ofSignature(id);
  }

  /** For what is marked, and is no block. */
  ofWords(words: string): number {
    return plain(digestOf(words, this.seed));
  }

  /** Of a message's thinking and compaction blocks. */
  ofBlocks({ written }: Message): number[] {
    const clues: number[] = [];
    for (const block of written) {
      if (isThinking(block)) clues.push(this.ofSignature(block.digest));
      else if (block.kind === "compaction") clues.push(this.ofCompaction(block));
    }
    return clues;
  }

  /** What a response is known by once its thinking is gone: its first tool call, or else its text. */
  ofAnswer(call: Call, labels: Labels, answer: Position): number[] {
    const id = toolCallId(answer.message);
    if (id) return [this.ofWords(`call ${id}`)];
    const [inPlace, anywhere] = this.ofText(labels, answer, answer.message.content);
    if (inPlace === undefined || anywhere === undefined) return this.ofUnsigned(labels, answer);
    // A continuation's place is in its thread, and any chat may open with a stock answer.
    if (isContinuation(call)) return [anywhere];
    return answer.before.hasAnswer || labels.conversation ? [inPlace, anywhere] : [inPlace];
  }

  /** The clues that a replayed turn may have had when it was made, the likeliest first. */
  ofTurn(labels: Labels, turn: Position): number[] {
    const id = toolCallId(turn.message);
    if (id) return [this.ofWords(`call ${id}`)];
    const { content } = turn.message;
    const clues = this.ofText(labels, turn, content);
    for (let turned = 1; turned <= MOST_TURNED_BLOCKS && content[turned - 1]?.kind === "text"; turned++) {
      clues.push(...this.ofText(labels, turn, content.slice(turned)));
    }
    return [...clues, ...this.ofUnsigned(labels, turn)];
  }

  /** A stream that is cut off while the model thinks leaves nothing to know its answer by but its place. */
  private ofUnsigned({ account, conversation, user }: Labels, { before, message }: Position): number[] {
    if (message.blanks.length === 0 || message.thinking.length > 0) return [];
    return [this.ofWords(`unsigned ${before.content} ${JSON.stringify([account, conversation ?? user])}`)];
  }

  /**
   * After a 400, a client often sends the same history without its thinking. If an edit has made the last answer
   * anonymous, the 400 still holds both the thinking and the edit, and stands in for the answer's maker.
   */
  ofRetry(labels: Labels, turn: Position): number[] {
    const [inPlace] = toolCallId(turn.message) ? [] : this.ofText(labels, turn, turn.message.content);
    return inPlace === undefined ? [] : [plain(digestOf("retry", inPlace))];
  }

  /** Text can recur, so it counts only within one account and label: after all its history, and then after any. */
  private ofText({ account, conversation, user }: Labels, { before }: Position, content: Block[]): number[] {
    if (content.length === 0) return [];
    const said = contentDigestOf("assistant", content);
    const chats = digestOf(JSON.stringify([account, conversation]), this.seed);
    const chat = conversation === undefined ? digestOf(`user ${user}`, chats) : chats;
    const isDistinctive = content.reduce((chars, { size = 0 }) => chars + size, 0) >= DISTINCTIVE_CHARS;
    const anywhere = isDistinctive ? chats : chained(chat, before.last);
    return [plain(chained(chained(chained(chat, 1), before.content), said)), plain(chained(anywhere, said))];
  }
}
