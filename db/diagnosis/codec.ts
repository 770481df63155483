/**
 * The one storage format of an outline: a row of `outlines`. Stored rows hold every position and code in this file, so
 * add at the ends and never reorder.
 */

import { Decoder, Encoder } from "@msgpack/msgpack";
import {
  type Call,
  type Difference,
  type Pointer,
  pointerOf,
  pointerTo,
  ROLE,
  type Source,
} from "@/diagnosis/calls/call";
import { indexKey } from "@/diagnosis/calls/known-calls";
import type { Refusal, Runs } from "@/diagnosis/calls/report";
import type { Outcome } from "@/domain/causes/causes";
import type { Delta } from "@/sdk/outline/format";

export interface OutlineRow {
  time: number;
  id: string;
  lineage: number;
  sourceId: string;
  chain: number;
  tag: number | null;
  /** The `indexKey`s under which the call is listed. */
  listed: number[];
  /** The same, of the other clues for which it has a role or a mark. */
  unlisted: number[];
  record: Uint8Array;
  /** Null where it was not read. */
  lines: Uint8Array | null;
}

/** 0 is an attempt that failed. */
const OUTCOMES: (Outcome | undefined)[] = [
  undefined,
  "accepted",
  "not_reported",
  "allowed",
  "dropped",
  "rejected",
  "refused",
];
const OUTCOME_BITS = 3;

/** The bits above the outcome's. */
const FLAGS = [
  "noted",
  "hasAnswer",
  "buildsOnParent",
  "lacksEvidence",
  "endsInSystem",
  "thread",
  "compaction",
  "helper",
  "quotes",
  "stripped",
  "cutOff",
  "thinkingOn",
  "thinkingOff",
  "appends",
] as const;
type Flags = Record<(typeof FLAGS)[number], boolean | undefined>;

/** A clue's marks stand above its roles. */
const ROLE_BITS = 4;

/** How many milliseconds before this call, and the digest of the id. */
type PackedPointer = [earlier: number, idDigest: number];

/** What few calls have. */
interface Rare {
  key?: string;
  previous?: string;
  base?: PackedPointer;
  author?: number;
  cut?: number;
  /** A report's lists. `dropped` is absent where it equals `mismatched`. */
  r?: [digest: number, unplaced: number, mismatched: Runs, dropped?: Runs];
  refusal?: Refusal;
  hint?: [thinkingTokens: number, inputGrowth: number];
  credit?: [...PackedPointer, blocks: number];
}

type PackedCall = [
  flags: number,
  /** See `DIGEST_BYTES`. */
  digests: Uint8Array,
  counts: [messages: number, chars: number, thinking: number, textChars: number, weight: number],
  setup: [systemLines: number, toolLines: number, noteLines: number, chars: number],
  /** For each of `listed`, and then of `unlisted`. */
  clueBits: number[],
  response: string | null,
  parent: PackedPointer | null,
  tokens: [input: number, output: number, thinking: number, way: number] | null,
  rare?: Rare,
];

/** `system` and `tools` are left out where each is a copy of all the base's. */
type PackedLines = [messages: Delta, notes: Delta, system?: Delta, tools?: Delta];

/** The request's `lines` and `content` take seven bytes each. Its `last`, `system` and `tools` take four. */
const DIGEST_BYTES = 26;
const LOW = 2 ** 32;

const encoder = new Encoder({ ignoreUndefined: true });
const decoder = new Decoder();

function packDigests({ request, setup }: Call): Uint8Array {
  const bytes = Buffer.allocUnsafe(DIGEST_BYTES);
  for (const [at, digest] of [request.lines, request.content].entries()) {
    bytes.writeUIntBE(Math.floor(digest / LOW), bytes.writeUInt32BE(digest % LOW, 7 * at), 3);
  }
  for (const [at, digest] of [request.last, setup.system, setup.tools].entries())
    bytes.writeUInt32BE(digest, 14 + 4 * at);
  return bytes;
}

