/** The one way to judge a call: it inherits its parent's verdicts, and only what it changes or adds is looked at. */

import type { Outcome } from "@/domain/causes/causes";
import { type Call, isContinuation } from "../calls/call";
import type { Refusal } from "../calls/report";
import type { Position } from "../calls/summary";
import type { Finding } from "../finding";
import { type Examined, findBreak } from "./breaks";
import { addedToParent, appendedMessages, changedBlocks } from "./changes";
import { Histories } from "./histories";
import { DROPPED_MARKS, MARK } from "./marks";
import { Origins } from "./origins";
import { explainRefusal } from "./refusals";
import { removalHint } from "./removal-hints";
import { countStripped, findStripped, type Stripped, thinkingOf } from "./stripping";
import { reportedIn, type Trial } from "./trial";

/** A helper call, as for a title, quotes the turns without their thinking, under a prompt of its own. */
function onlyQuotes(call: Call, parent: Call | undefined): boolean {
  if (call.helper) return true;
  if (!parent || call.request.thinking > 0 || isContinuation(call) || isContinuation(parent)) return false;
  const hasOtherMeans = call.source.model !== parent.source.model || call.setup.tools !== parent.setup.tools;
  return call.setup.system !== parent.setup.system && hasOtherMeans;
}

function strippedFinding(call: Call, outcome: Outcome, stripped: Stripped | undefined): Finding | undefined {
  if (!stripped) return undefined;
  const { path, origin, blocks } = stripped;
  return { call, cause: "thinking_stripped", path, origin, outcome, staleBlocks: 0, strippedBlocks: blocks };
}

/** The parent's answer stands where it was made, so its thinking is either valid or missing. No history is read. */
async function judgeAppended(trial: Trial, parent: Call, appended: Position[]): Promise<Stripped | undefined> {
  const [answer, ...rest] = appended;
  const made = thinkingOf(trial, parent);
  const unseen = rest.filter(({ message }) => message.role === "assistant" || message.thinking.length > 0);
  if (!answer || made.length + unseen.length === 0) return undefined;
  // Only another attempt at this turn, or a fork, can have marked those blocks.
  await trial.heedOnlySinceParent();
  // The calls that made any further answers are late, or lost.
  if (unseen.length > 0) trial.verdict.lacksEvidence = true;
  for (const { message } of unseen) for (const { digest } of message.thinking) trial.mark(digest, MARK.replayed);
  if (answer.message.thinking.length === 0) {
    return trial.verdict.quotes ? undefined : countStripped(trial, answer, parent, made);
  }
  for (const { digest } of made) trial.mark(digest, MARK.replayed | MARK.checked);
  trial.verdict.hint = removalHint(trial.call, parent, appended);
  return undefined;
}

/** An error about a turn after the parent's request is explained without reading that request. */
async function narrowTo(trial: Trial, { path }: Refusal): Promise<void> {
  const { call, parent, lineage } = trial;
  const index = Number(path?.split(".")[1]);
  if (!parent || parent.report.stripped || !(index >= parent.request.messages)) return;
  const added = await addedToParent(trial);
  if (added?.[index - parent.request.messages]?.message.role !== "assistant" || added[0]?.message.cut) return;
  await trial.heedOnlySinceParent();
  trial.histories = await Histories.after(lineage, parent, call, added);
}

async function examine(trial: Trial): Promise<Examined> {
  const { call, parent, histories } = trial;
  const history = await histories.of(call);
  if (!history.whole || history.request.end.cut?.known === false) trial.verdict.lacksEvidence = true;
  const inherited = parent && (await histories.of(parent));
  if (parent && inherited && !inherited.skipped) trial.hearParent(reportedIn(parent, inherited));
  const changed = changedBlocks(history, inherited);
  return { trial, history, inherited, changed, origins: new Origins(trial, history) };
}

async function judgeAnswered(examined: Examined, outcome: Outcome): Promise<Finding | undefined> {
  const { trial, history } = examined;
  const reported = reportedIn(trial.call, history);
  const broken = await findBreak(examined, outcome, reported);
  const dropped = reported.dropped.filter((id) => !trial.wasTold(id, DROPPED_MARKS));
  await trial.load(dropped);
  for (const id of dropped) trial.mark(id, DROPPED_MARKS);
  const stripped = trial.verdict.quotes ? undefined : await findStripped(examined);
  if (broken) broken.strippedBlocks = stripped?.blocks ?? 0;
  // A block that lost its signature looks left out, and the refusal before its rescue has said so already.
  return broken ?? strippedFinding(trial.call, outcome, trial.call.report.stripped ? undefined : stripped);
}

/** Fills in the trial's verdict, and gives the call's finding. The earlier calls of its lineage must have theirs. */
export async function judge(trial: Trial): Promise<Finding | undefined> {
  const { call, parent } = trial;
  const { outcome, refusal, unplaced } = call.report;
  trial.verdict.quotes = onlyQuotes(call, parent) || undefined;
  const replaysNothing = !call.request.hasAnswer && call.request.thinking === 0;
  if (!outcome || (replaysNothing && !refusal && unplaced === 0)) return undefined;

  const appended = await appendedMessages(trial);
  if (parent && appended) {
    trial.verdict.appends = true;
    return strippedFinding(call, outcome, await judgeAppended(trial, parent, appended));
  }
  trial.histories.shrink();
  if (refusal) await narrowTo(trial, refusal);
  const examined = await examine(trial);
  return refusal ? explainRefusal(examined, refusal) : judgeAnswered(examined, outcome);
}
