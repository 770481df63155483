import { sql } from "drizzle-orm";
import type { RemovalHintRow } from "@/domain/causes/removal-hint";
import type { QueryScope } from "@/domain/metrics/query";
import { toIso } from "@/domain/time";
import { analyticRows, type Executor } from "../client";
import { inScope } from "../scope";
import { isoTime } from "../sql/time";

const MOST_ROWS = 50;

/** Where thinking seems to be removed on the way. A conversation counts, whole, if its latest such call is in scope. */
export function listRemovalHints(db: Executor, scope: QueryScope): Promise<RemovalHintRow[]> {
  return analyticRows<RemovalHintRow>(
    db,
    sql`with hints as materialized (select * from lineages where hint_time >= ${toIso(scope.from)} and hint_time < ${toIso(scope.to)}),
      hinted as (
        select call.id, time, environment, service, route, hint_calls, hint_thinking_tokens, hint_input_growth
        from hints join (select * from labelled_calls where ${inScope(scope)}) as call
          on call.id = hint_call_id and time = hint_time)
      select environment, service, route, count(*)::int as conversations, sum(hint_calls)::int as calls,
        (array_agg(json_build_object('id', id, 'time', ${isoTime("time")}, 'thinking_tokens', hint_thinking_tokens,
          'input_growth', hint_input_growth) order by time desc, id))[1] as latest
      from hinted group by 1, 2, 3 order by 5 desc, 1, 2, 3 limit ${MOST_ROWS}`,
  );
}