const packPointer = (call: Call, { time, idDigest }: Pointer): PackedPointer => [call.time - time, idDigest];

function rareParts(call: Call, buildsOnParent: boolean): Rare | undefined {
  const { mismatched, dropped, unplaced, digest, refusal } = call.report;
  const { hint, credit } = call.verdict;
  const lists: Rare["r"] = [digest, unplaced, mismatched];
  if (String(dropped) !== String(mismatched)) lists.push(dropped);
  const rare: Rare = {
    key: call.key,
    previous: call.previous_message_id,
    base: call.lines.base && !buildsOnParent ? packPointer(call, call.lines.base) : undefined,
    author: call.author === call.idDigest ? undefined : call.author,
    cut: call.request.cut || undefined,
    r: digest !== 0 || unplaced > 0 ? lists : undefined,
    refusal,
    hint: hint && [hint.thinkingTokens, hint.inputGrowth],
    credit: credit && [...packPointer(call, credit.to), credit.blocks],
  };
  return Object.values(rare).some((part) => part !== undefined) ? rare : undefined;
}

const allOf = (lines: number): Delta => (lines > 0 ? [[0, lines]] : []);

function packLines({ setup, lines: { difference } }: Call): Uint8Array | null {
  if (!difference) return null;
  const { system, tools, messages, notes } = difference;
  const copiesSetup = String([system, ";", tools]) === String([allOf(setup.systemLines), ";", allOf(setup.toolLines)]);
  return encoder.encode((copiesSetup ? [messages, notes] : [messages, notes, system, tools]) satisfies PackedLines);
}

function unpackLines(lines: Uint8Array, { systemLines, toolLines }: Call["setup"]): Difference {
  const [messages, notes, system = allOf(systemLines), tools = allOf(toolLines)] = decoder.decode(lines) as PackedLines;
  return { system, tools, messages, notes };
}

export function toRow(call: Call): OutlineRow {
  const { request, setup, report, tokens, verdict, parent, lines } = call;
  const [listed, unlisted, listedBits, unlistedBits]: [number[], number[], number[], number[]] = [[], [], [], []];
  for (const clue of new Set([...call.clues.keys(), ...verdict.marks.keys()])) {
    const roles = call.clues.get(clue) ?? 0;
    const isListed = roles !== 0 && !(roles & ROLE.unlisted);
    (isListed ? listed : unlisted).push(indexKey(clue, roles));
    (isListed ? listedBits : unlistedBits).push(roles | ((verdict.marks.get(clue) ?? 0) << ROLE_BITS));
  }
  const buildsOnParent = parent !== undefined && lines.base?.ref === parent.ref;
  const flags: Flags = {
    noted: call.noted,
    hasAnswer: request.hasAnswer,
    buildsOnParent,
    lacksEvidence: verdict.lacksEvidence,
    endsInSystem: request.endsInSystem,
    thread: call.thread,
    compaction: call.compaction,
    helper: call.helper,
    quotes: verdict.quotes,
    appends: verdict.appends,
    stripped: report.stripped,
    cutOff: report.cutOff,
    thinkingOn: report.setting === "on",
    thinkingOff: report.setting === "off",
  };
  const packed: PackedCall = [
    FLAGS.reduce(
      (bits, name, at) => (flags[name] ? bits | (1 << (OUTCOME_BITS + at)) : bits),
      OUTCOMES.indexOf(report.outcome),
    ),
    packDigests(call),
    [request.messages, request.chars, request.thinking, request.textChars, lines.weight],
    [setup.systemLines, setup.toolLines, setup.noteLines, setup.chars],
    [...listedBits, ...unlistedBits],
    call.response ?? null,
    parent ? packPointer(call, parent) : null,
    tokens ? [tokens.input, tokens.output, tokens.thinking, tokens.way] : null,
  ];
  const rare = rareParts(call, buildsOnParent);
  if (rare) packed.push(rare);
  return {
    time: call.time,
    id: call.id,
    lineage: call.lineage,
    sourceId: call.source.id,
    chain: lines.chain,
    tag: call.tag ?? null,
    listed,
    unlisted,
    record: encoder.encode(packed),
    lines: packLines(call),
  };
}

