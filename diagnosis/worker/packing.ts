import type { StoredLineage, StoredOutline } from "@/db/diagnosis/contents";
import type { Outcome } from "@/domain/causes/causes";
import type { Outline } from "@/sdk/outline/format";
import type { Refusal, Report, Tokens } from "../outlined-call";
import { fromCompact } from "./compact";
import type { Delta } from "./delta";
import type { Member } from "./member";
import { StoredLines } from "./stored-lines";

/** Stored rows hold positions in this list, so never reorder it. 0 is an attempt that failed. */
const OUTCOME_CODES: (Outcome | undefined)[] = [
  undefined,
  "accepted",
  "not_reported",
  "allowed",
  "dropped",
  "rejected",
  "refused",
];

/** Runs of consecutive numbers, since the API lists every stale block again on each turn. */
type Runs = [first: number, length: number][];

/**
 * What not every call has: key, thread, previous message, compaction; mismatched, dropped and unplaced blocks; the
 * refusal, the number of notes, the token counts, and `staleAtStart`.
 */
interface Extras {
  k?: string;
  t?: true;
  p?: string;
  c?: true;
  m?: Runs;
  d?: Runs;
  u?: number;
  r?: Refusal;
  n?: number;
  i?: [input: number, output: number, thinking: number, way: string, keepsThinking: number];
  s?: Runs;
}

/** What a row of `outlines` holds of its call. */
export type PackedOutline = [
  /** How many serials back the base lies; 0 for none. */
  base: number,
  /** This and the model are empty where they equal the base's. */
  scope: string,
  model: string,
  outcome: number,
  madeAnchors: number,
  systemLines: number,
  toolLines: number,
  responseLines: number,
  delta: Delta,
  extras?: Extras,
];

export type PackedRow = StoredOutline<PackedOutline>;

function toRuns(numbers: number[]): Runs | undefined {
  const runs: Runs = [];
  for (const number of numbers) {
    const last = runs.at(-1);
    if (last && last[0] + last[1] === number) last[1]++;
    else runs.push([number, 1]);
  }
  return runs.length > 0 ? runs : undefined;
}

function fromRuns(runs: Runs | undefined): number[] {
  const numbers: number[] = [];
  for (const [first, length] of runs ?? []) for (let at = 0; at < length; at++) numbers.push(first + at);
  return numbers;
}

class StoredReport implements Report {
  constructor(
    readonly outcome: Outcome | undefined,
    readonly refusal: Refusal | undefined,
    readonly unplaced: number,
    private readonly mismatchedRuns?: Runs,
    private readonly droppedRuns?: Runs,
  ) {}

  get mismatched(): number[] {
    return fromRuns(this.mismatchedRuns);
  }

  get dropped(): number[] {
    return fromRuns(this.droppedRuns);
  }
}

export function pack(member: Member, base: Member | undefined, delta: Delta, staleAtStart?: number[]): PackedOutline {
  const { outline, report, tokens } = member;
  const extras: Extras = {
    k: outline.key,
    t: outline.thread,
    p: outline.previous_message_id,
    c: outline.compaction,
    m: toRuns(report.mismatched),
    d: toRuns(report.dropped),
    u: report.unplaced || undefined,
    r: report.refusal,
    n: outline.notes?.length,
    i: tokens && [tokens.input, tokens.output, tokens.thinking, tokens.way, Number(tokens.keepsThinking)],
    s: staleAtStart && (toRuns(staleAtStart) ?? []),
  };
  const packed: PackedOutline = [
    base ? member.serial - base.serial : 0,
    member.scope === base?.scope ? "" : member.scope,
    member.model === base?.model ? "" : member.model,
    OUTCOME_CODES.indexOf(report.outcome),
    member.made.length,
    outline.system.length,
    outline.tools.length,
    Number(outline.response !== undefined),
    delta,
  ];
  if (Object.values(extras).some((value) => value !== undefined)) packed.push(extras);
  return packed;
}

export const deltaIn = (packed: PackedOutline): Delta => packed[8];

function outlineOf(packed: PackedOutline, lines: string[]): Outline {
  const [, , , , , system, tools, response, , extras = {}] = packed;
  const end = lines.length - (extras.n ?? 0);
  return {
    version: 1,
    key: extras.k,
    system: lines.slice(0, system),
    tools: lines.slice(system, system + tools),
    messages: lines.slice(system + tools, end - response),
    response: response ? lines[end - 1] : undefined,
    thread: extras.t,
    previous_message_id: extras.p,
    compaction: extras.c,
    notes: extras.n === undefined ? undefined : lines.slice(end),
  };
}

/** Each lasts as long as the lines that it was made from. */
const decodedOutlines = new WeakMap<string[], Outline>();

/** A stored call. What grows with its history is decoded only when it is asked for. */
export class StoredMember implements Member {
  readonly serial: number;
  readonly time: number;
  readonly id: string;
  readonly packed: PackedOutline;
  readonly baseSerial?: number;
  readonly scope: string;
  readonly model: string;
  readonly made: number[];
  readonly replayed: number[];
  readonly report: Report;
  readonly tokens?: Tokens;
  readonly staleAtStart?: number[];

  constructor(
    [serial, time, id, anchors, packed]: PackedRow,
    readonly lineageId: number,
    private readonly stored: StoredLines,
    earlier: ReadonlyMap<number, Member>,
  ) {
    this.packed = packed;
    const [base, scope, model, outcome, made, , , , delta, { m, d, u, r, i, s } = {}] = packed;
    [this.serial, this.time, this.id] = [serial, time, id];
    this.baseSerial = base === 0 ? undefined : serial - base;
    stored.add(serial, this.baseSerial, delta);
    this.scope = scope || (earlier.get(serial - base) as Member).scope;
    this.model = model || (earlier.get(serial - base) as Member).model;
    this.made = anchors.slice(0, made);
    this.replayed = anchors.slice(made);
    this.report = new StoredReport(OUTCOME_CODES[outcome], r, u ?? 0, m, d);
    this.tokens = i && { input: i[0], output: i[1], thinking: i[2], way: i[3], keepsThinking: i[4] === 1 };
    this.staleAtStart = s && fromRuns(s);
  }

  get lines(): string[] {
    return this.stored.of(this.serial);
  }

  get outline(): Outline {
    const { lines } = this;
    const outline = decodedOutlines.get(lines) ?? outlineOf(this.packed, lines);
    decodedOutlines.set(lines, outline);
    return outline;
  }
}

/** Each row's base must stand before it. */
export function unpackMembers(rows: PackedRow[], lineageId: number): Member[] {
  const stored = new StoredLines();
  const members = new Map<number, Member>();
  for (const row of rows) members.set(row[0], new StoredMember(row, lineageId, stored, members));
  return [...members.values()];
}

/** An excerpt may hold the end of a segment, which cannot be decoded without its start. */
function withTheirBases(rows: PackedRow[]): PackedRow[] {
  const kept = new Set<number>();
  return rows.filter(([serial, , , , [base]]) => (base === 0 || kept.has(serial - base)) && kept.add(serial));
}

export function unpackLineage({ id, outlines, isExcerpt }: StoredLineage): Member[] {
  const stored: StoredOutline<PackedOutline | string>[] = JSON.parse(outlines);
  for (const row of stored) {
    if (typeof row[4] === "string") row[4] = fromCompact(Buffer.from(row[4], "base64")) as PackedOutline;
  }
  const rows = (stored as PackedRow[]).sort((a, b) => a[0] - b[0]);
  return unpackMembers(isExcerpt ? withTheirBases(rows) : rows, id);
}
