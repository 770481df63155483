import { NO_MESSAGES, type Position, positionsOf } from "../calls/summary";
import type { Message } from "../history/message";
import { type Step, stepsTo } from "../history/tree";
import type { History } from "./histories";
import { ownMessages, type Trial } from "./trial";

/** An assistant message that a request sent itself. */
export interface Answer extends Position {
  step: Step;
  next?: Message;
}

/** Those that the API reads, which is none before a compaction block. Oldest first. */
export function answersIn(history: History): Answer[] {
  const { start, request } = history;
  const positions = positionsOf(history.skipped ?? NO_MESSAGES, ownMessages(history));
  const answers: Answer[] = [];
  for (const step of stepsTo(request, request.end.cut)) {
    const [position, next] = [positions[step.index - start.index - 1], positions[step.index - start.index]?.message];
    if (position?.message.role === "assistant")
      answers.push({ before: position.before, message: position.message, step, next });
  }
  return answers;
}

/** Gives the clues that a replayed answer may have had when it was made, the likeliest first. */
export async function turnCluesOf({ call, known, clues }: Trial): Promise<(turn: Position) => number[]> {
  const labels = (await known.labelsOf(call)) ?? { account: "" };
  return (turn) => clues.ofTurn(labels, turn);
}
