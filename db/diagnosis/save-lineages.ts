import { sql } from "drizzle-orm";
import { toIso } from "@/metrics/time";
import type { Executor } from "../client";
import type { LineageRow, Packed } from "./read-lineages";

export interface NewOutline {
  serial: number;
  time: number;
  callId: string;
  lineageId: number;
  anchors: number[];
  packed: Packed;
}

export interface LineageChanges {
  lineages: LineageRow[];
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
          (select conversation from calls where id = call_id and time = findings.time), label, first_call_id)
      from moves join lineages on lineages.id = new_id
      where lineage_id = old_id and lineage_id = any(array(select old_id from moves)))
    delete from lineages where id = any(array(select old_id from moves where old_id <> new_id))`);
}

export async function saveLineages(tx: Executor, { lineages, outlines, moves }: LineageChanges): Promise<void> {
  const lineageRows = lineages.map((row) => ({
    ...row,
    started_at: toIso(row.started_at),
    last_at: toIso(row.last_at),
  }));
  const outlineRows = outlines.map(({ serial, time, callId, lineageId, anchors, packed }) => ({
    call_time: toIso(time),
    serial,
    lineage_id: lineageId,
    anchors: `{${anchors}}`,
    call_id: callId,
    packed,
  }));
  await tx.execute(sql`with new_outlines as (
      insert into outlines select * from json_populate_recordset(null::outlines, ${JSON.stringify(outlineRows)}::json))
    insert into lineages select * from json_populate_recordset(null::lineages, ${JSON.stringify(lineageRows)}::json)
    on conflict (id) do update set
      (started_at, last_at, source_id, calls, size, replayed_blocks, unknown_origin_blocks, account, first_call_id, label) =
      (excluded.started_at, excluded.last_at, excluded.source_id, excluded.calls, excluded.size, excluded.replayed_blocks,
       excluded.unknown_origin_blocks, excluded.account, excluded.first_call_id, excluded.label)`);
  if (moves.length > 0) await applyMoves(tx, moves);
}
