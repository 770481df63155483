import { and, eq, type SQL, sql } from "drizzle-orm";
import { toIso } from "@/domain/time";
import { type Executor, rows } from "../client";
import { outlines } from "../schema/diagnosis";
import { epochMs } from "../sql-time";
import type { FindingRow, LineageHead } from "./lineages";

/** For what is packed, see diagnosis/worker/packing.ts. */
export type StoredOutline<Packed> = [serial: number, time: number, callId: string, anchors: number[], packed: Packed];

export interface StoredLineage extends LineageHead {
  /** The JSON of a list of `StoredOutline`. What is packed as text is in its compact form, in base64. */
  outlines: string;
  /** Whether only some of its outlines were read, and none of its findings. */
  isExcerpt: boolean;
  findings: FindingRow[];
}

/** Undefined for a call that has no outline, or no longer has one. */
export async function findOutline(
  db: Executor,
  call: { id: string; time: number },
): Promise<{ lineageId: number; serial: number } | undefined> {
  const [row] = await db
    .select({ lineageId: outlines.lineageId, serial: outlines.serial })
    .from(outlines)
    .where(and(eq(outlines.callTime, new Date(call.time)), eq(outlines.callId, call.id)));
  return row;
}

function readOutlines(db: Executor, isWanted: SQL): Promise<{ id: number; outlines: string }[]> {
  return rows(
    db,
    sql`select lineage_id::float8 as id, '[' || string_agg(concat('[', serial, ',', ${epochMs("call_time")}::bigint, ',',
        to_json(call_id), ',[', array_to_string(anchors, ','), '],',
        coalesce(packed, to_json(encode(compact, 'base64'))::text), ']'), ',') || ']' as outlines
      from outlines where ${isWanted} group by lineage_id`,
  );
}

/** Each lineage with its outlines and findings. One whose outlines have all expired is left out. */
export async function readContents(db: Executor, heads: LineageHead[]): Promise<StoredLineage[]> {
  if (heads.length === 0) return [];
  const isWanted = sql`lineage_id = any(${`{${heads.map(({ id }) => id)}}`}::bigint[])`;
  const since = heads.reduce((earliest, { started_at }) => Math.min(earliest, started_at), Infinity);
  const stored = await readOutlines(db, sql`${isWanted} and call_time >= ${toIso(since)}`);
  const found = await rows<FindingRow & { lineage_id: number }>(
    db,
    sql`select lineage_id::float8, ${epochMs("time")} as time, call_id, cause, path, outcome, newly_stale_blocks,
        stripped_blocks, ${epochMs("origin_time")} as origin_time, origin_call_id
      from findings where ${isWanted}`,
  );
  const headOf = new Map(heads.map((head) => [head.id, head]));
  const findings = new Map(heads.map(({ id }): [number, FindingRow[]] => [id, []]));
  for (const row of found) findings.get(row.lineage_id)?.push(row);
  return stored.map(({ id, outlines }) => ({
    ...(headOf.get(id) as LineageHead),
    outlines,
    isExcerpt: false,
    findings: findings.get(id) ?? [],
  }));
}

/** A lineage with as many of its outlines as take `bytes` on disk: the newest, or those up to a serial. */
export async function readExcerpt(
  db: Executor,
  head: LineageHead,
  bytes: number,
  lastSerial = Number.MAX_SAFE_INTEGER,
): Promise<StoredLineage[]> {
  const isWanted = sql`lineage_id = ${head.id} and call_time >= ${toIso(head.started_at)} and serial <= ${lastSerial}`;
  const [first] = await rows<{ serial: string | null }>(
    db,
    sql`select min(serial) as serial from (
        select serial, sum(coalesce(octet_length(compact), octet_length(packed))) over (order by serial desc) as bytes
        from outlines where ${isWanted}) as newest
      where bytes <= ${bytes}`,
  );
  const stored = await readOutlines(db, sql`${isWanted} and serial >= ${first?.serial ?? null}`);
  return stored.map(({ outlines }) => ({ ...head, outlines, isExcerpt: true, findings: [] }));
}
