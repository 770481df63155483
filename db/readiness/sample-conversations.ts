import { type SQL, sql } from "drizzle-orm";
import type { Cause } from "@/domain/causes/causes";
import type { CallKey } from "@/domain/causes/report";
import { SAMPLE_LIMITS } from "@/domain/causes/samples";
import type { ReadinessFacts } from "@/domain/conversations/readiness";
import type { QueryScope } from "@/domain/metrics/query";
import { DAY_MS, toIso } from "@/domain/time";
import { analyticRows, type Executor } from "../client";
import { CONVERSATION_NAME } from "../conversations/members";
import { countsTowards } from "../counts-towards";
import { newestCalls } from "../newest-calls";
import { inScope } from "../scope";
import { isoTime } from "../sql-time";

/** How far before the range a model may have shown that it checks. */
const EVIDENCE_DAYS = 30;

/** Conversations with the same facts and the same cause. `cause_service` made the edit, and may be another service. */
export interface SampleGroup extends ReadinessFacts {
  cause: Cause | null;
  path: string | null;
  cause_service: string | null;
  conversations: number;
  /** Where asked for: of each conversation, the call that decided its verdict. Newest first. */
  calls: CallKey[] | null;
}

export interface ServiceSample {
  environment: string;
  service: string;
  sampled_calls: number;
  unlinked_calls: number;
  one_shot_calls: number;
  behaviors: { behavior: string | null; calls: number }[];
  groups: SampleGroup[];
}

const IS_REFUSED = countsTowards(
  "signature_error_calls",
  "thinking_modified_error_calls",
  "thinking_missing_error_calls",
);

/** A model and route that has reported a prefix mismatch is known to check, so its clean reports are evidence. */
const checking = (from: number): SQL => sql`checking as materialized (
  select distinct model, route
  from daily_sources join sources on id = source_id
  where time >= ${toIso(Math.max(0, from - EVIDENCE_DAYS * DAY_MS))}
    and coalesce(prefix_rejected_calls, prefix_dropped_calls, prefix_allowed_calls) is not null)`;

/**
 * Numbers each service's calls from the newest, so that a busy service cannot crowd a quiet one out of the sample.
 * A block gets one reason, so a call with another kind of mismatch has not `reported` on its prefix.
 */
const ranked = (scope: QueryScope): SQL => sql`ranked as materialized (select * from (
  select id, time, environment, service, account, conversation, model, route, settings_id, calls,
    prefix_rejected_calls is not null or ${IS_REFUSED} as rejected,
    prefix_dropped_calls is not null as dropped, prefix_allowed_calls is not null as allowed,
    reporting_calls is not null and model_mismatch_calls is null and other_mismatch_calls is null as reported,
    row_number() over (partition by environment collate "C", service collate "C" order by time desc) as rank
  from labelled_calls
  where ${inScope(scope)} and (calls is not null or ${IS_REFUSED})) as numbered
  where rank <= ${SAMPLE_LIMITS.readinessCallsPerService})`;

/** A join, since on Citus a look-up for each of so many calls would take longer than a query may. */
const linked = ({ from, to }: QueryScope): SQL => sql`linked as materialized (
  select ranked.*, lineage_id from ranked left join outlines
    on call_id = id and call_time = time and call_time >= ${toIso(from)} and call_time < ${toIso(to)})`;

/**
 * A call's conversation and settings each cost a look-up, so only the sampled calls get them. A one-shot call, as
 * for a title, replays no thinking and is continued by none, so it says nothing about an upgrade.
 */
const SAMPLE = sql`sample as materialized (
  select call.*, ${CONVERSATION_NAME} as name, link.unknown_origin_blocks = 0 as origins_known,
    coalesce(link.calls = 1 and link.replayed_blocks = 0 and not (rejected or dropped or allowed), false) as one_shot,
    (select settings->>'prefix_mismatch_behavior' from call_settings where id = settings_id) as behavior
  from linked as call
  left join lateral (
    select *, coalesce(label, first_call_id) as linked_conversation from lineages
    where id = call.lineage_id limit 1) as link on true)`;

/**
 * What the API said, by lineage: one conversation can span several, and the diagnosis is kept for each.
 * A call is `exposed` if stale thinking would get it a 400: it has not set `drop_block`, nor left its thinking out.
 */
const PARTS = sql`parts as (
  select environment, service, account, name, lineage_id, max(time) as last_time,
    (array_agg(id order by rejected or dropped or allowed desc, time desc))[1] as call_id,
    (array_agg(time order by rejected or dropped or allowed desc, time desc))[1] as call_time,
    bool_or(rejected) as rejected, bool_or(dropped) as dropped, bool_or(allowed) as allowed,
    max(time) filter (where behavior is distinct from 'drop_block' and not exists (
      select from findings
      where call_id = sample.id and time = sample.time and breaks = 0 and stripped_blocks > 0)) as last_exposed,
    every(reported and (model, route) in (select * from checking)) as checked_by_api,
    bool_or(origins_known) is true as origins_known
  from sample where name is not null and not one_shot
  group by 1, 2, 3, 4, 5)`;

