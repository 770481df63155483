import { hash } from "node:crypto";
import type { CallDetails, CallRecord, CallSettings, CallUsage } from "@/domain/calls/record";
import type { Outcome } from "@/domain/causes/causes";
import { type Counts, DROPPED, PREFIX_REASON } from "@/domain/metrics/counters";
import type { Outline } from "@/sdk/outline/format";
import { REFUSAL_KINDS } from "@/sdk/read/error";
import { isThinking, type MessageReader, placeAt, skimBlocks } from "./message";

/** An error about the thinking blocks themselves, and the place that it names. */
export interface Refusal {
  kind: (typeof REFUSAL_KINDS)[number];
  path?: string;
}

/** The API's token counts for an answer of which they tell the whole story. */
export interface Tokens {
  /** Cached or not. */
  input: number;
  output: number;
  thinking: number;
  /** Equal for calls of one route and organisation. */
  way: string;
  /** Whether the model is known to read the thinking of earlier turns. */
  keepsThinking: boolean;
}

/** What the API said. A block is named by its rank among the thinking blocks that the request sent. */
export interface Report {
  /** Absent for an attempt that failed for another reason than its thinking, which is linked but never judged. */
  outcome?: Outcome;
  refusal?: Refusal;
  mismatched: number[];
  /** For any reason. */
  dropped: number[];
  /** How many mismatches name no block that we can find, as in a 400 or on a thread's continuation. */
  unplaced: number;
}

/** All that the diagnosis knows of one attempt. */
export interface OutlinedCall {
  id: string;
  time: number;
  /** Equal for calls of one account, environment and conversation label. */
  scope: string;
  /** Equal for calls answered by one model. */
  model: string;
  report: Report;
  tokens?: Tokens;
  outline: Outline;
}

export type CallFacts = Pick<
  CallRecord,
  | "id"
  | "time"
  | "account"
  | "environment"
  | "conversation"
  | "model"
  | "counts"
  | "input_transformations"
  | "route"
  | "error_kind"
> &
  CallSettings &
  CallDetails &
  CallUsage;

function outcomeOf(counts: Counts): Outcome | undefined {
  if (!counts.calls) return undefined;
  if (counts.prefix_rejected_calls) return "rejected";
  if (counts.prefix_dropped_calls) return "dropped";
  if (counts.prefix_allowed_calls) return "allowed";
  return counts.reporting_calls ? "accepted" : "not_reported";
}

/** Tells what a path names: a thinking block's rank among them all, or connector text. */
function placesIn({ messages, previous_message_id }: Outline): (path?: string) => number | "connector" | undefined {
  // What a path indexes on a thread's continuation is not established.
  const lines = previous_message_id ? [] : messages;
  const places = new Map<number, number | "connector">();
  let ranks = 0;
  lines.forEach((line, message) => {
    skimBlocks(line, (kind, block) => {
      if (isThinking({ kind })) places.set(block * lines.length + message, ranks++);
      else if (kind === "connector_text") places.set(block * lines.length + message, "connector");
    });
  });
  return (path) => {
    const place = placeAt(path);
    return place && place[0] < lines.length ? places.get(place[1] * lines.length + place[0]) : undefined;
  };
}

function readReport(call: CallFacts, outline: Outline): Report {
  const outcome = outcomeOf(call.counts);
  const kind = outcome ? undefined : REFUSAL_KINDS.find((known) => known === call.error_kind);
  if (kind) {
    return {
      outcome: "refused",
      refusal: { kind, path: call.error_hint_path },
      mismatched: [],
      dropped: [],
      unplaced: 0,
    };
  }
  const report: Report = { outcome, mismatched: [], dropped: [], unplaced: outcome === "rejected" ? 1 : 0 };
  if (!call.input_transformations?.length || outcome === "rejected") return report;

  const placeOf = placesIn(outline);
  for (const { type, path, reason } of call.input_transformations) {
    const rank = placeOf(path);
    if (rank === "connector") continue;
    if (rank !== undefined && type === DROPPED) report.dropped.push(rank);
    if (reason !== PREFIX_REASON || outcome === "accepted") continue;
    if (rank === undefined) report.unplaced++;
    else report.mismatched.push(rank);
  }
  return report;
}

const shortDigest = (text: string, chars: number): string => hash("sha256", text, "base64url").slice(0, chars);

/** From version 5.1 on, every family keeps thinking. Some older models do too, which only costs a hint. */
const KEEPS_THINKING = /^claude-[a-z]+-(?:5-[1-9]|[6-9]|\d\d)/;

function readTokens(call: CallFacts): Tokens | undefined {
  const { input_tokens, output_tokens = 0, thinking_tokens = 0 } = call;
  const readsLess =
    call.context_edits ||
    call.thinking_type === "disabled" ||
    call.input_transformations?.some(({ type }) => type === DROPPED);
  if (input_tokens === undefined || call.cut_off || readsLess) return undefined;
  return {
    input: input_tokens + (call.cache_read_input_tokens ?? 0) + (call.cache_creation_input_tokens ?? 0),
    output: output_tokens,
    thinking: thinking_tokens,
    way: shortDigest(`${call.route} ${call.organization_id}`, 3),
    keepsThinking: KEEPS_THINKING.test(call.model),
  };
}

export function outlinedCall(call: CallFacts, outline: Outline): OutlinedCall {
  return {
    id: call.id,
    time: Date.parse(call.time),
    scope: shortDigest(JSON.stringify([call.account, call.environment, call.conversation]), 8),
    model: shortDigest(call.model, 3),
    report: readReport(call, outline),
    tokens: readTokens(call),
    outline,
  };
}

/** The ids of a request's thinking blocks, by their rank. */
export function sentThinking({ messages }: Outline, read: MessageReader): string[] {
  const ids: string[] = [];
  for (const line of messages) {
    for (const block of read(line).written) if (isThinking(block)) ids.push(block.digest);
  }
  return ids;
}

/** The ids of the blocks that a report names. */
export type ReportedIds = Record<"mismatched" | "dropped", string[]>;

export function reportedIds({ report, outline }: OutlinedCall, read: MessageReader): ReportedIds {
  const { mismatched, dropped } = report;
  if (mismatched.length + dropped.length === 0) return { mismatched: [], dropped: [] };
  const ids = sentThinking(outline, read);
  const named = (ranks: number[]): string[] => ranks.map((rank) => ids[rank] as string);
  return { mismatched: named(mismatched), dropped: named(dropped) };
}

export function byTimeThenId(a: Pick<OutlinedCall, "time" | "id">, b: Pick<OutlinedCall, "time" | "id">): number {
  return a.time - b.time || (a.id < b.id ? -1 : Number(a.id > b.id));
}

/** Of several calls that gave the same answer, the one that `call` most likely replays. */
export function likeliestMaker<Call extends { time: number }>(makers: readonly Call[], call: Call): Call | undefined {
  return makers.findLast((maker) => maker.time <= call.time) ?? makers[0];
}
