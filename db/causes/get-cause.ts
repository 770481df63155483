import { type SQL, sql } from "drizzle-orm";
import { narrow } from "@/domain/access/limit";
import { OUTCOMES } from "@/domain/causes/causes";
import type { CauseQuery } from "@/domain/causes/query";
import { CAUSE_LIMITS, type CauseDetail, type CauseExample, HIT_LABELS, type HitLabel } from "@/domain/causes/report";
import type { CauseKey } from "@/domain/causes/status";
import type { QueryScope } from "@/domain/metrics/query";
import { DAY_MS, INTERVAL_MS } from "@/domain/time";
import { analyticRows, type Executor } from "../client";
import { listReleases } from "../metrics/overview";
import { hasLabels, inScope } from "../scope";
import { isoTime } from "../sql/time";
import { causeHistories } from "./cause-history";
import { type CauseCounts, countCauses } from "./count-causes";
import { goesBack, IS_ONE_TIME } from "./recurring";
import { sinceFix } from "./since-fix";
import { fixCandidates, ofCause } from "./status";

const COUNTS = [
  "findings",
  "one_time",
  "breaks",
  "one_time_breaks",
  "newly_stale_blocks",
  "stripped_blocks",
  "blocks",
  "conversations",
  "accounts",
] as const;

type Breakdown = Pick<CauseDetail, "series" | "hit">;

function mostHit(label: HitLabel): SQL {
  return sql`${label}::text, (select coalesce(json_agg(top order by findings desc, value), '[]') from (
    select ${sql.identifier(label)} as value, count(*) as findings from found
    group by 1 order by 2 desc, 1 limit ${CAUSE_LIMITS.labels}) as top)`;
}

/** One cause's findings by time, and by each label. */
async function causeBreakdown(db: Executor, query: CauseQuery): Promise<Breakdown> {
  const [found] = await analyticRows<Breakdown>(
    db,
    sql`with found as materialized (
        select date_bin(${`${INTERVAL_MS[query.interval]} ms`}::interval, time, 'epoch') as bucket,
          account, model, release, ${IS_ONE_TIME} as one_time
        from labelled_findings where ${inScope(query)} and ${ofCause(query.key)}),
      series as (
        select ${isoTime("bucket")} as time, count(*) filter (where not one_time) as recurring,
          count(*) filter (where one_time) as one_time
        from found group by bucket)
      select (select coalesce(json_agg(series order by time), '[]') from series) as series,
        json_build_object(${sql.join(HIT_LABELS.map(mostHit), sql`, `)}) as hit`,
  );
  return found as Breakdown;
}

/**
 * Recurring breaks come first: the latest ones are often the fix's own, which show the wrong edit. So does a break on
 * the way back to an older release.
 */
function causeExamples(db: Executor, { key, within }: CauseQuery, scope?: QueryScope): Promise<CauseExample[]> {
  return analyticRows<CauseExample>(
    db,
    sql`with found as materialized (
        select call_id, time, account, environment, service, release, model, path, outcome, origin_release, origin_service
        from labelled_findings where ${ofCause(key)} and ${scope ? inScope(scope) : hasLabels(narrow({}, within))})
      select call_id as id, ${isoTime("time")} as time, account, release, model, path, outcome, ${IS_ONE_TIME} as one_time
      from found order by one_time, ${goesBack("found")}, found.time desc, call_id limit ${CAUSE_LIMITS.examples}`,
  );
}

function zeroes<Name extends string>(names: readonly Name[]): Record<Name, number> {
  return Object.fromEntries(names.map((name) => [name, 0])) as Record<Name, number>;
}

function unseen(key: CauseKey): CauseCounts {
  const trend = Array<number>(CAUSE_LIMITS.trendBars).fill(0);
  return { ...key, ...zeroes(COUNTS), outcomes: zeroes(OUTCOMES), trend };
}

/** Undefined for a cause that was never seen, in any range. */
export async function getCause(db: Executor, query: CauseQuery): Promise<CauseDetail | undefined> {
  const { key, within } = query;
  const [history] = await causeHistories(db, [key], within);
  if (!history) return undefined;
  const [counts] = await countCauses(db, query, ofCause(key));
  const ofService = { environment: [key.environment], service: [key.service] };
  const fixed = history.status === "resolved" || history.status === "reopened";
  return {
    summary: { ...(counts ?? unseen(key)), ...history },
    ...(await causeBreakdown(db, query)),
    examples: await causeExamples(db, query, counts && query),
    releases: await listReleases(db, { from: 0, to: Date.now() + DAY_MS, filters: ofService, within }),
    fix_candidates: within?.accounts ? [] : await fixCandidates(db, key),
    since_fix: fixed && !within?.accounts ? await sinceFix(db, key, history) : null,
  };
}
