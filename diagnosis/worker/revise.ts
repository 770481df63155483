import type { FindingRow, LineageChanges, LineageHead, StoredLineage } from "@/db/diagnosis/lineages";
import type { QueuedCall } from "@/db/diagnosis/queue";
import type { FindingChanges } from "@/db/diagnosis/save-findings";
import type { NewTip } from "@/db/diagnosis/tips";
import type { Finding } from "../finding";
import { type Diagnosis, Judge } from "../judge";
import { createMessageReader } from "../message";
import { byTimeThenId } from "../outlined-call";
import type { BatchState } from "./batch-state";
import type { Relatives } from "./gather";
import type { Member, NewMember } from "./member";
import { newOutlines } from "./new-outlines";
import { packTip, type Tip } from "./tip";

export type Changes = LineageChanges & FindingChanges & { tips: NewTip[] };

export const noChanges = (): Changes => ({ lineages: [], outlines: [], moves: [], tips: [], found: [], withdrawn: [] });

export function addChanges(all: Changes, more: Changes): void {
  for (const kind of Object.keys(more) as (keyof Changes)[]) (all[kind] as object[]).push(...more[kind]);
}

/** What a lineage's row says of its blocks and hints. */
type Totals = Pick<
  LineageHead,
  "replayed_blocks" | "unknown_origin_blocks" | Extract<keyof LineageHead, `hint_${string}`>
>;

function totalsOf({ replayedBlocks, unknownOriginBlocks, removalHints }: Diagnosis, before?: Totals): Totals {
  const hint = removalHints.toSorted((a, b) => byTimeThenId(a.call, b.call)).at(-1);
  return {
    replayed_blocks: (before?.replayed_blocks ?? 0) + replayedBlocks,
    unknown_origin_blocks: (before?.unknown_origin_blocks ?? 0) + unknownOriginBlocks,
    hint_calls: (before?.hint_calls ?? 0) + removalHints.length || null,
    hint_time: hint?.call.time ?? before?.hint_time ?? null,
    hint_call_id: hint?.call.id ?? before?.hint_call_id ?? null,
    hint_thinking_tokens: hint?.thinkingTokens ?? before?.hint_thinking_tokens ?? null,
    hint_input_growth: hint?.inputGrowth ?? before?.hint_input_growth ?? null,
  };
}

interface Judged {
  /** Oldest first: the new calls, and those of the stored ones that were read. */
  members: Member[];
  stored: LineageHead[];
  judge: Judge;
  totals: Totals;
  /** The lines of the longest outline, and the bytes of the stored ones. */
  size: number;
  bytes: number;
  /** Whether an anchor that no member holds must be stored. */
  isNew: (anchor: number) => boolean;
}

/** What a lineage is joined from. */
type Part = Pick<LineageHead, "started_at" | "last_at" | "first_call_id" | "source_id" | "account" | "calls" | "label">;

function asLineage({ id, time, source_id, account, conversation }: QueuedCall): Part {
  return { started_at: time, last_at: time, first_call_id: id, source_id, account, calls: 1, label: conversation };
}

const startOf = (part: Part): Pick<Member, "time" | "id"> => ({ time: part.started_at, id: part.first_call_id });

/** Adds a lineage's row, its new outlines and its tip to `changes`, and gives its id. */
function recordLineage(judged: Judged, { limits }: BatchState, changes: Changes): number {
  const { members, stored, judge, totals, size, bytes, isNew } = judged;
  const parts = [...stored, ...members.flatMap(({ queued }) => (queued ? asLineage(queued) : []))];
  const first = parts.reduce((one, other) => (byTimeThenId(startOf(one), startOf(other)) <= 0 ? one : other));
  // The longest keeps its id, so that the fewest rows move.
  const id = stored.toSorted((a, b) => b.calls - a.calls)[0]?.id ?? (members[0] as Member).serial;
  const outlines = newOutlines(members, id, isNew);
  const lineage: LineageHead = {
    ...totals,
    id,
    started_at: first.started_at,
    last_at: parts.reduce((last, part) => Math.max(last, part.last_at), first.started_at),
    source_id: first.source_id,
    calls: parts.reduce((calls, part) => calls + part.calls, 0),
    size,
    bytes: outlines.reduce((sum, { chars }) => sum + chars, bytes),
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
  if (lineage.calls > limits.tipCalls) changes.tips.push({ lineageId: id, calls: lineage.calls, ...packTip(judge) });
  return id;
}

function findingRow({ call, cause, path, outcome, staleBlocks, strippedBlocks, origin }: Finding): FindingRow {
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

const keyOf = ({ time, call_id }: FindingRow): string => `${time} ${call_id}`;

function isSame(row: FindingRow, other: FindingRow | undefined): boolean {
  return (Object.keys(row) as (keyof FindingRow)[]).every((column) => row[column] === other?.[column]);
}

const longest = (members: Member[], least = 0): number =>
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
    isNew: (anchor) => unheld.has(anchor),
  };
  const id = recordLineage(judged, state, changes);
  for (const finding of diagnosis.findings) changes.found.push({ ...findingRow(finding), lineage_id: id });
  return changes;
}

/** Diagnoses a lineage afresh, its members given oldest first, and adds what has changed to `changes`. */
export async function replay(
  members: Member[],
  relatives: Relatives,
  state: BatchState,
  changes: Changes,
  keepAlive: () => Promise<void>,
): Promise<void> {
  const ids = new Set(members.flatMap(({ lineageId }) => lineageId ?? []));
  const stored = [...ids].map((id) => relatives.lineages.get(id) as StoredLineage);
  // Once outlines have expired or been erased, earlier findings are kept: they were made with more evidence.
  const whole = members.filter(({ queued }) => !queued).length === stored.reduce((sum, { calls }) => sum + calls, 0);
  const ordered = whole ? members : members.toSorted((a, b) => Number(!!a.queued) - Number(!!b.queued));
  const judge = new Judge(ordered, createMessageReader(), state.limits.tipCalls);
  for (const call of ordered) {
    judge.judge(call);
    await keepAlive();
  }

  const diagnosis = judge.diagnosis();
  const judged: Judged = {
    members,
    stored,
    judge,
    totals: totalsOf(diagnosis),
    size: longest(members),
    bytes: stored.reduce((sum, { bytes, outlines }) => sum + (bytes || outlines.length), 0),
    isNew: (anchor) => !state.anchors.isCommon(anchor),
  };
  const id = recordLineage(judged, state, changes);

  const earlier = new Map(
    whole ? stored.flatMap(({ findings }) => findings ?? []).map((row) => [keyOf(row), row]) : [],
  );
  for (const finding of diagnosis.findings) {
    if (!whole && !(finding.call as Member).queued) continue;
    const row = findingRow(finding);
    if (!isSame(row, earlier.get(keyOf(row)))) changes.found.push({ ...row, lineage_id: id });
    earlier.delete(keyOf(row));
  }
  for (const row of earlier.values()) changes.withdrawn.push(row);
}
