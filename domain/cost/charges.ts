import type { CallRecord, CallUsage } from "../calls/record";
import { isSuccess } from "../calls/status";
import type { CallFinding, ConversationCall } from "../conversations/call";
import { grouped } from "../grouped";
import { HOUR_MS, MINUTE_MS } from "../time";
import { type Rate, rateOf } from "./list-prices";
import type { Price } from "./prices";
import type { Waste } from "./waste";

/** What a call was billed by. */
export type BilledFacts = CallUsage & Pick<CallRecord, "speed" | "inference_geo" | "service_tier">;

/** As much of a call as its charges depend on. */
export interface BilledCall extends BilledFacts, Pick<ConversationCall, "id" | "time" | "status" | "content"> {
  source: { model: string };
  link?: { history: number };
  finding?: Pick<CallFinding, "cause" | "outcome" | "staleBlocks" | "strippedBlocks"> & { originCallId: string | null };
}

/** Tokens at one rate. `thinking` is null where blocks were lost, and their calls did not say how much they thought. */
export interface Charge extends Rate {
  rewritten_5m: number;
  rewritten_1h: number;
  thinking: number | null;
}

function charge(call: BilledCall, tokens: Partial<Charge>): Charge {
  const { input_tokens = 0, cache_read_input_tokens = 0, cache_creation_input_tokens = 0, source } = call;
  const rate = rateOf(
    { ...call, model: source.model },
    input_tokens + cache_read_input_tokens + cache_creation_input_tokens,
  );
  return { ...rate, rewritten_5m: 0, rewritten_1h: 0, thinking: 0, ...tokens };
}

const cached = (call: BilledCall): number =>
  (call.cache_read_input_tokens ?? 0) + (call.cache_creation_input_tokens ?? 0);

/** What `call` wrote to the cache and, but for an edit, would have read from it. */
function rewrittenCache(call: BilledCall, previous: BilledCall | undefined): Charge[] {
  const {
    cache_read_input_tokens: read = 0,
    cache_creation_input_tokens: written = 0,
    cache_creation_1h_input_tokens: lasting = 0,
  } = call;
  // Another model has a cache of its own, and an expired cache would have been written again anyway.
  const lifetime = lasting > 0 ? HOUR_MS : 5 * MINUTE_MS;
  if (previous?.source.model !== call.source.model || call.time - previous.time > lifetime) return [];
  // The previous answer is new to the cache in any case.
  const tokens = Math.min(cached(previous) - read, written - (previous.output_tokens ?? 0));
  if (tokens <= 0) return [];
  const rewritten_1h = Math.round((tokens * lasting) / written);
  return [charge(call, { rewritten_1h, rewritten_5m: tokens - rewritten_1h })];
}

/** Where the API accepted the edit, or did not say, the stale blocks are not counted as lost. */
function lostBlocks({ outcome, staleBlocks, strippedBlocks }: NonNullable<BilledCall["finding"]>): number {
  return strippedBlocks + (["dropped", "rejected", "refused"].includes(outcome) ? staleBlocks : 0);
}

const thinkingBlocks = ({ content }: BilledCall): number =>
  content.filter(({ type }) => type.endsWith("thinking")).length;

/** `lost` says how many blocks each call has lost so far. */
function lostThinking(makers: Iterable<BilledCall>, blocks: number, lost: Map<BilledCall, number>): Charge[] {
  const charges: Charge[] = [];
  let left = blocks;
  for (const maker of makers) {
    if (left === 0) break;
    const made = thinkingBlocks(maker);
    const taken = Math.min(left, made);
    left -= taken;
    const newly = Math.min(taken, made - (lost.get(maker) ?? 0));
    if (newly === 0) continue;
    lost.set(maker, (lost.get(maker) ?? 0) + newly);
    const tokens = maker.thinking_tokens;
    charges.push(charge(maker, { thinking: tokens === undefined ? null : Math.round((tokens * newly) / made) }));
  }
  return charges;
}

