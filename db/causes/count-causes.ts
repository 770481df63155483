import { type SQL, sql } from "drizzle-orm";
import { OUTCOMES } from "@/domain/causes/causes";
import type { CausesQuery } from "@/domain/causes/query";
import { CAUSE_LIMITS, type CauseHistory, type CauseSummary } from "@/domain/causes/report";
import type { CauseKey } from "@/domain/causes/status";
import { toIso } from "@/domain/time";
import { analyticRows, type Executor } from "../client";
import { inScope } from "../scope";
import { IS_ONE_TIME } from "./recurring";

export type CauseCounts = Omit<CauseSummary, keyof CauseHistory>;
type Measure = Exclude<keyof CauseCounts, keyof CauseKey>;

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
const measuresOver = (bar: SQL): Record<Measure, [aggregate: SQL, final?: SQL]> => ({
  findings: [sql`count(*)::int`],
  breaks: [sum("breaks")],
  one_time: [countWhere(IS_ONE_TIME)],
  one_time_breaks: [countWhere(sql`breaks > 0 and ${IS_ONE_TIME}`)],
  conversations: [sql`array_agg(conversation_id)`, distinctIn("conversations")],
  accounts: [sql`array_agg(account)`, distinctIn(`accounts collate "C"`)],
  newly_stale_blocks: [sum("newly_stale_blocks")],
  stripped_blocks: [sum("stripped_blocks")],
  // Newly stale blocks for a break, and stripped ones for any other finding.
  blocks: [sum("case when breaks > 0 then newly_stale_blocks else stripped_blocks end")],
  outcomes: [sql.raw(`json_build_object(${outcomeCounts})`)],
  trend: [sql`array_agg(${bar})`, sql.raw(`json_build_array(${barCounts})`)],
});

/**
 * The counts of each cause in scope, most conversations first. It gives one row past the limit. `where` is a further
 * condition on `labelled_findings`.
 */
export function countCauses(db: Executor, scope: CausesQuery, where: SQL = sql`true`): Promise<CauseCounts[]> {
  const barSeconds = Math.max(1, scope.to - scope.from) / 1000 / CAUSE_LIMITS.trendBars;
  const all = measuresOver(
    sql`floor(date_part('epoch', time - ${toIso(scope.from)}::timestamptz) / ${barSeconds}::float8)::int`,
  );
  const columns = (step: 0 | 1): SQL =>
    sql.join(
      Object.entries(all).map(
        ([name, steps]) => sql`${steps[step] ?? sql.identifier(name)} as ${sql.identifier(name)}`,
      ),
      sql`, `,
    );
  return analyticRows(
    db,
    sql`with causes as materialized (
        select environment collate "C", service collate "C", cause collate "C", place collate "C", ${columns(0)}
        from labelled_findings where ${inScope(scope)} and ${where} group by 1, 2, 3, 4)
      select environment, service, cause, place as path, ${columns(1)} from causes
      order by conversations desc, breaks desc, findings desc, environment, service, cause, place
      limit ${scope.limit ? scope.limit + 1 : null}`,
  );
}