/**
 * Adds what the diagnosis found, also before the sampled calls. A break by another service counts, because its stale
 * blocks stay in the history, unless the API found this service's calls clean or thinking was left out since.
 */
const JUDGED = sql`judged as (
  select parts.*, found.cause, found.place, found.service as cause_service, found.refused is true as was_refused,
    case when found.own then found.call_id else parts.call_id end as deciding_id,
    case when found.own then found.time else parts.call_time end as deciding_time,
    coalesce(last_exposed < found.broken_at, last_exposed is null) as drop_block,
    found.broken_at is not null and (found.own or not (checked_by_api or found.stripped_since)) as broken,
    checked_by_api or (origins_known and found.cause is null) as checked
  from parts left join lateral (
    select *, exists (
      select from findings where lineage_id = parts.lineage_id and stripped_blocks > 0
        and time between chosen.broken_at and parts.last_time) as stripped_since
    from (
      select call_id, time, cause, place, service, service = parts.service as own,
        service = parts.service and outcome in ('rejected', 'refused') as refused,
        min(time) filter (where breaks > 0) over () as broken_at
      from labelled_findings
      where lineage_id = parts.lineage_id and time <= parts.last_time
        and (breaks > 0 or (outcome = 'refused' and service = parts.service))
      order by refused desc, own desc, time limit 1) as chosen) as found on true)`;

const WORST_FIRST = sql`order by rejected or was_refused desc, allowed desc, dropped desc, broken desc, deciding_time`;

const CONVERSATIONS = sql`conversations as materialized (
  select environment, service,
    bool_or(rejected or was_refused) as rejected,
    bool_or(dropped) as dropped,
    bool_or(allowed) as allowed,
    bool_or(broken) as broken,
    every(drop_block or not broken) as drop_block,
    every(checked) as checked,
    (array_agg(cause ${WORST_FIRST}))[1] as cause,
    (array_agg(place ${WORST_FIRST}))[1] as path,
    (array_agg(cause_service ${WORST_FIRST}))[1] as cause_service,
    (array_agg(deciding_id ${WORST_FIRST}))[1] as id,
    (array_agg(deciding_time ${WORST_FIRST}))[1] as time
  from judged
  group by environment, service, account, name)`;

/** Conversations with the same facts get the same verdict, so little more than their number leaves the database. */
const groups = (listed: number): SQL => {
  const facts = sql`environment, service, rejected, dropped, allowed, broken, drop_block, checked, cause, path, cause_service`;
  const calls = sql`(array_agg(json_build_object('id', id, 'time', ${isoTime("time")}) order by time desc))[1:${listed}]`;
  return sql`groups as (
    select environment, service, json_agg(to_jsonb(alike) - 'environment' - 'service') as groups
    from (
      select ${facts}, count(*) as conversations, ${listed > 0 ? calls : sql`null`} as calls
      from conversations group by ${facts}) as alike
    group by 1, 2)`;
};

/** Counted from the calls, so that a service is listed even if none of its calls is in a conversation. */
const SERVICES = sql`services as (
  select environment, service, sum(calls)::int as sampled_calls, sum(unlinked)::int as unlinked_calls,
    sum(one_shots)::int as one_shot_calls,
    coalesce(json_agg(json_build_object('behavior', behavior, 'calls', others) order by others desc, behavior)
      filter (where others > 0), '[]') as behaviors
  from (
    select environment, service, behavior, count(calls) as calls, count(*) - count(name) as unlinked,
      count(*) filter (where one_shot) as one_shots, count(*) filter (where not one_shot) as others
    from sample group by 1, 2, 3) as by_behavior
  group by 1, 2)`;

/** The conversations of each service's newest answered or refused calls. Each group names up to `listed` of them. */
export async function sampleConversations(db: Executor, query: QueryScope, listed = 0): Promise<ServiceSample[]> {
  const scope = await newestCalls(db, query);
  return analyticRows<ServiceSample>(
    db,
    sql`with ${checking(query.from)}, ${ranked(scope)}, ${linked(scope)}, ${SAMPLE}, ${PARTS}, ${JUDGED}, ${CONVERSATIONS},
        ${groups(listed)}, ${SERVICES}
      select environment, service, sampled_calls, unlinked_calls, one_shot_calls, behaviors,
        coalesce(groups, '[]') as groups
      from services left join groups using (environment, service)`,
  );
}
