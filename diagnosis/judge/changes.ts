/** A call inherits its parent's verdicts. These functions say what is left for it to be judged on. */

import { type Call, haveSameSetup, isContinuation } from "../calls/call";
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

const holdsAnswer = ({ message }: Position): boolean =>
  message.role === "assistant" || message.thinking.length > 0 || message.cut !== undefined;

/**
 * The messages that a call adds to its parent's request, if that is all it does: the parent's answer, with its thinking
 * or without, and then no other answer. A thread holds the answer itself. Undefined for any other call.
 */
export async function appendedMessages({ call, parent, known, anchors }: Trial): Promise<Position[] | undefined> {
  if (parent?.response === undefined || !reportsNothingNew(call, parent)) return undefined;
  if (isContinuation(call)) {
    const continues = parent.anchors.has(anchors.ofThread(call.key, call.previous_message_id as string));
    return continues && !call.request.hasAnswer && call.request.thinking === 0 ? [] : undefined;
  }
  if (isContinuation(parent) || parent.verdict.quotes || !haveSameSetup(call, parent)) return undefined;
  const added = await addedTo(known, parent, call);
  const [answer, ...rest] = added ?? [];
  if (!answer || rest.some(holdsAnswer)) return undefined;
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