export function toCall(row: OutlineRow, source: Source): Call {
  const [bits, digestBytes, counts, setupCounts, clueBits, response, packedParent, tokens, rare = {}] = decoder.decode(
    row.record,
  ) as PackedCall;
  const has = (name: keyof Flags): boolean => (bits & (1 << (OUTCOME_BITS + FLAGS.indexOf(name)))) !== 0;
  const pointer = ([earlier, idDigest]: readonly [number, number, ...number[]]): Pointer =>
    pointerTo(row.time - earlier, idDigest);
  const digests = Buffer.from(digestBytes.buffer, digestBytes.byteOffset, DIGEST_BYTES);
  const longDigest = (at: number): number => digests.readUInt32BE(at) + digests.readUIntBE(at + 4, 3) * LOW;

  const [clues, marks] = [new Map<number, number>(), new Map<number, number>()];
  for (const [at, key] of [...row.listed, ...row.unlisted].entries()) {
    const [clue, both] = [Math.floor(key / 2), clueBits[at] as number];
    if (both % (1 << ROLE_BITS)) clues.set(clue, both % (1 << ROLE_BITS));
    if (both >> ROLE_BITS) marks.set(clue, both >> ROLE_BITS);
  }
  const { idDigest, ref } = pointerOf(row);
  const [messages, chars, thinking, textChars, weight] = counts;
  const [systemLines, toolLines, noteLines, setupChars] = setupCounts;
  const [system, tools] = [digests.readUInt32BE(18), digests.readUInt32BE(22)];
  const setup = { system, tools, systemLines, toolLines, noteLines, chars: setupChars };
  const [digest = 0, unplaced = 0, mismatched = [], dropped = mismatched] = rare.r ?? [];
  const parent = packedParent ? pointer(packedParent) : undefined;
  const outcome = OUTCOMES[bits % (1 << OUTCOME_BITS)];
  return {
    id: row.id,
    time: row.time,
    idDigest,
    ref,
    key: rare.key,
    response: response ?? undefined,
    thread: has("thread") || undefined,
    previous_message_id: rare.previous,
    compaction: has("compaction") || undefined,
    source,
    labels: undefined,
    tag: row.tag ?? undefined,
    noted: has("noted"),
    helper: has("helper"),
    setup,
    request: {
      messages,
      chars,
      lines: longDigest(0),
      content: longDigest(7),
      last: digests.readUInt32BE(14),
      endsInSystem: has("endsInSystem"),
      hasAnswer: has("hasAnswer"),
      thinking,
      cut: rare.cut ?? 0,
      textChars,
    },
    report: {
      outcome,
      refusal: rare.refusal,
      stripped: has("stripped"),
      cutOff: has("cutOff"),
      setting: has("thinkingOn") ? "on" : has("thinkingOff") ? "off" : undefined,
      mismatched,
      dropped,
      unplaced,
      digest,
    },
    tokens: tokens ? { input: tokens[0], output: tokens[1], thinking: tokens[2], way: tokens[3] } : undefined,
    author: rare.author ?? idDigest,
    lines: {
      base: has("buildsOnParent") ? parent : rare.base && pointer(rare.base),
      difference: row.lines ? unpackLines(row.lines, setup) : undefined,
      chain: row.chain,
      weight,
    },
    clues,
    parent,
    lineage: row.lineage,
    verdict: {
      marks,
      lacksEvidence: has("lacksEvidence"),
      quotes: has("quotes"),
      appends: has("appends"),
      hint: rare.hint && { thinkingTokens: rare.hint[0], inputGrowth: rare.hint[1] },
      credit: rare.credit && { to: pointer(rare.credit), blocks: rare.credit[2] },
    },
  };
}
