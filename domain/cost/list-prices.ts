/** Anthropic's published prices. They ship with the product, and nothing is fetched. */

import { calcPrice, type TieredPrices } from "@pydantic/genai-prices";
import { LRUCache } from "lru-cache";
import type { Price } from "./prices";

/** For the models that the package lacks. */
const NEWER_PRICES = new Map<string, Price>([
  ["claude-opus-5-6", { cache_write_5m: 5, cache_write_1h: 8, cache_read: 0.2, output: 20 }],
  ["claude-sonnet-5-6", { cache_write_5m: 2.5, cache_write_1h: 4, cache_read: 0.1, output: 10 }],
  ["claude-fable-5-2", { cache_write_5m: 10, cache_write_1h: 16, cache_read: 0.2, output: 40 }],
]);

const FAST_FACTORS = new Map([["claude-opus-5-5", 2]]);
const US_ONLY_FACTOR = 1.1;
const BATCH_FACTOR = 0.5;
/** Marks a model that ran at a speed whose price is not known. The standard price would be too low. */
const UNPRICED_SPEED = " (fast)";

type Listed = Record<keyof Price, number | TieredPrices | undefined>;

function lookUp(model: string): Listed {
  const name = model.replace("mythos", "fable");
  const found = calcPrice({}, name, { providerId: "anthropic" })?.model_price;
  const published = {
    cache_write_5m: found?.cache_write_mtok,
    cache_write_1h: found?.cache_write_1h_mtok,
    cache_read: found?.cache_read_mtok,
    output: found?.output_mtok,
  };
  return NEWER_PRICES.get(name) ?? published;
}

/** The package tries every model's patterns in turn, which is too slow to do for each charge. */
const listed = new LRUCache<string, Listed>({ max: 1_000, memoMethod: lookUp });

function atSize(rate: Listed[keyof Price], promptTokens: number): number | undefined {
  if (typeof rate !== "object") return rate;
  return rate.tiers.findLast(({ start }) => promptTokens > start)?.price ?? rate.base;
}

/** The standard price, for a short prompt. */
export function listPrice(model: string): Price | null {
  const rates = Object.entries(listed.memo(model)).map(([name, rate]) => [name, atSize(rate, 0)]);
  return rates.every(([, rate]) => rate) && !model.endsWith(UNPRICED_SPEED) ? Object.fromEntries(rates) : null;
}

/** What a call's `usage` says about its price. */
export interface Terms {
  model: string;
  speed?: string | null;
  inference_geo?: string | null;
  service_tier?: string | null;
}

/** How many times the model's standard price a call paid. An admin's own price is multiplied likewise. */
export interface Rate {
  model: string;
  cache_factor: number;
  output_factor: number;
}

export function rateOf({ model, speed, inference_geo, service_tier }: Terms, promptTokens: number): Rate {
  const bySpeed = speed === "fast" ? FAST_FACTORS.get(model) : 1;
  const factor =
    (bySpeed ?? 1) * (inference_geo === "us" ? US_ONLY_FACTOR : 1) * (service_tier === "batch" ? BATCH_FACTOR : 1);
  const bySize = (name: keyof Price): number =>
    (atSize(listed.memo(model)[name], promptTokens) ?? 1) / (atSize(listed.memo(model)[name], 0) ?? 1);
  return {
    model: bySpeed ? model : model + UNPRICED_SPEED,
    cache_factor: factor * bySize("cache_write_5m"),
    output_factor: factor * bySize("output"),
  };
}
