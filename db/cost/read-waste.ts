import { sql } from "drizzle-orm";
import type { Cause } from "@/domain/causes/causes";
import { type Charge, estimateWaste } from "@/domain/cost/charges";
import type { Waste } from "@/domain/cost/waste";
import type { QueryScope } from "@/domain/metrics/query";
import { analyticRows, type Executor } from "../client";
import { inScope } from "../scope";
import { pricesOf } from "./prices";

export interface WasteQuery extends QueryScope {
  cause?: Cause;
  path?: string;
}

const FIELDS = ["model", "cache_factor", "output_factor", "rewritten_5m", "rewritten_1h", "thinking"] as const;

/** A charge as `findings.cost` lists it. */
export type StoredCharge = Charge[(typeof FIELDS)[number]][];

export const storedCharge = (charge: Charge): StoredCharge => FIELDS.map((field) => charge[field]);

const COLUMNS = sql.raw(FIELDS.map((field, at) => `(charge->>${at})${at > 0 ? "::float8" : ""} as ${field}`).join());

/** Estimates what the findings in a scope cost, or those of one cause. */
export async function readWaste(db: Executor, query: WasteQuery): Promise<Waste> {
  const matching = sql`from labelled_findings where ${inScope(query)}
    and ${query.cause ? sql`cause = ${query.cause}` : sql`true`} and ${query.path ? sql`place = ${query.path}` : sql`true`}`;
  const [[counts], charges] = await Promise.all([
    analyticRows<Waste>(db, sql`select count(*)::int as findings, count(cost)::int as measured_findings ${matching}`),
    analyticRows<Charge>(
      db,
      sql`select model, cache_factor, output_factor,
          sum(rewritten_5m) as rewritten_5m, sum(rewritten_1h) as rewritten_1h, sum(thinking) as thinking
        from (select ${COLUMNS} from (select jsonb_array_elements(cost::jsonb) as charge ${matching}) as listed offset 0) as charges
        group by 1, 2, 3, thinking is null`,
    ),
  ]);
  const prices = await pricesOf(
    db,
    charges.map(({ model }) => model),
  );
  return estimateWaste(counts as Waste, charges, (model) => prices.find((each) => each.model === model)?.price);
}
