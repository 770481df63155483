import { type SQL, sql } from "drizzle-orm";
import { OUTCOMES, type Outcome } from "@/domain/causes/causes";
import { CAUSE_LIMITS } from "@/domain/causes/report";
import type { CauseKey } from "@/domain/causes/status";
import type { QueryScope } from "@/domain/metrics/query";
import { toIso } from "@/domain/time";
import { analyticRows, type Executor } from "../client";
import { inScope } from "../scope";
import { isoTime } from "../sql/time";
import { IS_ONE_TIME } from "./recurring";

/** What can be measured of one cause's findings in a scope. */
export interface CauseMeasures {
  findings: number;
  breaks: number;
  one_time: number;
  one_time_breaks: number;
  conversations: number;
  accounts: number;
  newly_stale_blocks: number;
  stripped_blocks: number;
  /** Newly stale blocks for a break, and stripped ones for any other finding. */
  blocks: number;
  outcomes: Record<Outcome, number>;
  trend: number[];
  last_seen: string;
}

const sum = (value: string): SQL => sql.raw(`coalesce(sum(${value}), 0)::float8`);
const countWhere = (condition: SQL): SQL => sql`count(*) filter (where ${condition})::int`;
const outcomeCounts = OUTCOMES.map((name) => `'${name}', count(*) filter (where outcome = '${name}')`);
const barCounts = Array.from(
  { length: CAUSE_LIMITS.trendBars },
  (_, bar) => `cardinality(array_positions(trend, ${bar}))`,
);
const distinctIn = (list: string): SQL => sql.raw(`(select count(distinct value)::int from unnest(${list}) as value)`);

/**
 * Each measure's aggregate, and what is then made of it. To count distinct values in the aggregate itself, Postgres would
 * sort all findings at once.
 */
const measuresOver = (bar: SQL): Record<keyof CauseMeasures, [aggregate: SQL, final?: SQL]> => ({
  findings: [sql`count(*)::int`],
  breaks: [sum("breaks")],
  one_time: [countWhere(IS_ONE_TIME)],
  one_time_breaks: [countWhere(sql`breaks > 0 and ${IS_ONE_TIME}`)],
  conversations: [sql`array_agg(conversation_id)`, distinctIn("conversations")],
  accounts: [sql`array_agg(account)`, distinctIn(`accounts collate "C"`)],
  newly_stale_blocks: [sum("newly_stale_blocks")],
  stripped_blocks: [sum("stripped_blocks")],
  blocks: [sum("case when breaks > 0 then newly_stale_blocks else stripped_blocks end")],
  outcomes: [sql.raw(`json_build_object(${outcomeCounts})`)],
  trend: [sql`array_agg(${bar})`, sql.raw(`json_build_array(${barCounts})`)],
  last_seen: [isoTime("max(time)")],
});

interface CauseSelection<Measure> {
  measures: readonly Measure[];
  /** A further condition on `labelled_findings`. */
  where?: SQL;
  orderBy: SQL;
  limit?: number;
}

/** Groups the findings in scope by cause. Every list of causes is counted here. */
export function countCauses<Measure extends keyof CauseMeasures>(
  db: Executor,
  scope: QueryScope,
  { measures, where = sql`true`, orderBy, limit }: CauseSelection<Measure>,
): Promise<(CauseKey & Pick<CauseMeasures, Measure>)[]> {
  const barSeconds = Math.max(1, scope.to - scope.from) / 1000 / CAUSE_LIMITS.trendBars;
  const all = measuresOver(
    sql`floor(date_part('epoch', time - ${toIso(scope.from)}::timestamptz) / ${barSeconds}::float8)::int`,
  );
  const columns = (step: 0 | 1): SQL =>
    sql.join(
      measures.map((name) => sql`${all[name][step] ?? sql.identifier(name)} as ${sql.identifier(name)}`),
      sql`, `,
    );
  return analyticRows(
    db,
    sql`with causes as materialized (
        select environment collate "C", service collate "C", cause collate "C", place collate "C", ${columns(0)}
        from labelled_findings where ${inScope(scope)} and ${where} group by 1, 2, 3, 4)
      select environment, service, cause, place as path, ${columns(1)} from causes
      order by ${orderBy} limit ${limit ?? null}`,
  );
}
