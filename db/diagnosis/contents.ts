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

const isIn = ({ id, started_at }: LineageHead): SQL => sql`lineage_id = ${id} and call_time >= ${toIso(started_at)}`;

/** The serial of a lineage's latest call that holds one of the anchors. */
export async function findHolder(db: Executor, head: LineageHead, anchors: number[]): Promise<number | undefined> {
  const [holder] = await rows<{ serial: number }>(
    db,
    sql`select serial::float8 from outlines where ${isIn(head)} and anchors && ${`{${anchors}}`}::bigint[]
      order by call_time desc limit 1`,
  );
  return holder?.serial;
}

export interface OutlineSize {
  serial: number;
  time: number;
  /** On disk. */
  bytes: number;
  is_json: boolean;
}

export function readSizes(db: Executor, head: LineageHead): Promise<OutlineSize[]> {
  return rows<OutlineSize>(
    db,
    sql`select serial::float8, ${epochMs("call_time")} as time, packed is not null as is_json,
        coalesce(octet_length(compact), octet_length(packed)) as bytes
      from outlines where ${isIn(head)}`,
  );
}

/** A lineage with only these of its outlines. */
export async function readExcerpt(db: Executor, head: LineageHead, serials: number[]): Promise<StoredLineage[]> {
  const stored = await readOutlines(db, sql`${isIn(head)} and serial = any(${`{${serials}}`}::bigint[])`);
  return stored.map(({ outlines }) => ({ ...head, outlines, isExcerpt: true, findings: [] }));
}
