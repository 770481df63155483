/** `outside_client` tells the user that their code is innocent, so it needs more than equal lines. */

import type { Call } from "../calls/call";
import type { Edit } from "../finding";
import { type Block, pathOf } from "../history/message";
import type { Notes } from "../history/notes";
import { type Placed, thinkingIn } from "../history/tree";
import type { History } from "./histories";
import type { Trial } from "./trial";

const UNKNOWN: Edit = { cause: "unknown" };

const kindOf = ({ step, index }: Placed): Block["kind"] | undefined =>
  step.message.thinking.find((block) => block.index === index)?.kind;

/** Thinking that kept its signature, but came back as the other type of block, twice, or behind its text. */
function reshapedThinking(made: Placed, sent: Placed, { start }: History, notes: Notes): Edit | undefined {
  const kinds = new Map([...thinkingIn(made), made].map((block) => [block.id, kindOf(block)]));
  for (const block of [...thinkingIn(sent), sent].filter(({ step }) => step.index > start.index)) {
    const path = pathOf(block.step.index - start.index - 1, block.index);
    const isRetyped = kinds.has(block.id) && kinds.get(block.id) !== kindOf(block);
    if (isRetyped || notes.get(path, "rearranged") !== undefined) return { cause: "turn_rebuilt", path };
  }
  return undefined;
}

async function changedCompaction(
  trial: Trial,
  { cut }: Placed,
  { start }: History,
  notes: Notes,
): Promise<Edit | undefined> {
  // A thread holds its own blocks.
  if (!cut || cut.step.index <= start.index) return undefined;
  const clue = trial.clues.ofCompaction(cut.block);
  await trial.lineage.load([clue]);
  const maker = trial.makersOf(clue).at(-1);
  if (!maker) return UNKNOWN;
  const { written } = trial.known.read(maker.response as string);
  const index = written.find(({ digest }) => digest === cut.block.digest)?.index;
  const path = pathOf(cut.step.index - start.index - 1, cut.block.index);
  const [made, sent] = [(await trial.notesOf(maker)).get(`response.${index}`, "fields"), notes.get(path, "fields")];
  if (made === undefined || sent === undefined) return UNKNOWN;
  return made === sent ? undefined : { cause: "compaction_block_changed", path };
}

/** For a block that the API found stale, and whose history has the lines that it was made under. */
export async function acquittal(
  trial: Trial,
  history: History,
  origin: { call: Call; placed: Placed },
  sent: Placed,
): Promise<Edit> {
  const notes = await trial.notesOf(trial.call);
  const edit =
    (await changedCompaction(trial, sent, history, notes)) ?? reshapedThinking(origin.placed, sent, history, notes);
  if (edit) return edit;
  return notes.isPartial || (await trial.notesOf(origin.call)).isPartial ? UNKNOWN : { cause: "outside_client" };
}
