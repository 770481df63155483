/** Divides a refused request into its assistant turns, and finds the responses that made each. */

import type { Call } from "../calls/call";
import { isThinking } from "../history/message";
import { type NotedBlock, type Notes, notedBlocks, UNSIGNED } from "../history/notes";
import { type Step, thinkingIn } from "../history/tree";
import type { Examined } from "./breaks";
import type { Trial } from "./trial";
import type { SentBlock } from "./turn-faults";
import { type Answer, answersIn, turnCluesOf } from "./turns";

/** A response beside the blocks that stand for it in a later request. */
export interface Replay {
  maker: Call;
  made: NotedBlock[];
  sent: SentBlock[];
}

/** Assistant messages in a row. The API joins them, so a response may be divided among them, or share one. */
export type Turn = Answer[];

/** A turn as it was sent, and as it was made. */
export interface ComparedTurn {
  turn: Turn;
  blocks: SentBlock[];
  /** One for each response in it that was seen. */
  replays: Replay[];
}

/** The API reads nothing before a compaction block. */
function fromLastCut(blocks: NotedBlock[]): NotedBlock[] {
  const cut = blocks.findLastIndex(({ kind }) => kind === "compaction");
  return blocks.slice(Math.max(0, cut));
}

export function turnsIn({ history }: Examined): Turn[] {
  const turns: Turn[] = [];
  for (const answer of answersIn(history)) {
    const last = turns.at(-1);
    if (last && last.at(-1)?.step === answer.step.parent) last.push(answer);
    else turns.push([answer]);
  }
  return turns;
}

function sentBlocks(turn: Turn, notes: Notes): SentBlock[] {
  return turn.flatMap(({ before: { messages: message }, step }) =>
    fromLastCut(notedBlocks(step.message, `messages.${message}.content`, notes)).map((block) => ({
      ...block,
      message,
    })),
  );
}

const contentKey = ({ message }: Step): number => message.contentDigest;

/**
 * A short answer with a damaged signature is all but anonymous. But the parent replayed it too. This gives the thinking
 * which the parent sent and this call does not, by its turn's content.
 */
function displacedThinking({ history, inherited }: Examined): Map<number, string> {
  const isSent = new Set(thinkingIn(history.request.end).map(({ id }) => id));
  const gone = (inherited ? thinkingIn(inherited.request.end) : []).filter(({ id }) => !isSent.has(id));
  return new Map(gone.map(({ id, step }) => [contentKey(step), id]));
}

/** Where several calls gave the same answer, only one that gave it at this very place can be held against it. */
function soleMaker(makers: Call[], { before }: Answer): Call | undefined {
  const here = makers.length > 1 ? makers.filter(({ request }) => request.content === before.content) : makers;
  return here.length === 1 ? here[0] : undefined;
}

const holds = (made: NotedBlock[], { digest }: NotedBlock): boolean =>
  digest !== UNSIGNED && made.some((block) => block.digest === digest);

/** What `replaysIn` looks a turn's makers up by. */
interface Leads {
  clues: Map<Answer, number[]>;
  displaced: Map<number, string>;
}

async function responsesIn(
  trial: Trial,
  turn: Turn,
  blocks: SentBlock[],
  leads: Leads,
): Promise<Map<Call, NotedBlock[]>> {
  const responses = new Map<Call, NotedBlock[]>();
  const add = async (makers: Call[], answer: Answer): Promise<void> => {
    const maker = soleMaker(makers, answer);
    if (!maker || responses.has(maker)) return;
    const response = trial.known.read(maker.response as string);
    responses.set(maker, fromLastCut(notedBlocks(response, "response", await trial.notesOf(maker))));
  };
  const isMade = (block: NotedBlock): boolean => [...responses.values()].some((made) => holds(made, block));

  for (const answer of turn) for (const { id } of answer.step.thinking) await add(trial.makersOfBlock(id), answer);
  for (const answer of turn) {
    if (!answer.message.content.some(isMade)) await add(trial.makersOfTurn(leads.clues.get(answer) ?? []), answer);
  }
  for (const answer of responses.size === 0 && blocks.some(isThinking) ? turn : []) {
    await add(trial.makersOfBlock(leads.displaced.get(contentKey(answer.step)) ?? ""), answer);
  }
  return responses;
}

function replaysOf(responses: Map<Call, NotedBlock[]>, blocks: SentBlock[]): Replay[] {
  const isMade = (block: NotedBlock): boolean => [...responses.values()].some((made) => holds(made, block));
  return [...responses].flatMap(([maker, made]) => {
    const messages = new Set(blocks.filter((block) => holds(made, block)).map(({ message }) => message));
    // A block that no response here made belongs to the one in its message, or to the only one if it is thinking.
    const isOwn = (block: SentBlock): boolean =>
      holds(made, block) ||
      (!isMade(block) && (messages.has(block.message) || (isThinking(block) && responses.size === 1)));
    const sent = messages.size > 0 ? blocks.filter(isOwn) : blocks.filter((block) => !isMade(block));
    return sent.length > 0 ? { maker, made, sent } : [];
  });
}

/** It loads every block that the turns hold, or that their responses held. */
export async function compareTurns(examined: Examined, turns: Turn[]): Promise<ComparedTurn[]> {
  const { trial } = examined;
  const cluesOf = await turnCluesOf(trial);
  const answers = turns.flat();
  const leads: Leads = {
    clues: new Map(answers.map((answer) => [answer, cluesOf(answer)])),
    displaced: displacedThinking(examined),
  };
  const ids = [...answers.flatMap(({ step }) => step.thinking.map(({ id }) => id)), ...leads.displaced.values()];
  await trial.loadClues([...[...leads.clues.values()].flat(), ...ids.map((id) => trial.clues.ofSignature(id))]);

  const notes = await trial.notesOf(trial.call);
  const compared: ComparedTurn[] = [];
  for (const turn of turns) {
    const blocks = sentBlocks(turn, notes);
    compared.push({ turn, blocks, replays: replaysOf(await responsesIn(trial, turn, blocks, leads), blocks) });
  }
  const made = compared.flatMap(({ replays }) => replays.flatMap(({ made }) => made.filter(isThinking)));
  await trial.load(made.map(({ digest }) => digest));
  return compared;
}
