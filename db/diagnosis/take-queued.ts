import { sql } from "drizzle-orm";
import type { Counts } from "@/metrics/counters";
import { toIso } from "@/metrics/time";
import { type Executor, rows } from "../client";
import { epochMs } from "../epoch-ms";
import type { StoredEntry } from "../schema/calls";

export interface QueuedCall {
  id: string;
  time: number;
  source_id: string;
  account: string;
  environment: string;
  model: string;
  conversation: string | null;
  counts: Counts;
  entries: StoredEntry[] | null;
  outline: unknown;
}

export interface QueueBatch {
  calls: number;
  bytes: number;
  /** Only calls of these days, for which there are partitions. */
  days: number[];
}

/** Removes the oldest outlines from the queue. One whose call has expired meanwhile is not returned. */
export function takeQueued(tx: Executor, { calls, bytes, days }: QueueBatch): Promise<QueuedCall[]> {
  return rows<QueuedCall>(
    tx,
    sql`with next as (
        select position, call_time, sum(pg_column_size(outline)) over (order by position) - pg_column_size(outline) as ahead
        from (select * from diagnosis_queue order by position limit ${calls}) as oldest),
      taken as (
        delete from diagnosis_queue where position = any(array(
          select position from next where ahead < ${bytes}
            and date_trunc('day', call_time, 'UTC') = any(${sql.param(days.map(toIso))}::text[]::timestamptz[])))
        returning call_time, call_id, outline)
      select id, ${epochMs("time")} as time, source_id, account, environment, model, conversation, entries, outline,
        json_build_object('calls', call.calls, 'reporting_calls', reporting_calls,
          'prefix_rejected_calls', prefix_rejected_calls, 'prefix_dropped_calls', prefix_dropped_calls,
          'prefix_allowed_calls', prefix_allowed_calls) as counts
      from taken, lateral (select * from labelled_calls where id = call_id and time = call_time limit 1) as call`,
  );
}
