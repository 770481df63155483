import type { Delta, Outline } from "@/sdk/outline/format";
import { digestOf, joined, shortened } from "../digest";
import type { Report, Tokens } from "./report";
import type { Summary } from "./summary";

export interface CallKey {
  id: string;
  time: number;
}

/** Names a call in few bytes. */
export interface Pointer {
  time: number;
  idDigest: number;
  /** One number for both. A new lineage takes its first call's as its id, so two calls must never share one. */
  ref: number;
}

export const pointerTo = (time: number, idDigest: number): Pointer => ({
  time,
  idDigest,
  ref: joined(idDigest, time),
});
export const pointerOf = ({ id, time }: CallKey): Pointer => pointerTo(time, shortened(digestOf(id)));

export interface Source {
  id: string;
  environment: string;
  service: string;
  release: string;
  model: string;
}

export interface Labels {
  account: string;
  conversation?: string;
  user?: string;
}

export const SECTIONS = ["system", "tools", "messages", "notes"] as const;
export type Section = (typeof SECTIONS)[number];

/** Each list of an outline, as new lines and runs of its base's. */
export type Difference = Record<Section, Delta>;

/** How a call's outline is kept. */
export interface Lines {
  /** Without one, `difference` has no runs. */
  base?: Pointer;
  /** A stored call's is read only when it is needed. */
  difference?: Difference;
  /** Equal for outlines that go back to the same whole one, so that one query reads them. */
  chain: number;
  /** What it takes to read this outline with all that it builds on, in characters. */
  weight: number;
}

/** What a call has to do with a clue. These are bits, and stored rows hold them. */
export const ROLE = {
  made: 1,
  /** It replays the clue, which an earlier call made. */
  followed: 2,
  /** It replays the clue, whose maker has not been seen. */
  awaited: 4,
  /** It is left out of the index, in which earlier calls stand for it. */
  unlisted: 8,
} as const;

/** A call that sent thinking back, and whose input grew too little to hold it. */
export interface RemovalHint {
  thinkingTokens: number;
  inputGrowth: number;
}

/** What judging a call has established, apart from its finding. */
export interface CallVerdict {
  /** The marks that it was the first to earn, as bits for each clue. */
  marks: Map<number, number>;
  /** It looked for a call that has not been seen, so a late one could change this. */
  lacksEvidence?: boolean;
  /** It only quotes the conversation, as a call for a title does. */
  quotes?: boolean;
  /** It is its parent's request and answer, with more added. */
  appends?: boolean;
  hint?: RemovalHint;
  /** Stale blocks that belong to the break of an earlier 400, which could not name them. */
  credit?: { to: Pointer; blocks: number };
}

/** All that the diagnosis knows of one attempt. Only the last five fields ever change. */
export interface Call
  extends CallKey,
    Pointer,
    Pick<Outline, "key" | "response" | "thread" | "previous_message_id" | "compaction"> {
  source: Source;
  /** A stored call's are read only when they are needed. */
  labels?: Labels;
  /** Lets a sender's next outline build on this one. */
  tag?: number;
  /** Whether its sender writes notes. */
  noted: boolean;
  /** The application called it a helper call. */
  helper: boolean;
  setup: { system: number; tools: number; systemLines: number; toolLines: number; noteLines: number; chars: number };
  /** Of the request's own messages. */
  request: Summary;
  report: Report;
  tokens?: Tokens;
  /** Calls with one author count as one maker: two reports of an answer, or the retries of a 400. */
  author: number;

  lines: Lines;
  /** Its `ROLE` bits for each clue. */
  clues: Map<number, number>;
  /** The earlier call that it continues. */
  parent?: Pointer;
  /** The `ref` of the first call of its tree of parents. */
  lineage: number;
  verdict: CallVerdict;
}

export function byTimeThenId(a: CallKey, b: CallKey): number {
  return a.time - b.time || (a.id < b.id ? -1 : Number(a.id > b.id));
}

export const isBefore = (a: CallKey, b: CallKey): boolean => byTimeThenId(a, b) < 0;

export const hasRole = (call: Call, clue: number, roles: number): boolean =>
  ((call.clues.get(clue) ?? 0) & roles) !== 0;

export const cluesIn = (call: Call, roles: number): number[] =>
  [...call.clues.keys()].filter((clue) => hasRole(call, clue, roles));

export const isContinuation = (call: Pick<Outline, "previous_message_id">): boolean =>
  call.previous_message_id !== undefined;

export const wasAnswered = ({ response, report }: Call): boolean =>
  response !== undefined && report.outcome !== undefined;

/** Whether the two were sent to one model with the same `system` and `tools`. */
export function haveSameSetup(one: Call, other: Call): boolean {
  return (
    one.setup.system === other.setup.system &&
    one.setup.tools === other.setup.tools &&
    one.source.model === other.source.model &&
    one.noted === other.noted
  );
}
