import type { StoredLineage } from "@/db/diagnosis/contents";
import type { FindingRow } from "@/db/diagnosis/lineages";
import { grouped } from "@/domain/grouped";
import { Judge } from "../judge";
import { createMessageReader } from "../message";
import type { BatchState } from "./batch-state";
import type { Relatives } from "./gather";
import type { Member } from "./member";
import { type Changes, findingRow, longest, recordLineage } from "./revise";
import { type Totals, totalsBeyond, totalsOf } from "./totals";

type JudgeAll = (calls: Member[]) => Promise<Judge>;

const keyOf = ({ time, call_id }: FindingRow): string => `${time} ${call_id}`;

function isSame(row: FindingRow, other: FindingRow | undefined): boolean {
  return (Object.keys(row) as (keyof FindingRow)[]).every((column) => row[column] === other?.[column]);
}

/** What was known before the new calls. */
interface Before {
  findings: FindingRow[];
  /** Of the outlines that were not read. */
  unread?: Totals;
}

/**
 * The first calls of an excerpt lack their makers, so its findings are not the stored ones. It is judged without the
 * new calls too, and only what they change is stored.
 */
async function knownBefore(stored: StoredLineage[], members: Member[], judgeAll: JudgeAll): Promise<Before> {
  const before: Before = { findings: stored.flatMap(({ findings }) => findings) };
  for (const lineage of stored.filter(({ isExcerpt }) => isExcerpt)) {
    const shown = (await judgeAll(members.filter(({ lineageId }) => lineageId === lineage.id))).diagnosis();
    before.findings = before.findings.concat(shown.findings.map(findingRow));
    before.unread = totalsBeyond(lineage, shown, before.unread);
  }
  return before;
}

/** An excerpt need not reach the newest segment, so nothing builds on it. */
function segmentStartIn(members: Member[], hasExcerpt: boolean): number {
  const starts = members.filter(({ queued, staleAtStart }) => staleAtStart || (hasExcerpt && queued));
  return starts.reduce((start, { serial }) => Math.max(start, serial), 0);
}

/** Diagnoses a lineage afresh, its members given oldest first, and adds what has changed to `changes`. */
export async function replay(
  members: Member[],
  relatives: Relatives,
  state: BatchState,
  changes: Changes,
  keepAlive: () => Promise<void>,
): Promise<void> {
  const byLineage = grouped(members, ({ lineageId }) => lineageId);
  const stored = [...byLineage.keys()].flatMap((id) => relatives.lineages.get(id as number) ?? []);
  const hasExcerpt = stored.some(({ isExcerpt }) => isExcerpt);
  const judgeAll: JudgeAll = async (calls) => {
    const judge = new Judge(calls, createMessageReader(), state.limits.tipCalls);
    for (const call of calls) {
      if (hasExcerpt && call.staleAtStart) judge.inheritStale(call, call.staleAtStart);
      judge.judge(call);
      await keepAlive();
    }
    return judge;
  };
  const before = await knownBefore(stored, members, judgeAll);
  // Once outlines have expired or been erased, earlier findings are kept: they were made with more evidence.
  const intact = stored.every(({ id, calls, isExcerpt }) => isExcerpt || byLineage.get(id)?.length === calls);
  const judge = await judgeAll(intact ? members : members.toSorted((a, b) => Number(!!a.queued) - Number(!!b.queued)));

  const diagnosis = judge.diagnosis();
  const { isCommon, isStored } = state.anchors;
  const judged = {
    members,
    stored,
    judge,
    totals: totalsOf(diagnosis, before.unread),
    size: longest(members),
    bytes: stored.reduce((sum, { bytes, outlines }) => sum + (bytes || outlines.length), 0),
    isNew: (anchor: number) => !isCommon(anchor) && !(hasExcerpt && isStored(anchor)),
    segmentStart: segmentStartIn(members, hasExcerpt),
  };
  const id = recordLineage(judged, state, changes);

  const earlier = new Map(intact ? before.findings.map((row) => [keyOf(row), row]) : []);
  for (const finding of diagnosis.findings) {
    if (!intact && !(finding.call as Member).queued) continue;
    const row = findingRow(finding);
    if (!isSame(row, earlier.get(keyOf(row)))) changes.found.push({ ...row, lineage_id: id });
    earlier.delete(keyOf(row));
  }
  for (const row of earlier.values()) changes.withdrawn.push(row);
}
