import { type SQL, sql } from "drizzle-orm";
import type { CallDetails, CallSettings, CallUsage } from "@/domain/calls/record";
import type { Counts } from "@/domain/metrics/counters";
import { toIso } from "@/domain/time";
import { type Executor, rows } from "../client";
import { withLabels } from "../lookups";
import type { StoredEntry } from "../schema/calls";
import { epochMs } from "../sql-time";

/** The queue is divided, so that replicas can share it. One replica at a time works on a shard. */
const SHARDS = 16;
/** The shard of the calls that are set aside. */
const ASIDE = SHARDS;
/** A replica takes shards until it has about this many calls, and leaves the rest to others. */
const FAIR_SHARE = 1_000;

/** Over the columns of `calls`. A conversation keeps to one shard, so that its calls are judged in their order. */
export const SHARD_OF_CALL: SQL = sql.raw(`hashtext(concat(account, ' ', conversation)) & ${SHARDS - 1}`);

export interface WaitingShard {
  shard: number;
  /** Counted up to a fair share. */
  calls: number;
  /** The UTC days of those calls. */
  days: number[];
}

const waitingIn = (shard: number): SQL => sql`(select shard, ordinal, call_time from diagnosis_queue
  where ${sql.raw(`shard = ${shard} order by ordinal limit ${FAIR_SHARE}`)})`;

/** The shards that hold calls, the one with the oldest first. */
export function waitingShards(db: Executor, aside: boolean): Promise<WaitingShard[]> {
  const shards = aside ? [ASIDE] : Array.from({ length: SHARDS }, (_, shard) => shard);
  return rows<WaitingShard>(
    db,
    sql`select shard, count(*)::int as calls, json_agg(distinct ${epochMs("date_trunc('day', call_time, 'UTC')")}) as days
      from (${sql.join(shards.map(waitingIn), sql` union all `)}) as waiting group by shard order by min(ordinal)`,
  );
}

/** How many of these shards one replica should take. */
export function fairShare(waiting: WaitingShard[]): number {
  let [wanted, calls] = [0, 0];
  for (; wanted < waiting.length && calls < FAIR_SHARE; wanted++) calls += waiting[wanted]?.calls ?? 0;
  return wanted;
}

/** Takes the first shards that no other replica holds, until the transaction ends. */
export async function claimShards(tx: Executor, waiting: WaitingShard[], wanted: number): Promise<number[]> {
  const claimed = await rows<{ shard: number }>(
    tx,
    sql`select shard from unnest(${`{${waiting.map(({ shard }) => shard)}}`}::int[]) as shard
      where pg_try_advisory_xact_lock(hashtext('bindwatch:diagnosis shard'), shard) limit ${wanted}`,
  );
  return claimed.map(({ shard }) => shard);
}

export interface QueuedCall {
  ordinal: number;
  id: string;
  time: number;
  source_id: string;
  account: string;
  environment: string;
  route: string;
  model: string;
  conversation: string | null;
  counts: Counts;
  entries: StoredEntry[] | null;
  settings: CallSettings | null;
  details: CallDetails | null;
  /** The error's kind and the token counts, each absent where the call has none. */
  outcome: CallUsage & { error_kind?: string };
  outline: unknown;
}

/** An outline whose call has expired meanwhile has no id. */
export type QueueEntry = QueuedCall | { ordinal: number; id: null };

export interface QueueBatch {
  shards: number[];
  calls: number;
  bytes: number;
  /** Only calls of these days, for which there are partitions. */
  days: number[];
}

/** The oldest outlines of some shards, which get equal shares of the bytes. They stay in the queue. */
export function readQueued(tx: Executor, { shards, calls, bytes, days }: QueueBatch): Promise<QueueEntry[]> {
  const oldestIn = (shard: number): SQL => sql`(select shard, ordinal, coalesce(bytes, pg_column_size(outline)) as size
    from diagnosis_queue where shard = ${shard} order by ordinal limit ${calls})`;
  return rows<QueueEntry>(
    tx,
    sql`with waiting as (
        select ordinal, size, sum(size) over (partition by shard order by ordinal) - size as ahead_in_shard
        from (${sql.join(shards.map(oldestIn), sql` union all `)}) as oldest),
      next as (
        select ordinal, sum(size) over (order by ahead_in_shard, ordinal) - size as ahead
        from waiting order by ahead_in_shard, ordinal limit ${calls})
      select ordinal::float8, id, ${epochMs("time")} as time, source_id, account, environment, route, model,
        conversation, entries, settings, details, outline,
        json_strip_nulls(json_build_object('error_kind', error_kind, 'input_tokens', input_tokens,
          'output_tokens', output_tokens, 'thinking_tokens', thinking_tokens,
          'cache_read_input_tokens', cache_read_input_tokens,
          'cache_creation_input_tokens', cache_creation_input_tokens)) as outcome,
        json_build_object('calls', call.calls, 'reporting_calls', reporting_calls,
          'prefix_rejected_calls', prefix_rejected_calls, 'prefix_dropped_calls', prefix_dropped_calls,
          'prefix_allowed_calls', prefix_allowed_calls) as counts
      from next, lateral (select call_id, call_time, outline from diagnosis_queue where ordinal = next.ordinal limit 1) as queued
        left join lateral ${withLabels("call_at(call_id, call_time)")} as call on true
      where ahead < ${bytes}
        and date_trunc('day', call_time, 'UTC') = any(${sql.param([...new Set(days)].map(toIso))}::text[]::timestamptz[])`,
  );
}

const isAmong = (ordinals: number[]): SQL => sql`ordinal = any(${`{${ordinals}}`}::bigint[])`;

/** Gives how many of them were still there. */
export async function removeQueued(tx: Executor, ordinals: number[]): Promise<number> {
  return (await tx.execute(sql`delete from diagnosis_queue where ${isAmong(ordinals)}`)).count;
}

export async function setAside(tx: Executor, ordinals: number[]): Promise<void> {
  if (ordinals.length > 0)
    await tx.execute(sql`update diagnosis_queue set shard = ${ASIDE} where ${isAmong(ordinals)}`);
}

/** Puts a call behind all that are set aside. */
export async function sendToBack(db: Executor, ordinal: number): Promise<void> {
  await db.execute(sql`update diagnosis_queue set shard = ${ASIDE}, ordinal = default where ordinal = ${ordinal}`);
}
