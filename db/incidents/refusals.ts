import { sql } from "drizzle-orm";
import type { Refusals } from "@/domain/alerts/incident";
import type { LabelFilters } from "@/domain/alerts/rule";
import { RETRY_WAIT_MS } from "@/domain/conversations/faults";
import type { QueryScope } from "@/domain/metrics/query";
import { toIso } from "@/domain/time";
import { outside } from "../alerts/buckets";
import { analyticRows, type Executor } from "../client";
import { countsTowards } from "../metrics/counts-towards";
import { inScope } from "../scope";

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
          settings ->> 'thread' is not null as thread
        from labelled_calls
        where ${countsTowards("prefix_mismatch_rate", "thinking_error_calls", "rescued_calls")}
          and ${inScope(scope)} and ${outside(without)})
      select
        (count(*) filter (where refused))::int as refused,
        (count(*) filter (where not refused and not rescued))::int as answered,
        (count(*) filter (where rescued))::int as rescued,
        (count(*) filter (where refused and thread))::int as "onThreads",
        (count(*) filter (where unmended))::int as unmended,
        (count(*) filter (where refused and time > (select min(time) from troubled where rescued)
          and time < ${toIso(scope.to - RETRY_WAIT_MS)}))::int as "refusedSinceRescue"
      from troubled`,
  );
  return found as Refusals;
}
