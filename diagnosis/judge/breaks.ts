import type { Outcome } from "@/domain/causes/causes";
import type { Call } from "../calls/call";
import type { ReportedIds } from "../calls/report";
import type { Finding } from "../finding";
import { type Placed, thinkingIn } from "../history/tree";
import type { History } from "./histories";
import { countMarks, DROPPED_MARKS, MARK } from "./marks";
import type { Origins } from "./origins";
import type { Trial } from "./trial";

/** A request that is judged in full, with the blocks in it that do not have their verdict from its parent. */
export interface Examined {
  trial: Trial;
  history: History;
  origins: Origins;
  changed: Placed[];
  /** Its parent's history. */
  inherited?: History;
}

const idsOf = (blocks: readonly Placed[]): string[] => blocks.map(({ id }) => id);

/** Counts a block as sent back, and as compared where its origin is known. */
export async function noteReplayed({ trial, history, origins }: Examined, sent: Placed): Promise<void> {
  trial.mark(sent.id, MARK.replayed);
  if (history.whole && !trial.has(sent.id, MARK.checked) && (await origins.of(sent))) trial.mark(sent.id, MARK.checked);
}

/** The blocks that the outlines show to be stale for the first time. */
async function provenStale(examined: Examined): Promise<Placed[]> {
  const { trial, history, origins } = examined;
  const blocks = examined.changed.filter(({ id }) => !trial.wasTold(id, MARK.stale));
  await trial.load(idsOf(blocks));
  const proven: Placed[] = [];
  for (const sent of blocks) {
    await noteReplayed(examined, sent);
    if (!history.whole || trial.has(sent.id, MARK.stale) || !(await origins.isStale(sent))) continue;
    trial.mark(sent.id, MARK.stale);
    proven.push(sent);
  }
  return proven;
}

/** The last 400 since the parent, if it was a break and no answer has come since: it could name no block. */
async function unnamedBreak(trial: Trial): Promise<Call | undefined> {
  const since = [...(trial.parent ? [trial.parent] : []), ...(await trial.callsSinceParent())];
  for (const call of since.reverse()) {
    const { outcome, refusal, unplaced } = call.report;
    if (unplaced > 0 && countMarks(call.verdict.marks, MARK.stale) > 0) return call;
    if (outcome && !refusal && unplaced === 0) return undefined;
  }
  return undefined;
}

/** The blocks that only the API finds stale. Those that an earlier 400 carried belong to that break, and not here. */
async function reportedStale({ trial, history }: Examined, mismatched: readonly string[]): Promise<Placed[]> {
  const listed = new Set(mismatched.filter((id) => !trial.wasTold(id, MARK.stale)));
  await trial.load([...listed]);
  const sent = listed.size > 0 ? thinkingIn(history.request.end) : [];
  const reported = sent.filter(({ id }) => listed.has(id) && trial.mark(id, MARK.stale));
  const earlier = reported.length > 0 ? await unnamedBreak(trial) : undefined;
  if (!earlier) return reported;
  const carried = new Set(idsOf(thinkingIn((await trial.histories.of(earlier)).request.end)));
  const own = reported.filter(({ id }) => !carried.has(id));
  if (own.length < reported.length) trial.verdict.credit = { to: earlier, blocks: reported.length - own.length };
  return own;
}

/** The API named no block and the outlines show no edit, so doubtful and unjudged blocks are the first suspects. */
async function guessedStale({ trial, history, origins }: Examined): Promise<Placed[]> {
  const { unplaced } = trial.call.report;
  const sent = unplaced > 0 ? thinkingIn(history.request.end) : [];
  if (sent.some(({ id }) => trial.has(id, MARK.stale))) return [];
  await trial.load(idsOf(sent));
  if (sent.some(({ id }) => trial.has(id, MARK.stale))) return [];

  const [doubtful, unjudged]: [Placed[], Placed[]] = [[], []];
  for (const placed of sent) {
    if (await origins.doubtfulEdit(placed)) doubtful.push(placed);
    else if (!(await origins.of(placed))) unjudged.push(placed);
  }
  const guessed = ([doubtful, unjudged].find((blocks) => blocks.length > 0) ?? sent).slice(-unplaced);
  for (const { id } of guessed) trial.mark(id, MARK.stale);
  return guessed;
}

/** The break, if this call is the first to carry some stale block. */
export async function findBreak(
  examined: Examined,
  outcome: Outcome,
  { mismatched, dropped }: ReportedIds,
): Promise<Finding | undefined> {
  const { trial, origins } = examined;
  const { call } = trial;
  const proven = await provenStale(examined);
  const reported = await reportedStale(examined, mismatched);
  const guessed = await guessedStale(examined);
  if (outcome === "not_reported") for (const { id } of proven) trial.mark(id, MARK.expendable);
  if (call.report.stripped) {
    for (const { id } of examined.changed) if (trial.has(id, MARK.stale)) trial.mark(id, DROPPED_MARKS);
    // The refusal that called for the stripping has the finding. A gap that its damaged block leaves is no second one.
    if (mismatched.length === 0) return undefined;
  }

  const newest = proven.at(-1) ?? reported.at(-1) ?? guessed.at(-1);
  if (!newest) return undefined;
  const saidSo = call.report.unplaced > 0 || mismatched.includes(newest.id);
  const { edit, origin } = await (proven[0] ? origins.editBefore(newest, saidSo) : origins.hiddenEdit(newest));
  const wasDropped = new Set(dropped);
  return {
    call,
    cause: edit.cause,
    path: edit.path,
    change: edit.change,
    origin: origin?.call,
    // The API gives one reason for a block, so a drop for a model mismatch hides any prefix mismatch.
    outcome: outcome === "accepted" && proven.every(({ id }) => wasDropped.has(id)) ? "not_reported" : outcome,
    staleBlocks: proven.length + reported.length + guessed.length,
    strippedBlocks: 0,
  };
}
