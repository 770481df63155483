import { sql } from "drizzle-orm";
import { narrow } from "@/domain/access/limit";
import type { CauseCost, CauseQuery, CostSide } from "@/domain/causes/report";
import { readBreakdown } from "../breakdowns/read";
import { ANSWER_SUMS } from "../breakdowns/topics";
import { analyticRows, type Executor } from "../client";
import { succeeded } from "../metrics/counts-towards";
import { inScope } from "../scope";
import { ofCause } from "./status";

const NAMES = Object.keys(ANSWER_SUMS) as (keyof CostSide)[];
const SUMS = sql.raw(NAMES.map((name) => `coalesce(${ANSWER_SUMS[name]}, 0)::float8 as ${name}`).join());

/** The answers with this cause, beside the service's answers without any finding. */
export async function causeCost(db: Executor, query: CauseQuery): Promise<CauseCost> {
  const scope = {
    ...query,
    filters: narrow(
      { ...query.filters, environment: [query.key.environment], service: [query.key.service] },
      query.within,
    ),
  };
  const found = await analyticRows<CostSide & { is_own: boolean }>(
    db,
    sql`select is_own, ${SUMS}
      from (select call_id, time as call_time, (${ofCause(query.key)}) is true as is_own from labelled_findings where ${inScope(scope)}) as finding
      join calls on id = call_id and time = call_time
      where ${inScope({ ...scope, filters: {} })} and ${succeeded("calls")} group by 1`,
  );
  const [all] = await readBreakdown(db, scope, "answers");
  const side = (count: (name: keyof CostSide) => number): CostSide =>
    Object.fromEntries(NAMES.map((name) => [name, count(name)])) as CostSide;
  return {
    breaking: side((name) => found.find(({ is_own }) => is_own)?.[name] ?? 0),
    other: side((name) => found.reduce((rest, row) => Math.max(0, rest - row[name]), all?.counts[name] ?? 0)),
  };
}
