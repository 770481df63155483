/**
 * A tie is a coarse clue, which one line gives without the history before it. Calls that share a clue share a tie,
 * so calls that no ties connect can be diagnosed apart, with the same result.
 */

import type { Outline } from "@/sdk/outline/format";
import { digestOf } from "../digest";
import { isThinking, type Message, readMessage } from "../history/message";
import { toolCallId } from "./clues";

export interface Ties {
  /** Each connects all the calls that hold or seek it. */
  held: number[];
  /** Answers that it replays. One that no call made, such as a stock greeting, connects nothing. */
  sought: number[];
}

function ofAnswer(message: Message, seed: number): number[] {
  const id = toolCallId(message);
  if (id) return [digestOf(id)];
  const words = [message.content.at(-1)?.digest, message.blanks.length > 0 ? "unsigned" : undefined];
  return words.flatMap((one) => (one ? digestOf(one, seed) : []));
}

/** `lines` are its messages. Leave out those of a call with the same label that it is connected to already. */
export function tiesOf(call: { id: string; conversation?: string }, outline: Outline, lines: string[]): Ties {
  const { response, thread, previous_message_id } = outline;
  const names = [call.conversation, thread && call.id, previous_message_id];
  const ties: Ties = { held: names.flatMap((name) => (name === undefined ? [] : digestOf(name))), sought: [] };
  const seed = digestOf(call.conversation ?? "");
  const add = (message: Message, answers: number[]): void => {
    for (const block of message.written) {
      if (isThinking(block) || block.kind === "compaction") ties.held.push(digestOf(block.id ?? block.digest));
    }
    if (message.role === "assistant") answers.push(...ofAnswer(message, seed));
  };
  for (const line of lines) add(readMessage(line), ties.sought);
  if (response !== undefined) add(readMessage(response), ties.held);
  else {
    // A refused attempt stands in for the maker of its last turn.
    const turn = readMessage(outline.messages.findLast((line) => readMessage(line).role === "assistant") ?? "");
    if (turn.thinking.length > 0) add(turn, ties.held);
  }
  return ties;
}
