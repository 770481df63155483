/** Explains an attempt that the API refused for its thinking, once for each fault and not for each retry. */

import type { Cause } from "@/domain/causes/causes";
import { makerOf } from "@/sdk/read/chat/maker";
import type { Call } from "../calls/call";
import type { Refusal } from "../calls/report";
import type { Edit, Finding } from "../finding";
import { isThinking, pathOf } from "../history/message";
import { UNSIGNED } from "../history/notes";
import { type Placed, stepsTo, thinkingIn } from "../history/tree";
import { type Examined, findBreak, noteReplayed } from "./breaks";
import { MARK } from "./marks";
import { mayBeAboutSetting, misusesThinking } from "./misuse";
import { type ComparedTurn, compareTurns, type Replay, type Turn, turnsIn } from "./replayed-turns";
import type { Trial } from "./trial";
import { type TurnFacts, type TurnFault, turnFault } from "./turn-faults";

/** Where several faults fit, the earlier one is named. */
const PRECEDENCE: readonly Cause[] = [
  "cut_off_turn_replayed",
  "other_makers_thinking",
  "arrived_unsigned",
  "signature_changed",
  "thinking_stripped",
  "turn_rebuilt",
  "compaction_block_changed",
];

interface Fault extends TurnFault {
  maker: Call;
}

interface Refused extends Examined {
  refusal: Refusal;
  turns: Turn[];
  /** The turn that the error names, if it names one. */
  named?: Turn;
  /** The turns that can be to blame. */
  suspects: ComparedTurn[];
}

function refusalFinding({ call }: Trial, { cause, path, change }: Edit, origin: Call | undefined): Finding {
  return { call, cause, path, change, origin, outcome: "refused", staleBlocks: 0, strippedBlocks: 0 };
}

/** The faults that have no finding yet. From now on they have one. */
async function unreported<Item>(trial: Trial, faults: Item[], nameOf: (fault: Item) => string): Promise<Item[]> {
  await trial.load(faults.map(nameOf));
  return faults.filter((fault) => trial.mark(nameOf(fault), MARK.reported));
}

/** What the API has answered in the parent is blamed for this refusal only if the error points at it. */
function suspectTurns({ trial, inherited }: Examined, turns: Turn[], refusal: Refusal, named?: Turn): Turn[] {
  if (!named || !inherited || trial.parent?.report.stripped) return turns;
  const answered = new Set(stepsTo(inherited.request).map(({ message }) => message.line));
  // The other kinds are about the latest turn, whichever place they name.
  const isPointedAt = (turn: Turn): boolean =>
    turn === named || (refusal.kind !== "signature" && turn === turns.at(-1));
  return turns.filter((turn) => isPointedAt(turn) || turn.some(({ message }) => !answered.has(message.line)));
}

/**
 * An outline without notes writes unsigned thinking as it writes blank text. Only an error about the signature of that
 * very block tells them apart, and then the response's own blank at that place was the same block.
 */
function withUnsignedBlank(replay: Replay, { trial, refusal }: Refused, turn: Turn): Replay {
  if (refusal.kind !== "signature") return replay;
  for (const { before, message: sent } of turn) {
    const index = sent.blanks.find((blank) => pathOf(before.messages, blank) === refusal.path);
    if (index === undefined) continue;
    const block = { kind: "thinking", index, digest: UNSIGNED, message: before.messages } as const;
    const arrivedSo = !replay.maker.noted && trial.known.read(replay.maker.response as string).blanks.includes(index);
    return {
      ...replay,
      made: arrivedSo ? [block, ...replay.made] : replay.made,
      sent: trial.call.noted ? replay.sent : [block, ...replay.sent],
    };
  }
  return replay;
}

/** A fault of the response itself, which no care in replaying it could have mended. */
function makersFault({ trial, turns, named }: Refused, turn: Turn, { maker, sent }: Replay): TurnFault | undefined {
  const block = sent.find(isThinking);
  if (!block) return undefined;
  const path = pathOf(block.message, block.index);
  if (maker.report.cutOff && turn === (named ?? turns.at(-1))) return { cause: "cut_off_turn_replayed", path };
  const isForeign = makerOf(maker.source.model) === "other" && makerOf(trial.call.source.model) !== "other";
  return isForeign ? { cause: "other_makers_thinking", path } : undefined;
}

/** The prefix check lets connector text go, so only a refusal with no other reason is put down to it. */
function lostConnectorText({ trial }: Refused, turn: Turn, { maker }: Replay): TurnFault | undefined {
  const sent = new Set(turn.flatMap(({ message }) => message.written.map(({ digest }) => digest)));
  const { written } = trial.known.read(maker.response as string);
  const lost = written.find(({ kind, digest }) => kind === "connector_text" && !sent.has(digest));
  return lost && { cause: "turn_rebuilt", path: pathOf(turn[0]?.before.messages ?? 0, lost.index), minor: true };
}

function faultsIn(refused: Refused): Fault[] {
  const { trial, turns, suspects } = refused;
  const firstTurnOf = new Map<string, Turn>();
  for (const turn of turns.toReversed()) {
    for (const { step } of turn) for (const { id } of step.thinking) firstTurnOf.set(id, turn);
  }
  const facts: TurnFacts = {
    isKnown: (id) => id !== UNSIGNED && trial.makersOfBlock(id).length > 0,
    isLost: (id) => !firstTurnOf.has(id) && !trial.has(id, MARK.expendable),
  };
  return suspects.flatMap(({ turn, replays }) =>
    replays.flatMap((replay): Fault[] => {
      const { made, sent } = withUnsignedBlank(replay, refused, turn);
      const again = replay.sent.find((block) => isThinking(block) && (firstTurnOf.get(block.digest) ?? turn) !== turn);
      const repeated: TurnFault | undefined = again && {
        cause: "turn_rebuilt",
        path: pathOf(again.message, again.index),
      };
      const own = makersFault(refused, turn, { ...replay, sent }) ?? turnFault(made, sent, facts);
      const fault = (own?.minor ? (repeated ?? own) : (own ?? repeated)) ?? lostConnectorText(refused, turn, replay);
      return fault ? [{ ...fault, maker: replay.maker }] : [];
    }),
  );
}

