import type { FindingRow, LineageChanges, LineageHead } from "@/db/diagnosis/lineages";
import type { QueuedCall } from "@/db/diagnosis/queue";
import type { FindingChanges } from "@/db/diagnosis/save-findings";
import type { NewTip } from "@/db/diagnosis/tips";
import type { Finding } from "../finding";
import type { Judge } from "../judge";
import { byTimeThenId } from "../outlined-call";
import type { BatchState } from "./batch-state";
import type { Member, NewMember } from "./member";
import { type Growing, newOutlines } from "./new-outlines";
import { packTip, type Tip } from "./tip";
import { type Totals, totalsOf } from "./totals";

export type Changes = LineageChanges & FindingChanges & { tips: NewTip[] };

export const noChanges = (): Changes => ({ lineages: [], outlines: [], moves: [], tips: [], found: [], withdrawn: [] });

export function addChanges(all: Changes, more: Changes): void {
  for (const kind of Object.keys(more) as (keyof Changes)[]) (all[kind] as object[]).push(...more[kind]);
}

interface Judged extends Omit<Growing, "id"> {
  stored: LineageHead[];
  totals: Totals;
  /** The lines of the longest outline. */
  size: number;
}

/** What a lineage is joined from. */
type Part = Pick<LineageHead, "started_at" | "last_at" | "first_call_id" | "source_id" | "account" | "calls" | "label">;

function asLineage({ id, time, source_id, account, conversation }: QueuedCall): Part {
  return { started_at: time, last_at: time, first_call_id: id, source_id, account, calls: 1, label: conversation };
}

const startOf = (part: Part): Pick<Member, "time" | "id"> => ({ time: part.started_at, id: part.first_call_id });

/** Adds a lineage's row, its new outlines and its tip to `changes`, and gives its id. */
export function recordLineage(judged: Judged, { limits }: BatchState, changes: Changes): number {
  const { members, stored, judge, totals, size } = judged;
  const parts = [...stored, ...members.flatMap(({ queued }) => (queued ? asLineage(queued) : []))];
  const first = parts.reduce((one, other) => (byTimeThenId(startOf(one), startOf(other)) <= 0 ? one : other));
  // The longest keeps its id, so that the fewest rows move.
  const id = stored.toSorted((a, b) => b.calls - a.calls)[0]?.id ?? (members[0] as Member).serial;
  const { outlines, bytes, segmentStart } = newOutlines({ ...judged, id }, limits);
  const lineage: LineageHead = {
    ...totals,
    id,
    started_at: first.started_at,
    last_at: parts.reduce((last, part) => Math.max(last, part.last_at), first.started_at),
    source_id: first.source_id,
    calls: parts.reduce((calls, part) => calls + part.calls, 0),
    size,
    bytes,
    account: first.account,
    first_call_id: first.first_call_id,
    label: parts.flatMap(({ label }) => label ?? []).sort()[0] ?? null,
  };

  changes.lineages.push(lineage);
  for (const outline of outlines) changes.outlines.push(outline);
  for (const old of stored) {
    const kept = (["id", "started_at", "first_call_id", "label"] as const).every((key) => old[key] === lineage[key]);
    if (!kept) changes.moves.push({ old_id: old.id, new_id: id });
  }
  if (lineage.calls > limits.tipCalls)
    changes.tips.push({ lineageId: id, calls: lineage.calls, ...packTip(judge, segmentStart) });
  return id;
}

export function findingRow({ call, cause, path, outcome, staleBlocks, strippedBlocks, origin }: Finding): FindingRow {
  return {
    time: call.time,
    call_id: call.id,
    cause,
    path: path ?? null,
    outcome,
    newly_stale_blocks: staleBlocks,
    stripped_blocks: strippedBlocks,
    origin_time: origin?.time ?? null,
    origin_call_id: origin?.id ?? null,
  };
}

export const longest = (members: Member[], least = 0): number =>
  members.reduce((size, { lines }) => Math.max(size, lines.length), least);

/** New calls that go on from a lineage's tip. */
export interface Sequel {
  head: LineageHead;
  tip: Tip;
  /** Oldest first. */
  fresh: NewMember[];
  /** What they replay that neither the tip nor one of them holds. */
  unheld: Set<number>;
}

export function changesOfSequel({ head, tip, fresh, unheld }: Sequel, judge: Judge, state: BatchState): Changes {
  const changes = noChanges();
  const diagnosis = judge.diagnosis();
  const judged: Judged = {
    members: [...tip.recent, ...fresh],
    stored: [head],
    judge,
    totals: totalsOf(diagnosis, head),
    size: longest(fresh, head.size),
    bytes: head.bytes,
    segmentStart: tip.segmentStart,
    isNew: (anchor) => unheld.has(anchor),
  };
  const id = recordLineage(judged, state, changes);
  for (const finding of diagnosis.findings) changes.found.push({ ...findingRow(finding), lineage_id: id });
  return changes;
}
