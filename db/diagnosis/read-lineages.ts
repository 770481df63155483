import { sql } from "drizzle-orm";
import type { Cause, Outcome } from "@/metrics/causes";
import { type Executor, rows } from "../client";
import { epochMs } from "../epoch-ms";

export interface LineageRow {
  id: number;
  started_at: number;
  last_at: number;
  source_id: string;
  calls: number;
  size: number;
  replayed_blocks: number;
  unknown_origin_blocks: number;
  account: string;
  first_call_id: string;
  label: string | null;
}

export type StoredOutline = [serial: number, time: number, callId: string, anchors: number[], packed: Packed];
export type Packed = unknown[];

/** The columns of a finding that the diagnosis decides. The others follow from its call and lineage. */
export interface FindingRow {
  time: number;
  call_id: string;
  cause: Cause;
  path: string | null;
  outcome: Outcome;
  newly_stale_blocks: number;
  stripped_blocks: number;
  origin_time: number | null;
  origin_call_id: string | null;
}

export interface StoredLineage extends LineageRow {
  /** The JSON of a list of `StoredOutline`, or null once all have expired. */
  outlines: string | null;
  findings: FindingRow[] | null;
}

export interface LineageLimits {
  calls: number;
  size: number;
}

/** Each lineage with its outlines and findings. One that has reached a limit is left out. */
export async function readLineages(db: Executor, ids: number[], limits?: LineageLimits): Promise<StoredLineage[]> {
  if (ids.length === 0) return [];
  const withinLimits = limits ? sql`and calls < ${limits.calls} and size < ${limits.size}` : sql``;
  return rows<StoredLineage>(
    db,
    sql`with wanted as (select id, started_at from lineages where id = any(${`{${ids}}`}::bigint[]) ${withinLimits}),
      parts as (
        select lineage_id, concat('[', serial, ',', ${epochMs("call_time")}::bigint, ',', to_json(call_id), ',[',
          array_to_string(anchors, ','), '],', packed, ']') as outline, null::json as finding
        from outlines
        where lineage_id = any(array(select id from wanted)) and call_time >= (select min(started_at) from wanted)
        union all
        select lineage_id, null, json_build_object('time', ${epochMs("time")}, 'call_id', call_id, 'cause', cause,
          'path', path, 'outcome', outcome, 'newly_stale_blocks', newly_stale_blocks, 'stripped_blocks', stripped_blocks,
          'origin_time', ${epochMs("origin_time")}, 'origin_call_id', origin_call_id)
        from findings where lineage_id = any(array(select id from wanted))),
      gathered as (
        select lineage_id, '[' || string_agg(outline, ',') || ']' as outlines,
          json_agg(finding) filter (where finding is not null) as findings
        from parts group by lineage_id)
      select id::float8, ${epochMs("started_at")} as started_at, ${epochMs("last_at")} as last_at, source_id, calls, size,
        replayed_blocks, unknown_origin_blocks, account, first_call_id, label, outlines, findings
      from gathered, lateral (select * from lineages where id = lineage_id limit 1) as lineage`,
  );
}
