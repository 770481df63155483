import { type SQL, sql } from "drizzle-orm";
import type { CallKey } from "@/domain/causes/report";
import { SAMPLE_LIMITS } from "@/domain/causes/samples";
import { type ConversationSummary, conversationState, OTHER_REASONS } from "@/domain/conversations/conversation";
import { analyticRows, type Executor } from "../client";
import { countsTowards } from "../counts-towards";
import { isoTime } from "../sql-time";
import { attemptsOf, WITH_LINK } from "./members";
import { continuesRefused } from "./recovery";

export const IS_REJECTED = countsTowards("prefix_rejected_calls", "thinking_error_calls");

/** Each rejected attempt, with the history that it belongs to. One label can hold several. */
const REFUSALS = sql`refusals as materialized (
  select seed, id, time, account, conversation, coalesce(link.lineage_id, -1) as history
  from attempts as call ${WITH_LINK} where ${IS_REJECTED})`;

/** The attempts that no answer has followed in their own history. The answers are sought once for each history. */
const UNRECOVERED = sql`
  histories as (
    select *, row_number() over (partition by seed order by time desc) as rank
    from (select distinct on (seed, history) * from refusals order by seed, history, time, id) as firsts),
  recoveries as (
    select refused.seed, history, max(answer.time) as last_answer
    from histories as refused
    left join attempts as answer on answer.seed = refused.seed and ${continuesRefused("answer", "refused")}
    where rank <= ${SAMPLE_LIMITS.refusedHistories}
    group by 1, 2),
  unrecovered as (
    select seed, count(*) filter (where time > coalesce(last_answer, '-infinity'))::int as rejected_since_answer,
      bool_and(history <> -1) as recovery_checked
    from refusals join recoveries using (seed, history) group by seed)`;

function callsWithReason(reason: string): SQL {
  return sql`${reason}::text, count(other_mismatch_calls) filter (where strpos(entries::text, ${JSON.stringify(reason)}) > 0)`;
}

/**
 * The cause of the latest 400 says most about a conversation, and failing that, the first known cause of a break.
 * One that began before the hook saw it can open with an `unknown` break, whatever edit it goes on to show.
 */
const CAUSE_ORDER = sql`case when outcome in ('rejected', 'refused') then time end desc nulls last,
  breaks > 0 desc, cause = 'unknown', time, id`;

/** The conversation of each call, in the order given. One that several calls share comes once, with the first. */
export async function summariseConversations(db: Executor, calls: readonly CallKey[]): Promise<ConversationSummary[]> {
  const found = await analyticRows<Omit<ConversationSummary, "state" | "matched_call"> & { seed: number }>(
    db,
    sql`with ${attemptsOf(calls)}, ${REFUSALS}, ${UNRECOVERED},
      judged as (
        select attempts.*, breaks, stripped_blocks, cause, outcome
        from attempts left join lateral (
          select breaks, stripped_blocks, cause, outcome from findings
          where call_id = attempts.id and findings.time = attempts.time limit 1) as finding on true)
      select seed::int,
        json_build_object('id', (array_agg(id order by time, id))[1], 'time', ${isoTime("min(time)")}) as first_call,
        ${isoTime("max(time)")} as last_time, min(conversation) as label,
        (array_agg(account order by time, id))[1] as account,
        (array_agg(environment order by time, id))[1] as environment,
        (array_agg(service order by time, id))[1] as service,
        json_agg(distinct model) as models,
        (array_agg(cause order by ${CAUSE_ORDER}) filter (where cause is not null))[1] as cause,
        count(*)::int as attempts,
        count(*) filter (where ${IS_REJECTED})::int as rejected,
        coalesce(min(rejected_since_answer), 0) as rejected_since_answer,
        bool_and(recovery_checked) is not false as recovery_checked,
        count(failed_calls) filter (where not ${IS_REJECTED})::int as failed,
        count(*) filter (where (details->>'cut_off')::boolean)::int as cut_off,
        count(*) filter (where ${countsTowards("prefix_mismatch_calls")})::int as prefix_mismatches,
        count(model_mismatch_calls)::int as model_mismatches,
        count(other_mismatch_calls)::int as other_mismatches,
        json_build_object(${sql.join(OTHER_REASONS.map(callsWithReason), sql`, `)}) as other_reasons,
        coalesce(sum(other_dropped_blocks), 0)::int as other_dropped_blocks,
        count(swallowed_hidden_responses)::int as hidden_responses,
        count(swallowed_replies)::int as swallowed_replies,
        count(empty_responses)::int as empty_responses,
        count(outlined_calls)::int + count(outlined_failed_calls)::int as outlined,
        count(reporting_calls)::int as reporting,
        coalesce(sum(breaks), 0)::int as breaks,
        coalesce(sum(stripped_blocks), 0)::int as stripped_blocks
      from judged left join unrecovered using (seed) group by seed order by seed`,
  );
  const distinct = new Map<string, ConversationSummary>();
  for (const { seed, ...row } of found) {
    const name = `${row.first_call.time}${row.first_call.id}`;
    if (distinct.has(name)) continue;
    distinct.set(name, { ...row, matched_call: calls[seed - 1] as CallKey, state: conversationState(row) });
  }
  return [...distinct.values()];
}
