import type { Cause } from "../causes/causes";
import { HOUR_MS, MINUTE_MS } from "../time";
import { type Rate, rateOf, type Terms } from "./list-prices";
import type { Price } from "./prices";
import type { Waste } from "./waste";

/** An answered call. */
export interface BilledCall extends Terms {
  id: string;
  time: number;
  /** The prompt's tokens that were neither read from the cache nor written to it. */
  input: number;
  read: number;
  written: number;
  /** The part of `written` that lasts an hour. */
  written_1h: number;
  output: number;
  thinking_tokens: number | null;
  thinking_blocks: number;
}

export interface CostlyFinding {
  call_id: string;
  time: number;
  cause: Cause;
  origin_call_id: string | null;
  /** How many thinking blocks the model could no longer see. */
  lost_blocks: number;
}

/** Calls that continue one another, oldest first, and their findings. */
export interface BilledHistory {
  calls: BilledCall[];
  findings: CostlyFinding[];
}

type Tokens = Record<"rewritten_5m" | "rewritten_1h" | "thinking", number>;
export type Charge = Partial<Tokens> & Rate;

const rateOfCall = (call: BilledCall): Rate => rateOf(call, call.input + call.read + call.written);

/** What `call` wrote to the cache and, but for an edit, would have read from it. */
function rewrittenCache(call: BilledCall, previous: BilledCall | undefined): Charge {
  const { model, written, written_1h } = call;
  const rate = rateOfCall(call);
  // Another model has a cache of its own, and an expired cache would have been written again anyway.
  const lifetime = written_1h > 0 ? HOUR_MS : 5 * MINUTE_MS;
  if (previous?.model !== model || call.time - previous.time > lifetime || written === 0) return rate;
  // The previous answer is new to the cache in any case.
  const tokens = Math.max(0, Math.min(previous.read + previous.written - call.read, written - previous.output));
  const lasting = (tokens * written_1h) / written;
  return { ...rate, rewritten_1h: lasting, rewritten_5m: tokens - lasting };
}

/** A break's origin made the newest block that it lost. The origin of left-out thinking made the oldest. */
function makersFromOrigin(calls: BilledCall[], finding: CostlyFinding): BilledCall[] {
  const origin = calls.findIndex(({ id }) => id === finding.origin_call_id);
  if (origin < 0) return [];
  if (finding.cause !== "thinking_stripped") return calls.slice(0, origin + 1).reverse();
  return calls.slice(origin).filter(({ id, time }) => id !== finding.call_id && time <= finding.time);
}

/** `lost` says how many blocks each call has lost so far. */
function lostThinking(calls: BilledCall[], finding: CostlyFinding, lost: Map<BilledCall, number>): Charge[] {
  const charges: Charge[] = [];
  let left = finding.lost_blocks;
  for (const maker of makersFromOrigin(calls, finding)) {
    if (left === 0) break;
    const blocks = Math.min(left, maker.thinking_blocks);
    left -= blocks;
    const newly = Math.min(blocks, maker.thinking_blocks - (lost.get(maker) ?? 0));
    if (newly === 0) continue;
    lost.set(maker, (lost.get(maker) ?? 0) + newly);
    charges.push({ ...rateOfCall(maker), thinking: ((maker.thinking_tokens ?? 0) * newly) / maker.thinking_blocks });
  }
  return charges;
}

function chargesOf({ calls, findings }: BilledHistory): Charge[] {
  // A refused request is not billed. Its retry is, and writes the cache.
  const billed = findings.map((finding) =>
    calls.findIndex(({ id, time }) => id === finding.call_id || time > finding.time),
  );
  const lost = new Map<BilledCall, number>();
  return [
    ...[...new Set(billed)].filter((at) => at >= 0).map((at) => rewrittenCache(calls[at] as BilledCall, calls[at - 1])),
    ...findings.flatMap((finding) => lostThinking(calls, finding, lost)),
  ];
}

function dollarsOf(charge: Charge, price: Price): number {
  const { rewritten_5m = 0, rewritten_1h = 0, thinking = 0, cache_factor, output_factor } = charge;
  const cache =
    rewritten_5m * (price.cache_write_5m - price.cache_read) + rewritten_1h * (price.cache_write_1h - price.cache_read);
  return (cache * cache_factor + thinking * price.output * output_factor) / 1e6;
}

/** Estimates what `findings` findings cost, from the histories of some of them. */
export function estimateWaste(
  findings: number,
  histories: BilledHistory[],
  prices: ReadonlyMap<string, Price | null>,
): Waste {
  const measurable = histories.filter(({ calls }) => calls.length > 0);
  const measured = measurable.reduce((sum, history) => sum + history.findings.length, 0);
  const counts = { findings, measured_findings: measured };
  if (findings > 0 && measured === 0) {
    return { ...counts, rewritten_cache_tokens: null, lost_thinking_tokens: null, dollars: null, unpriced_models: [] };
  }

  const charges = measurable
    .flatMap(chargesOf)
    .filter((each) => each.rewritten_5m || each.rewritten_1h || each.thinking);
  const total = (amount: (charge: Charge) => number): number =>
    charges.reduce((sum, charge) => sum + (amount(charge) * findings) / measured, 0);
  const unpriced = [...new Set(charges.map(({ model }) => model))].filter((model) => !prices.get(model)).sort();
  const dollars = total((charge) => {
    const price = prices.get(charge.model);
    return price ? dollarsOf(charge, price) : 0;
  });
  const thinkingUnknown =
    measurable.some((history) => history.findings.some((finding) => finding.lost_blocks > 0)) &&
    measurable.every(({ calls }) => calls.every((call) => call.thinking_tokens === null));
  return {
    ...counts,
    rewritten_cache_tokens: Math.round(total(({ rewritten_5m = 0, rewritten_1h = 0 }) => rewritten_5m + rewritten_1h)),
    lost_thinking_tokens: thinkingUnknown ? null : Math.round(total(({ thinking = 0 }) => thinking)),
    dollars: dollars === 0 && (unpriced.length > 0 || thinkingUnknown) ? null : dollars,
    unpriced_models: unpriced,
  };
}
