import { sql } from "drizzle-orm";
import type { Cause } from "@/domain/causes/causes";
import { type BilledHistory, estimateWaste } from "@/domain/cost/charges";
import { WASTE_LIMITS, type Waste } from "@/domain/cost/waste";
import type { QueryScope } from "@/domain/metrics/query";
import { HOUR_MS, toIso } from "@/domain/time";
import { analyticRows, type Executor } from "../client";
import { succeeded } from "../counts-towards";
import { inScope } from "../scope";
import { epochMs } from "../sql-time";
import { pricesOf } from "./prices";

export interface WasteQuery extends QueryScope {
  cause?: Cause;
  path?: string;
}

/** Where the API accepted the edit, or did not say, the stale blocks are not counted as lost. */
const LOST_BLOCKS = sql`coalesce(stripped_blocks, 0)
  + case when outcome in ('dropped', 'rejected', 'refused') then coalesce(newly_stale_blocks, 0) else 0 end`;

/** Estimates what the findings in a scope cost, or those of one cause. */
export async function readWaste(db: Executor, query: WasteQuery): Promise<Waste> {
  const matches = sql`${inScope(query)}
    and ${query.cause ? sql`cause = ${query.cause}` : sql`true`} and ${query.path ? sql`place = ${query.path}` : sql`true`}`;
  const [found] = await analyticRows<{ findings: number; histories: BilledHistory[] }>(
    db,
    sql`with newest as (
        select lineage_id, call_id, time, cause, origin_call_id, ${LOST_BLOCKS} as lost_blocks
        from labelled_findings where ${matches} order by time desc limit ${WASTE_LIMITS.findings}),
      -- Whole histories are read, newest first, until they hold too many calls.
      by_history as (
        select lineage_id, sum(min(calls)) over (order by max(time) desc, lineage_id) - min(calls) as calls_before,
          json_agg(json_build_object('call_id', call_id, 'time', ${epochMs("time")}, 'cause', cause,
            'origin_call_id', origin_call_id, 'lost_blocks', lost_blocks) order by time) as findings
        from newest join lineages on lineages.id = lineage_id group by lineage_id),
      sampled as (select * from by_history where calls_before < ${WASTE_LIMITS.calls}),
      -- A retry that follows the range's last refusal belongs to it.
      billed as (
        select lineage_id, json_agg(call order by call.time, call.id) as calls
        from sampled
        cross join lateral (select call_id, call_time from outlines_of_lineage(sampled.lineage_id) offset 0) as member
        cross join lateral (
          select calls.id, ${epochMs("time")} as time, (select model from sources where sources.id = source_id) as model,
            settings->>'speed' as speed, settings->>'inference_geo' as inference_geo,
            settings->>'service_tier' as service_tier, coalesce(input_tokens, 0) as input,
            coalesce(cache_read_input_tokens, 0) as read, coalesce(cache_creation_input_tokens, 0) as written,
            coalesce(cache_creation_1h_input_tokens, 0) as written_1h, output_tokens as output, thinking_tokens,
            (select count(*) from json_array_elements(content) as block
              where block->>0 in ('thinking', 'redacted_thinking')) as thinking_blocks
          from call_at(call_id, call_time) as calls left join call_settings on call_settings.id = settings_id
          where ${succeeded("calls")} and output_tokens is not null) as call
        where call_time < ${toIso(query.to + HOUR_MS)}
        group by lineage_id)
      select (select count(*)::int from labelled_findings where ${matches}) as findings,
        coalesce(json_agg(json_build_object('calls', coalesce(calls, '[]'), 'findings', findings)), '[]') as histories
      from sampled left join billed using (lineage_id)`,
  );
  const { findings, histories } = found as NonNullable<typeof found>;
  const prices = await pricesOf(
    db,
    histories.flatMap(({ calls }) => calls.map(({ model }) => model)),
  );
  return estimateWaste(findings, histories, new Map(prices.map(({ model, price }) => [model, price])));
}
