import { sql } from "drizzle-orm";
import type { Cause, Outcome } from "@/metrics/causes";
import { type Executor, rows } from "../client";
import { epochMs } from "./epoch";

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
  /** Null once all have expired. */
  outlines: StoredOutline[] | null;
  findings: FindingRow[] | null;
}

export interface LineageLimits {
  calls: number;
  size: number;
}

/** Each lineage with its outlines and findings. One that has reached a limit is left out. */
export async function readLineages(db: Executor, ids: number[], limits?: LineageLimits): Promise<StoredLineage[]> {
  if (ids.length === 0) return [];
  return rows<StoredLineage>(
    db,
    sql`select id::float8, ${epochMs("started_at")} as started_at, ${epochMs("last_at")} as last_at, source_id, calls, size,
        replayed_blocks, unknown_origin_blocks, account, first_call_id, label,
        (select '[' || string_agg(concat('[', serial, ',', ${epochMs("call_time")}::bigint, ',', to_json(call_id), ',[',
            array_to_string(anchors, ','), '],', packed, ']'), ',') || ']'
          from outlines where lineage_id = lineages.id and call_time between started_at and last_at)::json as outlines,
        (select json_agg(finding) from (
          select ${epochMs("time")} as time, call_id, cause, path, outcome,
            coalesce(newly_stale_blocks, 0) as newly_stale_blocks, coalesce(stripped_blocks, 0) as stripped_blocks,
            ${epochMs("origin_time")} as origin_time, origin_call_id
          from findings where lineage_id = lineages.id) as finding) as findings
      from lineages where id = any(${`{${ids}}`}::bigint[])
        ${limits ? sql`and calls < ${limits.calls} and size < ${limits.size}` : sql``}`,
  );
}
