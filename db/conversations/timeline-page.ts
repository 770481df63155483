import { sql } from "drizzle-orm";
import type { CallKey } from "@/domain/causes/report";
import {
  CONVERSATION_LIMITS,
  type ConversationDetail,
  type Finding,
  type TimelineCall,
} from "@/domain/conversations/conversation";
import { toCallRecord } from "../calls/call-row";
import { IS_ONE_TIME } from "../causes/recurring";
import { analyticRows, type Executor } from "../client";
import { countsTowards } from "../counts-towards";
import { isoTime } from "../sql-time";
import { attemptsOf, WITH_LINK } from "./members";

interface StoredCall {
  call: Record<string, unknown>;
  finding: Finding | null;
}

interface Page extends Pick<ConversationDetail, "offset" | "previous_model" | "findings" | "findings_total"> {
  calls: StoredCall[];
  asked: StoredCall & { number: number };
  behind: string | null;
}

const FINDING = sql`jsonb_build_object(
  'id', call_id, 'time', ${isoTime("time")}, 'path', path, 'outcome', outcome, 'one_time', ${IS_ONE_TIME},
  'key', json_build_object('environment', environment, 'service', service, 'cause', cause, 'path', place),
  'stale_blocks', coalesce(newly_stale_blocks, 0), 'stripped_blocks', coalesce(stripped_blocks, 0))`;

/** The calls in order, each with its finding. Findings are numbered from 1. */
const RANKED = sql`ranked as materialized (
  select id, time, model, attempts as call, row_number() over ordered - 1 as rank, breaks, outcome, lineage_id,
    found || jsonb_build_object('number', count(found) over ordered) as finding,
    prefix_rejected_calls is not null as rejected, ${countsTowards("prefix_mismatch_calls")} as mismatched,
    ${countsTowards("thinking_error_calls")} as refused
  from attempts left join lateral (
    select ${FINDING} as found, breaks, outcome, lineage_id from labelled_findings
    where call_id = attempts.id and time = attempts.time limit 1) as finding on true
  window ordered as (order by time, id))`;

/**
 * The finding that explains the call asked for. A fault is found once, so a retry or a later mismatch has none of
 * its own, and takes the latest of its kind in the same history.
 */
const BEHIND = sql`behind as (
  select earlier.id, earlier.rank from asked as call ${WITH_LINK}
  join ranked as earlier on earlier.rank <= call.rank and earlier.finding is not null
  where (earlier.rank = call.rank and (earlier.breaks > 0 or not call.mismatched))
    or (earlier.lineage_id = link.lineage_id
      and ((call.mismatched and earlier.breaks > 0) or (call.refused and earlier.outcome = 'refused')))
  order by earlier.rank = call.rank desc, call.rejected and earlier.outcome = 'rejected' desc, earlier.rank desc limit 1)`;

function toTimelineCall({ call: { seed: _, ...row }, finding }: StoredCall): TimelineCall {
  return { ...toCallRecord(row), finding: finding ?? undefined };
}

/** A page of the calls in a call's conversation: by default, the one that holds that call. */
export async function readTimelinePage(
  db: Executor,
  seed: CallKey,
  number?: number,
): Promise<Omit<ConversationDetail, "summary" | "silence" | "silent_runs"> | undefined> {
  const { pageCalls, findings } = CONVERSATION_LIMITS;
  const wanted = number
    ? sql`select least(${(number - 1) * pageCalls}, max(rank)) from ranked`
    : sql`select rank from asked`;
  const [page] = await analyticRows<Page>(
    db,
    sql`with ${attemptsOf([seed])}, ${RANKED},
      asked as (select * from ranked where id = ${seed.id} and time = ${seed.time}),
      ${BEHIND},
      page as (select ((${wanted}) / ${pageCalls} * ${pageCalls})::int as first)
      select first as offset,
        (select model from ranked where rank = first - 1) as previous_model,
        (select coalesce(json_agg(json_build_object('call', call, 'finding', finding) order by rank), '[]')
         from ranked where rank >= first and rank < first + ${pageCalls}) as calls,
        (select json_build_object('call', call, 'finding', finding, 'number', rank + 1) from asked) as asked,
        (select id from behind) as behind,
        (select count(finding)::int from ranked) as findings_total,
        (select coalesce(json_agg(finding order by rank), '[]') from ranked
         where (finding->>'number')::int <= ${findings}
           or (finding is not null and rank in (select rank from behind union select rank from asked))) as findings
      from page`,
  );
  if (!page) return undefined;
  const { calls, asked, behind, ...rest } = page;
  return {
    ...rest,
    calls: calls.map(toTimelineCall),
    asked: { call: toTimelineCall(asked), number: asked.number, finding_id: behind },
  };
}
