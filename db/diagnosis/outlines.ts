import { type SQL, sql } from "drizzle-orm";
import type { Call, CallKey } from "@/diagnosis/calls/call";
import { toIso } from "@/domain/time";
import { isAmongCalls } from "../calls/by-key";
import { readSources } from "../calls/sources";
import { type Executor, rows } from "../client";
import { hex } from "../sql/bytes";
import { timeList } from "../sql/lists";
import { epochMs } from "../sql/time";
import { type OutlineRow, toCall, toRow } from "./codec";

/** A longer difference is read only with its chain, since a conversation can rewrite much on every turn. */
const SMALL_LINES_BYTES = 512;

type ReadRow = Omit<OutlineRow, "listed" | "unlisted"> & { listed: string; unlisted: string | null };

const parseList = (text: string | null): number[] => (text ? JSON.parse(`[${text.slice(1, -1)}]`) : []);

/** `from` is what follows `from outlines`. A call whose source has been erased with it is left out. */
export async function readOutlines(db: Executor, from: SQL, withLines = false): Promise<Call[]> {
  const lines = withLines ? "lines" : `case when octet_length(lines) <= ${SMALL_LINES_BYTES} then lines end`;
  const found = await rows<ReadRow>(
    db,
    sql`select ${epochMs("call_time")} as time, call_id as id, lineage_id::float8 as lineage, source_id as "sourceId",
        chain, tag, listed::text, unlisted::text, record, ${sql.raw(lines)} as lines
      from outlines ${from}`,
  );
  const known = await readSources(db, new Set(found.map(({ sourceId }) => sourceId)));
  const sources = new Map(
    [...known].map(([id, { environment, service, release, model }]) => [
      id,
      { id, environment, service, release, model },
    ]),
  );
  return found.flatMap((row) => {
    const source = sources.get(row.sourceId);
    return source ? toCall({ ...row, listed: parseList(row.listed), unlisted: parseList(row.unlisted) }, source) : [];
  });
}

/** A condition on `outlines` or the queue. */
export const isAmong = (keys: readonly CallKey[]): SQL => isAmongCalls(keys, "call_");

function asTable(calls: readonly Call[]): SQL {
  const stored = calls.map(toRow).map((row) => ({
    call_time: toIso(row.time),
    lineage_id: row.lineage,
    source_id: row.sourceId,
    chain: row.chain,
    tag: row.tag,
    listed: `{${row.listed}}`,
    unlisted: row.unlisted.length > 0 ? `{${row.unlisted}}` : undefined,
    call_id: row.id,
    record: hex(row.record),
    lines: row.lines && hex(row.lines),
  }));
  return sql`json_populate_recordset(null::outlines, ${JSON.stringify(stored)}::json)`;
}

export async function insertOutlines(tx: Executor, calls: readonly Call[]): Promise<void> {
  if (calls.length > 0) await tx.execute(sql`insert into outlines select * from ${asTable(calls)}`);
}

export async function updateOutlines(tx: Executor, calls: readonly Call[]): Promise<void> {
  if (calls.length === 0) return;
  await tx.execute(sql`with revised as materialized (select * from ${asTable(calls)})
    update outlines set lineage_id = revised.lineage_id, listed = revised.listed, unlisted = revised.unlisted,
      record = revised.record, lines = coalesce(revised.lines, outlines.lines)
    from revised
    where outlines.call_id = revised.call_id and outlines.call_time = revised.call_time
      and outlines.call_time = any(${timeList(calls.map(({ time }) => time))})`);
}