async function forFaults(refused: Refused, faults: Fault[]): Promise<Finding | undefined> {
  const { trial, history, origins, changed } = refused;
  // Its turns may be too damaged for the prefix to be judged, so only blocks of known origin count as replayed.
  await trial.load(changed.map(({ id }) => id));
  for (const sent of history.whole ? changed : []) if (await origins.of(sent)) await noteReplayed(refused, sent);

  const cause = PRECEDENCE.find((first) => faults.some((fault) => fault.cause === first));
  const fitting = faults.filter((fault) => fault.cause === cause);
  const fresh = await unreported(trial, fitting, ({ maker }) => `${cause} ${maker.id}`);
  if (!fresh[0]) return undefined;
  const lost = fresh.flatMap((fault) => fault.lost ?? []).filter((id) => trial.mark(id, MARK.settled));
  return { ...refusalFinding(trial, fresh[0], fresh[0].maker), strippedBlocks: lost.length };
}

/** The blocks that the outlines show to be stale in this request, for the first time or not. */
async function staleNow({ trial, history, origins, changed }: Refused): Promise<Placed[]> {
  const sent = history.whole ? thinkingIn(history.request.end) : [];
  // A block that is sent as the parent sent it, and is stale, was marked then.
  await trial.load((trial.lineage.head?.staleBlocks ? sent : changed).map(({ id }) => id));
  const stale: Placed[] = [];
  for (const placed of sent)
    if (trial.has(placed.id, MARK.stale) && (await origins.isStale(placed))) stale.push(placed);
  return stale;
}

/** Undefined if no edit of the history is to blame. A retry has an edit, but no finding. */
async function forEdit(refused: Refused): Promise<{ finding?: Finding } | undefined> {
  const { trial, origins, named } = refused;
  const broken = await findBreak(refused, "refused", { mismatched: [], dropped: [] });
  const stale = await staleNow(refused);
  const newest = stale.at(-1);
  if (!newest) return undefined;
  if (stale.every(({ id }) => trial.has(id, MARK.reported))) return { finding: broken };
  // An edit that the API has answered since it was made.
  if (!broken && named && !stale.some(({ step }) => named.some((answer) => answer.step === step))) return undefined;
  for (const { id } of stale) trial.mark(id, MARK.reported);
  if (broken) return { finding: broken };
  const { edit, origin } = await origins.editBefore(newest, false);
  return { finding: refusalFinding(trial, edit, origin.call) };
}

async function wasCompared(
  { trial, origins, refusal }: Refused,
  { turn, blocks, replays }: ComparedTurn,
): Promise<boolean> {
  for (const { step } of turn) for (const sent of step.thinking) if (!(await origins.of(sent))) return false;
  for (const call of [trial.call, ...replays.map(({ maker }) => maker)]) {
    if ((await trial.notesOf(call)).isPartial) return false;
  }
  const hasUnnotedCut = replays.some(({ made, sent }) =>
    [...made, ...sent].some(({ kind, fields }) => kind === "compaction" && fields === undefined),
  );
  return (
    replays.length > 0 &&
    !hasUnnotedCut &&
    blocks.every((block) => !isThinking(block) || replays.some(({ sent }) => sent.includes(block))) &&
    // Without notes, the text of thinking cannot be compared, and the other kinds of error can be about that.
    (refusal.kind === "signature" || (trial.call.noted && replays.every(({ maker }) => maker.noted)))
  );
}

async function forNoFault(refused: Refused): Promise<Finding | undefined> {
  const { trial, refusal, history, named } = refused;
  const suspects = refused.suspects.filter(({ turn }) => !named || turn === named);
  let cause: Cause = history.whole && !mayBeAboutSetting(trial.call, refusal) ? "refused_unchanged" : "unknown";
  for (const suspect of suspects) if (cause !== "unknown" && !(await wasCompared(refused, suspect))) cause = "unknown";
  const makers = suspects.at(-1)?.replays.map(({ maker }) => maker) ?? [];
  if (misusesThinking(refused, refusal, makers)) cause = "thinking_misused";

  const last = suspects.at(-1);
  const subject = last?.blocks[0]?.digest ?? trial.call.previous_message_id;
  if ((await unreported(trial, [cause], () => `${cause} ${subject}`)).length === 0) return undefined;
  const replay =
    last?.replays.find(({ sent }) => sent.some(({ message, index }) => pathOf(message, index) === refusal.path)) ??
    last?.replays.at(-1);
  return refusalFinding(trial, { cause, path: refusal.path }, replay?.maker);
}

export async function explainRefusal(examined: Examined, refusal: Refusal): Promise<Finding | undefined> {
  const turns = turnsIn(examined);
  const index = Number(refusal.path?.split(".")[1]);
  const named = turns.find((turn) => turn.some(({ before }) => before.messages === index));
  const suspects = await compareTurns(examined, suspectTurns(examined, turns, refusal, named));
  const refused: Refused = { ...examined, refusal, turns, named, suspects };
  const faults = faultsIn(refused);
  const major = faults.filter(({ minor }) => !minor);
  if (major.length > 0) return forFaults(refused, major);
  const edited = await forEdit(refused);
  if (edited) return edited.finding;
  return faults.length > 0 ? forFaults(refused, faults) : forNoFault(refused);
}
