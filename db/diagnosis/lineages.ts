import { getTableColumns, sql } from "drizzle-orm";
import type { Head } from "@/diagnosis/calls/head";
import { toIso } from "@/domain/time";
import { type Executor, rows } from "../client";
import { lineages } from "../schema/diagnosis";
import { numberList } from "../sql/lists";
import { epochMs } from "../sql/time";

interface HeadRow {
  id: number;
  started_at: number;
  first_call_id: string;
  source_id: string;
  account: string;
  last_at: number;
  last_call_id: string;
  label: string | null;
  calls: number;
  replayed_blocks: number;
  unknown_origin_blocks: number;
  stale_blocks: number;
  hint_calls: number | null;
  hint_time: number | null;
  hint_call_id: string;
  hint_thinking_tokens: number;
  hint_input_growth: number;
}

function toHead(row: HeadRow): Head {
  const hint = { id: row.hint_call_id, thinkingTokens: row.hint_thinking_tokens, inputGrowth: row.hint_input_growth };
  return {
    id: row.id,
    first: { id: row.first_call_id, time: row.started_at, sourceId: row.source_id, account: row.account },
    last: { id: row.last_call_id, time: row.last_at },
    label: row.label ?? undefined,
    calls: row.calls,
    replayedBlocks: row.replayed_blocks,
    unknownOriginBlocks: row.unknown_origin_blocks,
    staleBlocks: row.stale_blocks,
    hintCalls: row.hint_calls ?? 0,
    latestHint: row.hint_time === null ? undefined : { ...hint, time: row.hint_time },
  };
}

export async function readHeads(db: Executor, ids: Iterable<number>): Promise<Head[]> {
  const found = await rows<HeadRow>(
    db,
    sql`select id::float8, ${epochMs("started_at")} as started_at, first_call_id, source_id, account,
        ${epochMs("last_at")} as last_at, last_call_id, label, calls, replayed_blocks, unknown_origin_blocks, stale_blocks,
        hint_calls, ${epochMs("hint_time")} as hint_time, hint_call_id, hint_thinking_tokens, hint_input_growth
      from lineages where id = any(${numberList(ids)})`,
  );
  return found.map(toHead);
}

function toRow({ first, last, latestHint, ...head }: Head, batch: number): object {
  return {
    id: head.id,
    batch,
    started_at: toIso(first.time),
    first_call_id: first.id,
    source_id: first.sourceId,
    account: first.account,
    last_at: toIso(last.time),
    last_call_id: last.id,
    label: head.label,
    calls: head.calls,
    replayed_blocks: head.replayedBlocks,
    unknown_origin_blocks: head.unknownOriginBlocks,
    stale_blocks: head.staleBlocks,
    hint_calls: head.hintCalls || undefined,
    hint_time: latestHint && toIso(latestHint.time),
    hint_call_id: latestHint?.id,
    hint_thinking_tokens: latestHint?.thinkingTokens,
    hint_input_growth: latestHint?.inputGrowth,
  };
}

const REPLACE_ALL = Object.values(getTableColumns(lineages))
  .filter(({ primary }) => !primary)
  .map(({ name }) => `${name} = excluded.${name}`)
  .join();

export async function saveHeads(tx: Executor, heads: readonly Head[], batch: number): Promise<void> {
  if (heads.length === 0) return;
  const json = JSON.stringify(heads.map((head) => toRow(head, batch)));
  await tx.execute(sql`insert into lineages select * from json_populate_recordset(null::lineages, ${json}::json)
    on conflict (id) do update set ${sql.raw(REPLACE_ALL)}`);
}

export async function deleteHeads(tx: Executor, ids: readonly number[]): Promise<void> {
  if (ids.length > 0) await tx.execute(sql`delete from lineages where id = any(${numberList(ids)})`);
}
