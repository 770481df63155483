/** Charges each finding for the thinking that it lost and the cache that it rewrote, a call at a time. */
import type { CallRecord, CallUsage } from "../calls/record";
import { isSuccess } from "../calls/status";
import type { CallFinding, CallMark, ConversationCall } from "../conversations/call";
import { grouped } from "../grouped";
import { HOUR_MS, MINUTE_MS } from "../time";
import { type Charge, sumCharges } from "./charges";
import { type Rate, rateOf } from "./list-prices";

/** What a call was billed by. */
export type BilledFacts = CallUsage & Pick<CallRecord, "speed" | "inference_geo" | "service_tier">;

/** As much of a call as its charges depend on. */
export interface BilledCall extends BilledFacts, Pick<ConversationCall, "id" | "time" | "status" | "content"> {
  source: { model: string };
  link?: { history: number };
  finding?: Pick<CallFinding, "cause" | "outcome" | "staleBlocks" | "strippedBlocks"> & { originCallId: string | null };
}

/** What the finding of one call cost. */
export interface Charged extends CallMark {
  charges: Charge[];
}

/** A billed call, as far as a later finding's cost depends on it. */
interface Entry extends CallMark {
  model: string;
  rate: Rate;
  cachedTokens: number;
  outputTokens: number;
  thinkingTokens?: number;
  blocks: number;
  lostBlocks: number;
}

/** What a history with findings needs to charge its next one. It is plain JSON. */
export interface Ledger {
  history?: number;
  entries: Entry[];
  /** Older entries were dropped. */
  isCut?: boolean;
  /** The first finding since the last billed call. A refused request is not billed. Its retry is, and writes the cache. */
  unpaid?: Charged;
}

export interface Costs {
  charged: Charged[];
  /** Undefined if there are too many to keep. */
  ledgers?: Ledger[];
}

/** An edit that recurs loses the thinking of the last few calls. One that reaches further has the whole history read. */
const KEPT = { entries: 8, ledgers: 30, owingLedgers: 30 };

const isBilled = (call: BilledCall): boolean => isSuccess(call.status) && call.output_tokens !== undefined;

function entryOf(call: BilledCall): Entry {
  const { id, time, source, content, input_tokens = 0, output_tokens = 0 } = call;
  const cachedTokens = (call.cache_read_input_tokens ?? 0) + (call.cache_creation_input_tokens ?? 0);
  return {
    ...{ id, time, model: source.model, rate: rateOf({ ...call, model: source.model }, input_tokens + cachedTokens) },
    ...{ cachedTokens, outputTokens: output_tokens, thinkingTokens: call.thinking_tokens },
    ...{ blocks: content.filter(({ type }) => type.endsWith("thinking")).length, lostBlocks: 0 },
  };
}

const NO_TOKENS = { rewritten_5m: 0, rewritten_1h: 0, thinking: 0 };

/** What `call` wrote to the cache and, but for an edit, would have read from it. */
function rewrittenCache(call: BilledCall, rate: Rate, previous: Entry | undefined): Charge[] {
  const {
    cache_read_input_tokens: read = 0,
    cache_creation_input_tokens: written = 0,
    cache_creation_1h_input_tokens: lasting = 0,
  } = call;
  // Another model has a cache of its own, and an expired cache would have been written again anyway.
  const lifetime = lasting > 0 ? HOUR_MS : 5 * MINUTE_MS;
  if (previous?.model !== call.source.model || call.time - previous.time > lifetime) return [];
  // The previous answer is new to the cache in any case.
  const tokens = Math.min(previous.cachedTokens - read, written - previous.outputTokens);
  if (tokens <= 0) return [];
  const rewritten_1h = Math.round((tokens * lasting) / written);
  return [{ ...rate, ...NO_TOKENS, rewritten_1h, rewritten_5m: tokens - rewritten_1h }];
}

type Finding = NonNullable<BilledCall["finding"]>;

/** Where the API accepted the edit, or did not say, the stale blocks are not counted as lost. */
function blocksLostBy({ outcome, staleBlocks, strippedBlocks }: Finding): number {
  return strippedBlocks + (["dropped", "rejected", "refused"].includes(outcome) ? staleBlocks : 0);
}

