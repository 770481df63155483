import { sql } from "drizzle-orm";
import type { Cause } from "@/domain/causes/causes";
import { estimateWaste } from "@/domain/cost/charges";
import type { Waste } from "@/domain/cost/waste";
import type { QueryScope } from "@/domain/metrics/query";
import { hasLabelsOfSource } from "../calls/sources";
import type { Executor } from "../client";
import { inRange } from "../scope";
import { pricesOf } from "./prices";
import { sumCosts } from "./stored-cost";

export interface WasteQuery extends QueryScope {
  cause?: Cause;
  path?: string;
}

/** Estimates what the findings in a scope cost, or those of one cause. */
export async function readWaste(db: Executor, query: WasteQuery): Promise<Waste> {
  const matching = sql`findings where ${inRange(query)} and ${await hasLabelsOfSource(db, query.filters)}
    and ${query.cause ? sql`cause = ${query.cause}` : sql`true`} and ${query.path ? sql`place = ${query.path}` : sql`true`}`;
  const { charges, ...counts } = await sumCosts(db, matching);
  const prices = await pricesOf(
    db,
    charges.map(({ model }) => model),
  );
  return estimateWaste(counts, charges, (model) => prices.find((each) => each.model === model)?.price);
}