/** One charge for each rate. */
function sumCharges(charges: readonly Charge[]): Charge[] {
  const alike = grouped(
    charges,
    ({ model, cache_factor, output_factor, thinking }) =>
      `${cache_factor} ${output_factor} ${thinking === null} ${model}`,
  );
  return [...alike.values()].map((list) => {
    const first = list[0] as Charge;
    const sum = (name: "rewritten_5m" | "rewritten_1h" | "thinking"): number =>
      list.reduce((total, each) => total + (each[name] ?? 0), 0);
    const thinking = first.thinking === null ? null : sum("thinking");
    return { ...first, rewritten_5m: sum("rewritten_5m"), rewritten_1h: sum("rewritten_1h"), thinking };
  });
}

const isBilled = (call: BilledCall): boolean => isSuccess(call.status) && call.output_tokens !== undefined;

function chargeHistory(history: readonly BilledCall[], charges: Map<BilledCall, Charge[]>): void {
  const billed = history.filter(isBilled);
  const places = new Map(billed.map(({ id }, at) => [id, at]));
  const lost = new Map<BilledCall, number>();
  // The place of the first billed call from here on. A refused request is not billed. Its retry is, and writes the cache.
  let [next, charged] = [0, -1];
  /** A break's origin made the newest block that it lost. The origin of left-out thinking made the oldest. */
  function* makersFrom(origin: number, step: 1 | -1): Generator<BilledCall> {
    for (let at = origin; at >= 0 && at < (step > 0 ? next : billed.length); at += step) yield billed[at] as BilledCall;
  }
  for (const call of billed.length > 0 ? history : []) {
    const { finding } = call;
    if (finding) {
      const payer = next > charged ? billed[next] : undefined;
      const makers = makersFrom(
        places.get(finding.originCallId ?? "") ?? -1,
        finding.cause === "thinking_stripped" ? 1 : -1,
      );
      const cache = payer ? rewrittenCache(payer, billed[next - 1]) : [];
      charges.set(call, sumCharges([...cache, ...lostThinking(makers, lostBlocks(finding), lost)]));
      charged = next;
    }
    if (isBilled(call)) next++;
  }
}

/** What each finding among these calls cost. They must be in order. One whose history has no usage is left out. */
export function chargesOf(calls: readonly BilledCall[]): Map<BilledCall, Charge[]> {
  const charges = new Map<BilledCall, Charge[]>();
  for (const history of grouped(calls, ({ link }) => link?.history).values()) chargeHistory(history, charges);
  return charges;
}

function dollarsOf(
  { rewritten_5m, rewritten_1h, thinking, cache_factor, output_factor }: Charge,
  price: Price,
): number {
  const cache =
    rewritten_5m * (price.cache_write_5m - price.cache_read) + rewritten_1h * (price.cache_write_1h - price.cache_read);
  return (cache * cache_factor + (thinking ?? 0) * price.output * output_factor) / 1e6;
}

/** Prices the charges of some findings. */
export function estimateWaste(
  counts: Pick<Waste, "findings" | "measured_findings">,
  charges: readonly Charge[],
  priceOf: (model: string) => Price | null | undefined,
): Waste {
  if (counts.findings > 0 && counts.measured_findings === 0) {
    return { ...counts, rewritten_cache_tokens: null, lost_thinking_tokens: null, dollars: null, unpriced_models: [] };
  }
  const total = (amount: (charge: Charge) => number): number => charges.reduce((sum, each) => sum + amount(each), 0);
  const paid = charges.filter((each) => each.rewritten_5m || each.rewritten_1h || each.thinking);
  const unpriced = [...new Set(paid.map(({ model }) => model))].filter((model) => !priceOf(model)).sort();
  const dollars = total((each) => {
    const price = priceOf(each.model);
    return price ? dollarsOf(each, price) : 0;
  });
  const thinking = total((each) => each.thinking ?? 0);
  const isThinkingUnknown = thinking === 0 && charges.some((each) => each.thinking === null);
  return {
    ...counts,
    rewritten_cache_tokens: total(({ rewritten_5m, rewritten_1h }) => rewritten_5m + rewritten_1h),
    lost_thinking_tokens: isThinkingUnknown ? null : thinking,
    dollars: dollars === 0 && (unpriced.length > 0 || isThinkingUnknown) ? null : Number(dollars.toPrecision(12)),
    unpriced_models: unpriced,
  };
}
