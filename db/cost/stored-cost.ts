/**
 * How a finding's cost is stored. `cost` lists its charges, and is null if its calls gave no usage. The first charge's
 * tokens are 0 in the list, and stand in columns, where 0 is null. So most findings share their list, and a sum reads
 * each list once.
 */
import { type SQL, sql } from "drizzle-orm";
import type { Charge } from "@/domain/cost/charges";
import type { Waste } from "@/domain/cost/waste";
import { analyticRows, type Executor } from "../client";

const RATE = ["model", "cache_factor", "output_factor"] as const;
const TOKENS = ["rewritten_5m", "rewritten_1h", "thinking"] as const;
export const COST_COLUMNS = ["cost", ...TOKENS] as const;

export interface StoredCost extends Record<(typeof TOKENS)[number], number | null> {
  cost: (string | number | null)[][] | null;
}

export function storedCost(charges?: readonly Charge[]): StoredCost {
  const listed = (charge: Charge, at: number): (string | number | null)[] => [
    ...RATE.map((field) => charge[field]),
    ...TOKENS.map((field) => (at > 0 || charge[field] === null ? charge[field] : 0)),
  ];
  const [rewritten_5m = null, rewritten_1h = null, thinking = null] = TOKENS.map(
    (field) => charges?.[0]?.[field] || null,
  );
  return { cost: charges?.map(listed) ?? null, rewritten_5m, rewritten_1h, thinking };
}

/** Reads a row of `findings` as a `StoredCost`. */
export const STORED_COST = sql.raw(`json_build_object(${COST_COLUMNS.map((name) => `'${name}', ${name}`)})`);

const SUMS = TOKENS.map((name) => `sum(${name}::float8) as ${name}`).join();
const CHARGE = [
  ...RATE.map((name, at) => `(charge->>${at})${at > 0 ? "::float8" : ""} as ${name}`),
  ...TOKENS.map(
    (name, at) =>
      `findings * (charge->>${RATE.length + at})::float8 + case when ordinal = 1 then coalesce(${name}, 0) else 0 end as ${name}`,
  ),
].join();

type Sum = Pick<Waste, "findings" | "measured_findings"> & { charges: Charge[] };

/** `findings` is the `from` and `where` of those to add up. Gives one charge for each rate. */
export async function sumCosts(db: Executor, findings: SQL): Promise<Sum> {
  const [sum] = await analyticRows<Sum>(
    db,
    sql`with alike as materialized (
        select cost::text collate "C" as cost, count(*) as findings, ${sql.raw(SUMS)} from ${findings} group by 1),
      charges as (
        select ${sql.raw(`${RATE}, ${SUMS}`)} from (
          select ${sql.raw(CHARGE)} from alike, jsonb_array_elements(cost::jsonb) with ordinality as listed(charge, ordinal)) as listed
        group by 1, 2, 3, thinking is null)
      select coalesce(sum(findings), 0)::int as findings,
        coalesce(sum(findings) filter (where cost is not null), 0)::int as measured_findings,
        (select coalesce(json_agg(charges), '[]') from charges) as charges
      from alike`,
  );
  return sum as Sum;
}
