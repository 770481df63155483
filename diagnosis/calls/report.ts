import type { CallRecord } from "@/domain/calls/record";
import type { Outcome } from "@/domain/causes/causes";
import { DROPPED, PREFIX_REASON } from "@/domain/metrics/counters";
import { REFUSAL_KINDS } from "@/sdk/read/error";
import { chained, digestOf, shortened } from "../digest";
import { isThinking, type Message, placeAt } from "../history/message";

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
  way: number;
}

/** Consecutive numbers, since the API lists every stale block again on each turn. */
export type Runs = [first: number, count: number][];

/** The thinking blocks that the API listed, by their rank among those that the request sent. */
export interface Listed {
  mismatched: Runs;
  /** For any reason. */
  dropped: Runs;
  /** How many mismatches name no block that we can find, as in a 400 or on a thread's continuation. */
  unplaced: number;
  /** Equal for the same entries. */
  digest: number;
}

/** What the API said. */
export interface Report extends Listed {
  /** Absent for an attempt that failed for another reason than its thinking, which is linked but never judged. */
  outcome?: Outcome;
  refusal?: Refusal;
  /** The hook's rescue left thinking out, so the API never saw the request that the outline describes. */
  stripped?: boolean;
  /** Its stream ended before its answer did. */
  cutOff?: boolean;
  /** The request's `thinking` setting, where it has one. */
  setting?: "on" | "off";
}

/** An entry of `input_transformations`. A path that names no block gives the message -1. */
export type Entry = [message: number, block: number, mismatched: 0 | 1, dropped: 0 | 1];

/** A report as an event gives it, before its paths are held against the history. */
export interface SentReport extends Pick<Report, "outcome" | "refusal" | "stripped" | "cutOff" | "setting"> {
  entries?: Entry[];
}

function outcomeOf({ counts, error_kind, rescue }: CallRecord): Outcome | undefined {
  if (error_kind === "prefix_binding") return "rejected";
  if (!counts.calls) return undefined;
  if (counts.prefix_dropped_calls || rescue === "stripped") return "dropped";
  if (counts.prefix_allowed_calls) return "allowed";
  return counts.reporting_calls ? "accepted" : "not_reported";
}

function verdictsOn(call: CallRecord): SentReport {
  const outcome = outcomeOf(call);
  const kind = outcome ? undefined : REFUSAL_KINDS.find((known) => known === call.error_kind);
  if (kind) return { outcome: "refused", refusal: { kind, path: call.error_hint_path } };
  const stripped = (outcome === "dropped" && call.rescue === "stripped") || undefined;
  if (!call.input_transformations?.length || outcome === "rejected") return { outcome, stripped };
  const entries = call.input_transformations.map(({ type, path, reason }): Entry => {
    const [message, block] = placeAt(path) ?? [-1, 0];
    return [message, block, reason === PREFIX_REASON && outcome !== "accepted" ? 1 : 0, type === DROPPED ? 1 : 0];
  });
  return { outcome, stripped, entries };
}

export function sentReport(call: CallRecord): SentReport {
  const report = verdictsOn(call);
  if (call.cut_off) report.cutOff = true;
  if (call.thinking_type) report.setting = call.thinking_type === "disabled" ? "off" : "on";
  return report;
}

export function entriesDigest(entries: readonly Entry[]): number {
  let digest = 0;
  for (const [message, block, mismatched, dropped] of entries) {
    digest = chained(chained(digest, message + 1), 4 * block + 2 * mismatched + dropped);
  }
  return shortened(digest);
}

function addToRuns(runs: Runs, rank: number): void {
  const last = runs.at(-1);
  if (last && last[0] + last[1] === rank) last[1]++;
  else runs.push([rank, 1]);
}

/** Finds the block that each entry names. Give it no messages where it is not established what a path indexes. */
export function listedIn(entries: readonly Entry[], messages: readonly Message[]): Listed {
  const listed: Listed = { mismatched: [], dropped: [], unplaced: 0, digest: entriesDigest(entries) };
  const places = new Map<number, number | "connector">();
  let ranks = 0;
  messages.forEach(({ written }, message) => {
    for (const block of written) {
      if (isThinking(block)) places.set(block.index * messages.length + message, ranks++);
      else if (block.kind === "connector_text") places.set(block.index * messages.length + message, "connector");
    }
  });
  for (const [message, block, mismatched, dropped] of entries) {
    const rank = message >= 0 && message < messages.length ? places.get(block * messages.length + message) : undefined;
    if (rank === undefined) listed.unplaced += mismatched;
    if (typeof rank !== "number") continue;
    if (dropped) addToRuns(listed.dropped, rank);
    if (mismatched) addToRuns(listed.mismatched, rank);
  }
  return listed;
}

/** The ids of the blocks that a report names. */
export type ReportedIds = Record<"mismatched" | "dropped", string[]>;

export function reportedIds({ mismatched, dropped }: Listed, messages: () => readonly Message[]): ReportedIds {
  if (mismatched.length + dropped.length === 0) return { mismatched: [], dropped: [] };
  const ids: string[] = [];
  for (const { written } of messages()) for (const block of written) if (isThinking(block)) ids.push(block.digest);
  const named = (runs: Runs): string[] => runs.flatMap(([first, count]) => ids.slice(first, first + count));
  return { mismatched: named(mismatched), dropped: named(dropped) };
}

/** Whether the API answered with a 400 over thinking: its binding, or the blocks themselves. */
export const wasTurnedDown = ({ outcome }: Pick<Report, "outcome">): boolean =>
  outcome === "rejected" || outcome === "refused";

export function tokensOf(call: CallRecord): Tokens | undefined {
  const { input_tokens, output_tokens = 0, thinking_tokens = 0 } = call;
  const readsLess =
    call.context_edits ||
    call.rescue === "stripped" ||
    call.thinking_type === "disabled" ||
    call.input_transformations?.some(({ type }) => type === DROPPED);
  if (input_tokens === undefined || call.cut_off || readsLess) return undefined;
  return {
    input: input_tokens + (call.cache_read_input_tokens ?? 0) + (call.cache_creation_input_tokens ?? 0),
    output: output_tokens,
    thinking: thinking_tokens,
    way: digestOf(`${call.route} ${call.organization_id}`) % 2 ** 16,
  };
}
