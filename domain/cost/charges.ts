import { grouped } from "../grouped";
import type { Rate } from "./list-prices";
import type { Price } from "./prices";
import type { Waste } from "./waste";

/** Tokens at one rate. `thinking` is null where blocks were lost, and their calls did not say how much they thought. */
export interface Charge extends Rate {
  rewritten_5m: number;
  rewritten_1h: number;
  thinking: number | null;
}

/** One charge for each rate. */
export function sumCharges(charges: readonly Charge[]): Charge[] {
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
