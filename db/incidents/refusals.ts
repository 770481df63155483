import { sql } from "drizzle-orm";
import type { Refusals } from "@/domain/alerts/incident";
import type { LabelFilters } from "@/domain/alerts/rule";
import { RESCUED_ERRORS } from "@/domain/calls/rescue";
import { RETRY_WAIT_MS } from "@/domain/conversations/faults";
import { QUERY_LIMITS, type QueryScope } from "@/domain/metrics/query";
import { soleRelease } from "@/domain/releases/sole-release";
import { HOUR_MS, toIso } from "@/domain/time";
import { outside } from "../alerts/buckets";
import { analyticRows, type Executor } from "../client";
import { countsTowards } from "../metrics/counts-towards";
import { queryMetrics } from "../metrics/query-metrics";
import { inScope } from "../scope";

async function readSoleRelease(db: Executor, { to, filters }: QueryScope): Promise<string | undefined> {
  const { rows, truncated } = await queryMetrics(db, {
    ...{ from: to - HOUR_MS, to, filters: { ...filters, release: undefined } },
    ...{ interval: "minute", groupBy: ["release"], metrics: ["calls", "failed_calls"], limit: QUERY_LIMITS.rows },
  });
  return truncated ? undefined : soleRelease(rows);
}

/** Counts the 400s over thinking in a range, and what rescue made of them. The newest may still await their retry. */
export async function countRefusals(
  db: Executor,
  scope: QueryScope,
  without: readonly LabelFilters[],
): Promise<Refusals> {
  const [found] = await analyticRows<Refusals>(
    db,
    sql`with troubled as materialized (
        select time, ${countsTowards("prefix_rejected_calls", "thinking_error_calls")} as refused,
          ${countsTowards("rescued_calls")} as rescued, details ->> 'not_rescued' <> 'cancelled' as unmended,
          settings ->> 'thread' is not null as thread,
          error_kind in ${RESCUED_ERRORS.always}
            or (error_kind in ${RESCUED_ERRORS.ifNamed} and details ->> 'error_hint_path' is not null) as mendable
        from labelled_calls
        where ${countsTowards("prefix_mismatch_rate", "thinking_error_calls", "rescued_calls")}
          and ${inScope(scope)} and ${outside(without)})
      select
        (count(*) filter (where refused))::int as refused,
        (count(*) filter (where not refused and not rescued))::int as answered,
        (count(*) filter (where rescued))::int as rescued,
        (count(*) filter (where refused and thread))::int as "onThreads",
        (count(*) filter (where refused and not mendable))::int as "beyondRescue",
        (count(*) filter (where unmended))::int as unmended,
        (count(*) filter (where refused and time > (select min(time) from troubled where rescued)
          and time < ${toIso(scope.to - RETRY_WAIT_MS)}))::int as "refusedSinceRescue"
      from troubled`,
  );
  return { ...(found as Refusals), soleRelease: await readSoleRelease(db, scope) };
}
