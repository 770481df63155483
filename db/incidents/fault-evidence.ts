/** Which conversations of a service's releases had an incident's fault, and which could have had it. */

import { type SQL, sql } from "drizzle-orm";
import type { LabelFilters } from "@/domain/alerts/rule";
import type { CauseKey } from "@/domain/causes/status";
import { isMatch } from "@/domain/conversations/profile";
import type { Counter } from "@/domain/metrics/counters";
import type { Metric } from "@/domain/metrics/definitions";
import { DIMENSIONS, type Filters } from "@/domain/metrics/dimensions";
import { countsOnly } from "@/domain/metrics/facts";
import { QUERY_LIMITS, type QueryScope } from "@/domain/metrics/query";
import type { TimeRange } from "@/domain/time";
import { outside } from "../alerts/buckets";
import { goesBack, IS_ONE_TIME, IS_RECURRING } from "../causes/recurring";
import { ofCause } from "../causes/status";
import { analyticRows, type Executor } from "../client";
import { callsWithFault, faultyCalls } from "../conversations/faulty-calls";
import { countBegun } from "../conversations/totals";
import { queryMetrics } from "../metrics/query-metrics";
import { partsByService, sumByRelease } from "../releases/served";
import { inScope } from "../scope";
import { epochMs } from "../sql/time";
import type { Fault } from "./affected";

export interface Hits extends TimeRange {
  release: string;
  affected: number;
}

/** Counts over the one service that the filters name. */
export interface Counting {
  hitsIn(range: TimeRange): Promise<Hits[]>;
  /** By release. */
  testedIn(range: TimeRange): Promise<Map<string, number>>;
}

const SPAN = sql`${epochMs("min(time)")} as from, ${epochMs("max(time)")} as to`;

/** The filters that hold where both do, if they can. */
function both(filters: Filters, more: LabelFilters): Filters | undefined {
  const shared = DIMENSIONS.flatMap((label) => {
    const values = more[label]?.filter((value) => filters[label]?.includes(value) ?? true);
    return values ? [[label, values] as const] : [];
  });
  return shared.every(([, values]) => values.length > 0) ? { ...filters, ...Object.fromEntries(shared) } : undefined;
}

type Count = (scope: QueryScope) => Promise<Map<string, number>>;

async function lessSilenced(
  count: Count,
  scope: QueryScope,
  without: readonly LabelFilters[],
): Promise<Map<string, number>> {
  const counts = await count(scope);
  for (const filters of without.flatMap((silenced) => both(scope.filters, silenced) ?? [])) {
    for (const [release, silenced] of await count({ ...scope, filters })) {
      counts.set(release, Math.max(0, (counts.get(release) ?? 0) - silenced));
    }
  }
  return counts;
}

/**
 * A finding says whose fault it is. The API's word alone does not, since stale thinking stays in a history, so
 * there a conversation counts only for the release that it began on, and only until it met another.
 */
export function countingConversations(
  db: Executor,
  fault: Fault,
  filters: Filters,
  without: readonly LabelFilters[],
): Counting {
  const hits = (scope: QueryScope): SQL =>
    "cause" in fault
      ? sql`labelled_findings where ${inScope(scope)} and ${fault.cause ? ofCause(fault.cause) : sql`true`} and ${IS_RECURRING}`
      : sql`${faultyCalls(fault.metrics, scope)} and on_first_release`;
  const count: Count = async (scope) => {
    const parts = [...partsByService(await countBegun(db, scope)).values()].flat();
    const { environment, service, release } = scope.filters;
    return sumByRelease(
      parts,
      (part) => isMatch(part, { environment, service, release }) && ("cause" in fault ? part.diagnosed : part.began),
    );
  };
  return {
    hitsIn: (range) =>
      analyticRows(
        db,
        sql`select release, count(distinct conversation_id)::int as affected, ${SPAN}
          from ${hits({ ...range, filters })} and ${outside(without)} group by release`,
      ),
    testedIn: (range) => lessSilenced(count, { ...range, filters }, without),
  };
}

/** For a sender with neither outlines nor labels, each call has to stand for a conversation. */
export function countingCalls(
  db: Executor,
  metrics: readonly Metric[],
  filters: Filters,
  without: readonly LabelFilters[],
): Counting {
  const isReported = metrics.every((metric) => countsOnly(metric, "reported"));
  const exposure: Counter[] = isReported ? ["reporting_calls"] : ["calls", "failed_calls"];
  const count: Count = async (scope) => {
    const { rows } = await queryMetrics(db, {
      ...scope,
      groupBy: ["release"],
      metrics: exposure,
      limit: QUERY_LIMITS.rows,
    });
    return new Map(
      rows.map((row) => [row.release as string, exposure.reduce((sum, name) => sum + (row[name] ?? 0), 0)]),
    );
  };
  return {
    hitsIn: (range) =>
      analyticRows(
        db,
        sql`select release, count(*)::int as affected, ${SPAN} from ${callsWithFault(metrics)}
          where ${inScope({ ...range, filters })} and ${outside(without)} group by release`,
      ),
    testedIn: (range) => lessSilenced(count, { ...range, filters }, without),
  };
}

export interface Crossing extends TimeRange {
  before: string;
  after: string;
}

/**
 * The deploy at which most conversations broke once. Calls that go to and fro between two releases break on both, and
 * then it is the newer one's.
 */
export async function readCrossing(db: Executor, cause: CauseKey, scope: QueryScope): Promise<Crossing | undefined> {
  const found = await analyticRows<Crossing & { goes_back: boolean }>(
    db,
    sql`with pairs as materialized (
        select environment, service, origin_service, origin_release, release, count(*) as findings, ${SPAN} from labelled_findings
        where ${inScope(scope)} and ${ofCause(cause)} and ${IS_ONE_TIME} group by 1, 2, 3, 4, 5)
      select origin_release as before, release as after, "from", "to", ${goesBack("pairs")} as goes_back from pairs order by findings desc`,
  );
  const [most] = found;
  const back = most?.goes_back && found.find(({ before, after }) => before === most.after && after === most.before);
  return back ? { ...back, from: Math.min(back.from, most.from) } : most;
}

/** The release in which a cause recurs in the most conversations, or else the one whose deploy it came with. */
export async function releaseOfCause(
  db: Executor,
  cause: CauseKey,
  scope: QueryScope,
  without: readonly LabelFilters[],
): Promise<string | undefined> {
  const hits = await countingConversations(db, { cause }, scope.filters, without).hitsIn(scope);
  const [most] = hits.sort((a, b) => b.affected - a.affected || b.to - a.to);
  return most?.release ?? (await readCrossing(db, cause, scope))?.after;
}
