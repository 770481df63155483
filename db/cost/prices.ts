import { eq, sql } from "drizzle-orm";
import type { Limit } from "@/domain/access/limit";
import { listPrice } from "@/domain/cost/list-prices";
import type { ModelPrice, Price } from "@/domain/cost/prices";
import { hasCallsWithin } from "../calls/sources";
import { analyticRows, type Executor } from "../client";
import { priceOverrides } from "../schema/prices";

const MOST_MODELS = 200;

/** The prices of these models, and of every model with an override. */
export async function pricesOf(db: Executor, models: readonly string[]): Promise<ModelPrice[]> {
  const overrides = new Map((await db.select().from(priceOverrides)).map(({ model, ...price }) => [model, price]));
  return [...new Set([...models, ...overrides.keys()])]
    .sort()
    .map((model) => ({ model, price: overrides.get(model) ?? listPrice(model), overridden: overrides.has(model) }));
}

/** The prices of the models that have been called. */
export async function listPrices(db: Executor, within?: Limit): Promise<ModelPrice[]> {
  const called = await analyticRows<{ model: string }>(
    db,
    sql`select model from sources where ${hasCallsWithin(within)}
      group by model order by max(first_seen) desc limit ${MOST_MODELS}`,
  );
  const models = called.map(({ model }) => model);
  return (await pricesOf(db, models)).filter(({ model }) => !within || models.includes(model));
}

export async function overridePrice(db: Executor, override: Price & { model: string }): Promise<void> {
  await db.insert(priceOverrides).values(override).onConflictDoUpdate({ target: priceOverrides.model, set: override });
}

/** False when the model had no override. */
export async function removeOverride(db: Executor, model: string): Promise<boolean> {
  return (await db.delete(priceOverrides).where(eq(priceOverrides.model, model)).returning()).length > 0;
}
