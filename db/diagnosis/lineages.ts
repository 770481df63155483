import { sql } from "drizzle-orm";
import type { Cause, Outcome } from "@/domain/causes/causes";
import { toIso } from "@/domain/time";
import { type Executor, rows } from "../client";
import { epochMs } from "../sql-time";

export interface AnchorMatch {
  anchor: number;
  lineage_id: number;
}

/** For each anchor, up to `limit` stored outlines that hold it, from `since` on. */
export async function findAnchors(
  tx: Executor,
  anchors: number[],
  since: number,
  limit: number,
): Promise<AnchorMatch[]> {
  if (anchors.length === 0) return [];
  return rows<AnchorMatch>(
    tx,
    sql`select anchor::float8, lineage_id::float8 from unnest(${`{${anchors}}`}::bigint[]) as anchor, 
      outlines_with_anchor(anchor, ${toIso(since)}, ${limit})`,
  );
}

/** How many of a lineage's calls hint that thinking is removed on the way, and the latest. All null if none does. */
interface LineageHint {
  hint_calls: number | null;
  hint_time: number | null;
  hint_call_id: string | null;
  hint_thinking_tokens: number | null;
  hint_input_growth: number | null;
}

/** A row of `lineages`. */
export interface LineageHead extends LineageHint {
  id: number;
  started_at: number;
  last_at: number;
  source_id: string;
  calls: number;
  size: number;
  bytes: number;
  replayed_blocks: number;
  unknown_origin_blocks: number;
  account: string;
  first_call_id: string;
  label: string | null;
}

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

export async function readHeads(db: Executor, ids: number[]): Promise<LineageHead[]> {
  if (ids.length === 0) return [];
  return rows<LineageHead>(
    db,
    sql`select id::float8, ${epochMs("started_at")} as started_at, ${epochMs("last_at")} as last_at, source_id, calls, size,
        coalesce(bytes, 0) as bytes, replayed_blocks, unknown_origin_blocks, account, first_call_id, label, hint_calls,
        ${epochMs("hint_time")} as hint_time, hint_call_id, hint_thinking_tokens, hint_input_growth
      from lineages where id = any(${`{${ids}}`}::bigint[])`,
  );
}

/** In rising order. */
export async function reserveSerials(tx: Executor, count: number): Promise<number[]> {
  const [reserved] = await rows<{ serials: number[] }>(
    tx,
    sql`select json_agg(nextval('outline_serials')) as serials from generate_series(1, ${count}::int)`,
  );
  return reserved?.serials ?? [];
}

export interface NewOutline {
  serial: number;
  time: number;
  callId: string;
  lineageId: number;
  anchors: number[];
  compact: Buffer;
}

export interface LineageChanges {
  lineages: LineageHead[];
  outlines: NewOutline[];
  /** Stored lineages that have joined another, got another name, or turned out to begin earlier. */
  moves: { old_id: number; new_id: number }[];
}

async function applyMoves(tx: Executor, moves: LineageChanges["moves"]): Promise<void> {
  await tx.execute(sql`with moves as (
      select * from json_to_recordset(${JSON.stringify(moves)}::json) as move(old_id bigint, new_id bigint)),
    moved_outlines as (
      update outlines set lineage_id = new_id from moves where lineage_id = old_id and old_id <> new_id
        and lineage_id = any(array(select old_id from moves where old_id <> new_id))),
    moved_findings as (
      update findings set lineage_id = new_id, conversation_started_at = started_at,
        conversation = coalesce(
          (select conversation from call_at(call_id, findings.time)), label, first_call_id)
      from moves join lineages on lineages.id = new_id
      where lineage_id = old_id and lineage_id = any(array(select old_id from moves)))
    delete from lineages where id = any(array(select old_id from moves where old_id <> new_id))`);
}

export async function saveLineages(tx: Executor, { lineages, outlines, moves }: LineageChanges): Promise<void> {
  if (lineages.length === 0) return;
  const lineageRows = lineages.map((row) => ({
    ...row,
    started_at: toIso(row.started_at),
    last_at: toIso(row.last_at),
    hint_time: row.hint_time === null ? null : toIso(row.hint_time),
  }));
  const outlineRows = outlines.map(({ serial, time, callId, lineageId, anchors, compact }) => ({
    call_time: toIso(time),
    serial,
    lineage_id: lineageId,
    anchors: `{${anchors}}`,
    call_id: callId,
    compact: `\\x${compact.toString("hex")}`,
  }));
  await tx.execute(sql`with new_outlines as (
      insert into outlines select * from json_populate_recordset(null::outlines, ${JSON.stringify(outlineRows)}::json))
    insert into lineages select * from json_populate_recordset(null::lineages, ${JSON.stringify(lineageRows)}::json)
    on conflict (id) do update set
      (started_at, last_at, source_id, calls, size, replayed_blocks, unknown_origin_blocks, account, first_call_id, label,
       hint_calls, hint_time, hint_call_id, hint_thinking_tokens, hint_input_growth, bytes) =
      (excluded.started_at, excluded.last_at, excluded.source_id, excluded.calls, excluded.size, excluded.replayed_blocks,
       excluded.unknown_origin_blocks, excluded.account, excluded.first_call_id, excluded.label, excluded.hint_calls,
       excluded.hint_time, excluded.hint_call_id, excluded.hint_thinking_tokens, excluded.hint_input_growth,
       excluded.bytes)`);
  if (moves.length > 0) await applyMoves(tx, moves);
}