/** Takes so many blocks from their makers, and charges those that were not lost before. `left` were not found. */
function loseThinking(makers: Iterable<Entry>, blocks: number): { charges: Charge[]; left: number } {
  const charges: Charge[] = [];
  let left = blocks;
  for (const maker of makers) {
    if (left === 0) break;
    const taken = Math.min(left, maker.blocks);
    left -= taken;
    const newly = Math.min(taken, maker.blocks - maker.lostBlocks);
    if (newly === 0) continue;
    maker.lostBlocks += newly;
    const tokens = maker.thinkingTokens;
    const thinking = tokens === undefined ? null : Math.round((tokens * newly) / maker.blocks);
    charges.push({ ...maker.rate, ...NO_TOKENS, thinking });
  }
  return { charges, left };
}

/** Undefined if a charge depends on a call that the ledger has dropped. */
function chargeHistory(
  before: Ledger,
  calls: readonly BilledCall[],
): { charged: Charged[]; ledger: Ledger } | undefined {
  let { entries, isCut, unpaid } = structuredClone(before);
  // The place of the first billed call from here on.
  let next = entries.length;
  entries = entries.concat(calls.filter(isBilled).map(entryOf));
  const places = new Map(entries.map(({ id }, at) => [id, at]));
  /** A break's origin made the newest block that it lost. The origin of left-out thinking made the oldest. */
  function* makersFrom(origin: number, step: 1 | -1): Generator<Entry> {
    for (let at = origin; at >= 0 && at < (step > 0 ? next : entries.length); at += step) yield entries[at] as Entry;
  }
  const charged = new Set<Charged>();
  for (const call of calls) {
    const { id, time, finding } = call;
    if (finding) {
      const origin = places.get(finding.originCallId ?? "") ?? -1;
      const step = finding.cause === "thinking_stripped" ? 1 : -1;
      const { charges, left } = loseThinking(makersFrom(origin, step), blocksLostBy(finding));
      if (isCut && left > 0 && finding.originCallId !== null && (origin < 0 || step < 0)) return undefined;
      const own = { id, time, charges: sumCharges(charges) };
      charged.add(own);
      unpaid ??= own;
    }
    if (!isBilled(call)) continue;
    if (unpaid) {
      const cache = rewrittenCache(call, (entries[next] as Entry).rate, entries[next - 1]);
      unpaid.charges = sumCharges([...cache, ...unpaid.charges]);
      charged.add(unpaid);
    }
    unpaid = undefined;
    next++;
  }
  isCut ||= entries.length > KEPT.entries;
  return {
    charged: entries.length > 0 ? [...charged] : [],
    ledger: { history: before.history, entries: entries.slice(-KEPT.entries), isCut, unpaid },
  };
}

const byHistory = (calls: readonly BilledCall[]): Map<number | undefined, BilledCall[]> =>
  grouped(calls, ({ link }) => link?.history);

const hasFinding = (calls: readonly BilledCall[]): boolean => calls.some(({ finding }) => finding);

/** A ledger that waits for a retry cannot be dropped, since no finding would ask for it again. */
function keepLatest(ledgers: readonly Ledger[]): Ledger[] | undefined {
  if (ledgers.filter(({ unpaid }) => unpaid).length > KEPT.owingLedgers) return undefined;
  return ledgers.filter(({ unpaid }, at) => unpaid || at >= ledgers.length - KEPT.ledgers);
}

/** What each finding among a conversation's calls cost. They must be in order. One whose history has no usage is left out. */
export function costsOf(calls: readonly BilledCall[]): Costs {
  const results = [...byHistory(calls)].flatMap(
    ([history, own]) => (hasFinding(own) && chargeHistory({ history, entries: [] }, own)) || [],
  );
  return {
    charged: results.flatMap(({ charged }) => charged),
    ledgers: keepLatest(results.map(({ ledger }) => ledger)),
  };
}

/** What later calls add or change, as `costsOf` would give it with all the calls. Undefined if only that can tell. */
export function costsOn(before: readonly Ledger[], calls: readonly BilledCall[]): Costs | undefined {
  const ledgers = new Map(before.map((ledger) => [ledger.history, ledger]));
  const charged: Charged[][] = [];
  for (const [history, own] of byHistory(calls)) {
    const ledger = ledgers.get(history);
    if (!ledger && !hasFinding(own)) continue;
    // A history's first usage gives a cost to all its earlier findings.
    const result = ledger && (ledger.entries.length > 0 || !own.some(isBilled)) && chargeHistory(ledger, own);
    if (!result) return undefined;
    charged.push(result.charged);
    ledgers.delete(history);
    ledgers.set(history, result.ledger);
  }
  return { charged: charged.flat(), ledgers: keepLatest([...ledgers.values()]) };
}
