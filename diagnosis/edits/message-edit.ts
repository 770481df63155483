import type { Edit } from "../finding";
import { pathOf } from "../history/message";
import { type Setup, setupEdit } from "../history/setup";
import { type Cut, cutId, itemsBefore, type Placed, pathOfItem, type Step, stepsTo, thinkingIn } from "../history/tree";
import { contentEdit, type Side } from "./content-edit";
import { toolsetDoubt } from "./doubts";
import { type ThinkingFacts, thinkingEdit } from "./thinking-edit";

export interface MessageFacts extends ThinkingFacts {
  /** Tool results that are to be read as others, by digest. */
  respelled?: ReadonlyMap<string, string>;
}

function sideOf(placed: Placed, { respelled }: MessageFacts): Side {
  const items = itemsBefore(placed);
  for (const item of items) item.key = item.key[0] + (respelled?.get(item.block.digest) ?? item.block.digest);
  return { items, placed };
}

/** A block kept behind a compaction block that we never saw made: what that replaced cannot be known. */
export function isBehindUnknownCut(made: Placed, sent: Placed): boolean {
  // An unsigned summary can be traced to its maker for one call, and no longer for a later one.
  if (cutId(sent.cut) === cutId(made.cut)) return sent.cut?.replaces !== made.cut?.replaces;
  return sent.cut !== undefined && !sent.cut.known;
}

const summaryEdit = ({ step, block }: Cut): Edit => ({
  cause: "compaction_summary",
  path: pathOf(step.index, block.index),
});

/** The on-demand compaction block that came to stand before a thinking block after that was made. */
function laterCut(made: Placed, { cut }: Placed): Required<Cut> | undefined {
  return cut?.summarised && cutId(cut) !== cutId(made.cut) ? (cut as Required<Cut>) : undefined;
}

/** For a turn kept behind an on-demand compaction block: whether a condition for keeping it is broken. */
export function keptTurnEdit(made: Placed, sent: Placed, setup: Setup): Edit | undefined {
  const cut = laterCut(made, sent);
  if (!cut) return undefined;
  const sharesMessage = cut.step.message.blocks.at(-1) !== cut.block;
  const { role } = (stepsTo(sent.step, cut)[sharesMessage ? 0 : 1] ?? cut.step).message;
  const badlyJoined = role === "system" || role === cut.summarised.lastRole;
  const otherSetup = setupEdit(setup, cut.summarised.setup, made.referred, toolsetDoubt(made, cut.summarised.setup));
  return badlyJoined || otherSetup ? summaryEdit(cut) : undefined;
}

/** Another model may or may not preserve thinking, so this is asked only once the API has reported a mismatch. */
export function summariserEdit(made: Placed, sent: Placed, { model }: Setup): Edit | undefined {
  const cut = laterCut(made, sent);
  return cut && cut.summarised.setup.model !== model ? summaryEdit(cut) : undefined;
}

function editAcrossCut(made: Placed, sent: Placed, facts: MessageFacts): Edit | undefined {
  const { cut } = sent;
  if (!cut) {
    const lost = made.cut as Cut;
    const message = Math.max(0, sent.step.index - (made.step.index - lost.step.index));
    return { cause: "history_block_stripped", path: pathOf(message, lost.block.index) };
  }
  const summary = summaryEdit(cut);
  if (!cut.replaces || !made.content.startsWith(cut.replaces)) return summary;

  const [before, after] = [sideOf(made, facts), sideOf(sent, facts)];
  const keptLength = made.content.length - cut.replaces.length;
  before.items = before.items.slice(Math.max(0, before.items.length - keptLength));
  after.items = after.items.slice(1);
  const edit = contentEdit(before, after, facts.isSent);
  // Messages lost or repeated right after the block: it does not replace what it summarises.
  return edit?.distance === keptLength && before.items.length !== after.items.length ? summary : edit;
}

/** Whether the block was repeated, or moved away from an answer that still stands where it was made. */
function isDisplaced(made: Placed, sent: Placed, request: Step): boolean {
  if (thinkingIn(sent).some(({ id, content }) => id === sent.id && content === made.content)) return true;
  const answer = made.step.end.content;
  if (made.content === sent.content || answer === made.content) return false;
  const atOldPlace = stepsTo(request).find(({ end }) => end.content === answer);
  if (!atOldPlace) return false;
  // Where turns have the same words, cutting one moves all later thinking up, and so fills the old place again.
  const hasSameWords = sent.step.message.contentDigest === made.step.message.contentDigest;
  return atOldPlace === sent.step || !hasSameWords || atOldPlace.thinking.length === 0;
}

/** The earliest difference in the messages before a stale block. */
export function messageEdit(made: Placed, sent: Placed, facts: MessageFacts, request: Step): Edit {
  const order = thinkingEdit(made, sent, facts);
  if (order && made.content === sent.content) return order;
  if (order?.cause === "predecessor_reordered" && request.end.content.startsWith(made.content)) return order;
  if (isDisplaced(made, sent, request)) return { cause: "turn_rebuilt", path: pathOf(sent.step.index, sent.index) };

  const fallback: Edit = { cause: "text_rewritten", path: pathOf(sent.step.index, sent.index) };
  if (cutId(made.cut) !== cutId(sent.cut)) return editAcrossCut(made, sent, facts) ?? fallback;
  const content = contentEdit(sideOf(made, facts), sideOf(sent, facts), facts.isSent);
  if (!content) return order ?? fallback;
  // Turns that are cut take their thinking with them, which is no second edit.
  const turnsCut = content.cause === "rolling_truncation" || content.cause === "tail_kept";
  return order && order.distance > content.distance && !turnsCut ? order : content;
}

/** A new URL may or may not hold new bytes, so this is asked only once the API has reported a mismatch. */
export function urlEdit(made: Placed, sent: Placed): Edit | undefined {
  const [before, after] = [itemsBefore(made), itemsBefore(sent)];
  const changed = after.find(({ key, block }, index) => {
    const old = before[before.length - after.length + index];
    return old?.key === key && old.block.url !== block.url;
  });
  return changed && { cause: "media_stripped", path: pathOfItem(changed) };
}
