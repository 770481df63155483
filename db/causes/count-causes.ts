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
const countWhere = (condition: string): string => `count(*) filter (where ${condition})`;
const outcomeCounts = OUTCOMES.map((name) => `'${name}', ${countWhere(`outcome = '${name}'`)}`);
const barCounts = Array.from({ length: CAUSE_LIMITS.trendBars }, (_, bar) => countWhere(`bar = ${bar}`));

const MEASURES: Record<keyof CauseMeasures, SQL> = {
  findings: sql`count(*)::int`,
  breaks: sum("breaks"),
  one_time: sql`count(*) filter (where one_time)::int`,
  one_time_breaks: sql`count(*) filter (where one_time and breaks > 0)::int`,
  conversations: sql`count(distinct conversation_id)::int`,
  accounts: sql`count(distinct account)::int`,
  newly_stale_blocks: sum("newly_stale_blocks"),
  stripped_blocks: sum("stripped_blocks"),
  blocks: sum("case when breaks > 0 then newly_stale_blocks else stripped_blocks end"),
  outcomes: sql.raw(`json_build_object(${outcomeCounts})`),
  trend: sql.raw(`json_build_array(${barCounts})`),
  last_seen: isoTime("max(time)"),
};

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
  const columns = measures.map((name) => sql`${MEASURES[name]} as ${sql.identifier(name)}`);
  return analyticRows(
    db,
    sql`with found as materialized (
        select environment collate "C", service collate "C", cause collate "C", place collate "C",
          account collate "C", conversation_id, time, outcome, ${IS_ONE_TIME} as one_time,
          breaks, newly_stale_blocks, stripped_blocks,
          floor(date_part('epoch', time - ${toIso(scope.from)}::timestamptz) / ${barSeconds}::float8)::int as bar
        from labelled_findings where ${inScope(scope)} and ${where})
      select environment, service, cause, place as path, ${sql.join(columns, sql`, `)}
      from found group by 1, 2, 3, 4
      order by ${orderBy} limit ${limit ?? null}`,
  );
}
