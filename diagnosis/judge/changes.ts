/** A call inherits its parent's verdicts. These functions say what is left for it to be judged on. */

import { type Call, hasRole, haveSameSetup, isContinuation, ROLE } from "../calls/call";
import { indexKey } from "../calls/known-calls";
import { addedTo } from "../calls/lines";
import type { Runs } from "../calls/report";
import type { Position } from "../calls/summary";
import { setupEdit } from "../history/setup";
import { cutId, type Placed, thinkingIn } from "../history/tree";
import type { History } from "./histories";
import type { Trial } from "./trial";

const isNoNews = (runs: Runs, before: Runs): boolean => runs.length === 0 || String(runs) === String(before);

function reportsNothingNew({ report }: Call, { report: before }: Call): boolean {
  const hadMismatch = before.unplaced > 0 || before.mismatched.length > 0;
  return (
    !report.refusal &&
    (report.unplaced === 0 || hadMismatch) &&
    isNoNews(report.mismatched, before.mismatched) &&
    isNoNews(report.dropped, before.dropped)
  );
}

/** Whether some call other than the parent is known to have made thinking in these messages. */
async function holdsOthersThinking({ known, clues }: Trial, parent: Call, added: Position[]): Promise<boolean> {
  const others = added
    .flatMap(({ message }) => clues.ofBlocks(message))
    .filter((one) => !hasRole(parent, one, ROLE.made));
  if (others.length > 0)
    await known.seek(
      others.map((clue) => indexKey(clue, ROLE.made)),
      0,
    );
  return others.some((clue) => known.listed(clue, ROLE.made).length > 0);
}

/**
 * The messages that a call adds to its parent's request, if it changes nothing of that, and if the parent made all the
 * thinking in them that has a known maker. Those two calls are then all the evidence there is.
 */
export async function addedToParent(trial: Trial): Promise<Position[] | undefined> {
  const { call, parent, known } = trial;
  if (!parent || isContinuation(call) || isContinuation(parent)) return undefined;
  const added = !parent.verdict.quotes && haveSameSetup(call, parent) && (await addedTo(known, parent, call));
  if (!added || added.slice(1).some(({ message }) => message.cut)) return undefined;
  return (await holdsOthersThinking(trial, parent, added)) ? undefined : added;
}

/**
 * The same, for a call that sends its parent's answer back in its place, whole or without thinking, and of which the
 * API has nothing new to say. A thread holds the answer itself.
 */
export async function appendedMessages(trial: Trial): Promise<Position[] | undefined> {
  const { call, parent, known, clues } = trial;
  if (parent?.response === undefined || !reportsNothingNew(call, parent)) return undefined;
  if (isContinuation(call)) {
    const continues = parent.clues.has(clues.ofThread(call.key, call.previous_message_id as string));
    return continues && !call.request.hasAnswer && call.request.thinking === 0 ? [] : undefined;
  }
  const added = await addedToParent(trial);
  const [answer, ...rest] = added ?? [];
  const repeats = ({ message }: Position): boolean => clues.ofBlocks(message).some((one) => parent.clues.has(one));
  if (!answer || rest.some(repeats)) return undefined;
  const { line, thinking, contentDigest, blanks } = answer.message;
  const isBare = thinking.length === 0 && blanks.length === 0;
  return line === parent.response || (isBare && contentDigest === known.read(parent.response).contentDigest)
    ? added
    : undefined;
}

/** The blocks that `now` sends as `then` did: after the same prompt and content, and no other thinking. */
function sentAlike(then: History, now: History): Set<Placed> {
  const alike = new Set<Placed>();
  const referred = { has: (name: string) => then.request.end.referred.has(name) || now.request.end.referred.has(name) };
  const isSameSender = then.setup.model === now.setup.model && then.setup.noted === now.setup.noted;
  if (!isSameSender || setupEdit(then.setup, now.setup, referred)) return alike;
  const [before, after] = [thinkingIn(then.request.end), thinkingIn(now.request.end)];
  // The oldest thinking may be left out, but not half of a pair.
  const skipped = before.findIndex(({ id }) => id === after[0]?.id);
  if (skipped < 0 || before[skipped]?.touches) return alike;
  for (const [at, sent] of after.entries()) {
    const earlier = before[skipped + at];
    if (sent.id !== earlier?.id || sent.content !== earlier.content || cutId(sent.cut) !== cutId(earlier.cut)) break;
    alike.add(sent);
  }
  return alike;
}

/** The thinking blocks that the request itself sends otherwise than its parent did, or for the first time. Oldest first. */
export function changedBlocks(history: History, inherited: History | undefined): Placed[] {
  const alike = inherited && !inherited.start.parent && inherited.whole ? sentAlike(inherited, history) : undefined;
  return thinkingIn(history.request.end).filter((sent) => sent.step.index > history.start.index && !alike?.has(sent));
}
