/** Finds thinking that is missing from a turn which is itself replayed. */

import { addTo } from "@/domain/grouped";
import type { Call } from "../calls/call";
import { wasTurnedDown } from "../calls/report";
import type { Position } from "../calls/summary";
import { type Block, checkedThinking, pathOf } from "../history/message";
import { type Step, stepsTo, thinkingIn } from "../history/tree";
import type { Examined } from "./breaks";
import { MARK } from "./marks";
import type { Trial } from "./trial";
import { type Answer, answersIn, turnCluesOf } from "./turns";

export interface Stripped {
  blocks: number;
  path: string;
  origin: Call;
}

export const thinkingOf = ({ known }: Trial, { response = "" }: Call): Block[] => checkedThinking(known.read(response));

/** Counts those of an answer's blocks that were neither dropped nor found missing before. */
export function countStripped(trial: Trial, turn: Position, origin: Call, missing: Block[]): Stripped | undefined {
  const lost = missing.filter(({ digest }) => trial.mark(digest, MARK.settled));
  return lost[0] && { blocks: lost.length, path: pathOf(turn.before.messages, lost[0].index), origin };
}

/** Mere text can recur, so it is the same turn only after the same message. */
function keyOf({ message, parent }: Step): string {
  const isText = message.role === "assistant" && message.written.every(({ kind }) => kind === "text");
  return isText ? `${parent?.message.line} ${message.line}` : message.line;
}

/** The turns that the parent did not send in the same way, and the newest in any case. */
function newTurns({ trial, history, inherited }: Examined): Answer[] {
  const isInherited = inherited && !trial.parent?.verdict.quotes;
  const sentBefore = new Set(isInherited ? stepsTo(inherited.request).map(keyOf) : []);
  return answersIn(history).filter(({ step }, at, all) => at === all.length - 1 || !sentBefore.has(keyOf(step)));
}

/** A turn's content with all that stands before it, with the message before it, and with the one after it. */
function surroundingsOf({ before, message, next }: Answer): string[] {
  const said = message.contentDigest;
  return [`${said} after ${before.content}`, `${said} behind ${before.last}`, `${said} before ${next?.contentDigest}`];
}

/**
 * A short answer is known by the messages before it, so an edit there makes it anonymous once its thinking is gone.
 * But the parent, or the 400 for that edit, still sent both. Gives the thinking that they had at a turn's place.
 */
async function sentEarlier({ trial, inherited }: Examined): Promise<(turn: Answer) => string[]> {
  const refused = (await trial.callsSinceParent()).findLast(({ report }) => wasTurnedDown(report));
  const histories = [refused && (await trial.histories.of(refused)), inherited].filter((one) => one !== undefined);
  const places = histories.map((history) => {
    const turns = new Map<string, Answer[]>();
    for (const turn of answersIn(history)) for (const key of surroundingsOf(turn)) addTo(turns, key, turn);
    return turns;
  });
  return (turn) => {
    const matches = surroundingsOf(turn).flatMap((key) => places.map((turns) => turns.get(key)));
    return matches.find((turns) => turns?.length === 1)?.[0]?.step.thinking.map(({ id }) => id) ?? [];
  };
}

/** For each turn, the calls that may have made each answer in it. */
async function makersOfTurns(examined: Examined, turns: Answer[]): Promise<Call[][][]> {
  const { trial } = examined;
  const cluesOf = await turnCluesOf(trial);
  const ids = turns.map(({ step }) => step.thinking.map(({ id }) => id));
  const clues = turns.map((turn, at) => (ids[at]?.length ? [] : cluesOf(turn)));
  await trial.lineage.load([...clues.flat(), ...ids.flat().map((id) => trial.clues.ofSignature(id))]);
  const byContent = clues.map((ofTurn) => trial.makersOfTurn(ofTurn));

  const isAnonymous = (at: number): boolean => clues[at]?.length !== 0 && byContent[at]?.length === 0;
  if (turns.some((_, at) => isAnonymous(at))) {
    const thinkingAt = await sentEarlier(examined);
    for (const [at, turn] of turns.entries()) if (isAnonymous(at)) ids[at] = thinkingAt(turn);
    await trial.load(ids.flat());
  }
  return ids.map((ofTurn, at) => (ofTurn[0] ? ofTurn.map((id) => trial.makersOfBlock(id)) : [byContent[at] ?? []]));
}

export async function findStripped(examined: Examined): Promise<Stripped | undefined> {
  const { trial, history } = examined;
  const turns = newTurns(examined);
  const sent = new Set(thinkingIn(history.request.end).map(({ id }) => id));
  const missingOf = (maker: Call): Block[] => thinkingOf(trial, maker).filter(({ digest }) => !sent.has(digest));
  const losses = (await makersOfTurns(examined, turns)).flatMap((answers, at) =>
    answers.flatMap((makers) => {
      // If several calls gave this answer, nothing was stripped as long as one of them matches the turn as sent.
      if (makers.some((maker) => missingOf(maker).length === 0)) return [];
      const origin = makers.findLast(({ time }) => time <= trial.call.time) ?? makers[0];
      return origin ? { turn: turns[at] as Answer, origin, missing: missingOf(origin) } : [];
    }),
  );
  await trial.load(losses.flatMap(({ missing }) => missing.map(({ digest }) => digest)));
  const found = losses.flatMap(({ turn, origin, missing }) => countStripped(trial, turn, origin, missing) ?? []);
  return found[0] && { ...found[0], blocks: found.reduce((sum, { blocks }) => sum + blocks, 0) };
}
