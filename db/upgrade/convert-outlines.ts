/**
 * The second half of migration 0012, which is too long for a start to wait for. It keys the outlines of earlier releases
 * and puts them at the head of the queue, a few lineages in each transaction, so an interruption loses nothing.
 */

import { sql } from "drizzle-orm";
import { arrivalOf, type SentOutline } from "@/diagnosis/calls/arrival";
import type { CallKey } from "@/diagnosis/calls/call";
import { differenceBetween } from "@/diagnosis/calls/compress";
import { parseOutline } from "@/diagnosis/parse-outline";
import type { CallRecord } from "@/domain/calls/record";
import { grouped } from "@/domain/grouped";
import { isAmongCalls } from "../calls/by-key";
import { toCallRecord } from "../calls/call-row";
import { type Database, type Executor, rows } from "../client";
import { digestKeyer } from "../diagnosis/keyed-digests";
import { lockForRemoval } from "../diagnosis/lock";
import { asQueueRows, type Enqueued, QUEUE_COLUMNS, shardOf } from "../diagnosis/queue";
import { numberList } from "../sql/lists";
import { epochMs } from "../sql/time";
import { type OldOutline, type OldRow, readOldOutlines } from "./old-outlines";

const OUTLINES_AT_A_TIME = 1_000;
const QUEUED_AT_A_TIME = 20;
/** Taken from an ordinal, it puts the row before every call that came since the upgrade. */
const HEAD_START = 2 ** 50;
/** The calls that keep their findings have lower ordinals. Diagnose them first, so that a late call can revise those. */
export const JUDGED_BEFORE = -HEAD_START;

const keyOf = ({ id, time }: CallKey): string => `${time} ${id}`;

/** Those of the calls that have neither expired nor been erased. */
async function readCalls(tx: Executor, keys: readonly CallKey[]): Promise<Map<string, [CallRecord, string]>> {
  const found = await rows<{ call: Record<string, unknown>; source: string }>(
    tx,
    sql`select row_to_json(call) as call, source_id as source from (select * from labelled_calls) as call
      where ${isAmongCalls(keys)}`,
  );
  return new Map(
    found.map(({ call, source }) => {
      const record = toCallRecord(call);
      return [keyOf({ id: record.id, time: Date.parse(record.time) }), [record, source]];
    }),
  );
}

async function enqueue(tx: Executor, enqueued: Enqueued[], keepsFinding: boolean): Promise<void> {
  const keyer = await digestKeyer(tx);
  const keyed = enqueued.map(({ arrival, shard }) => ({
    arrival: { ...arrival, outline: keyer.outline(arrival.outline) },
    shard,
  }));
  await tx.execute(sql`with ordered as materialized (
      select nextval('diagnosis_queue_ordinal_seq') - ${HEAD_START * (keepsFinding ? 2 : 1)}::bigint as ordinal, ${QUEUE_COLUMNS} from ${asQueueRows(keyed)})
    insert into diagnosis_queue (ordinal, ${QUEUE_COLUMNS}, keeps_finding) select *, ${keepsFinding}::boolean from ordered`);
}

/** Only a sender's base needs a real tag. */
const NO_TAG = "-----------";

function asSent({ outline, base }: OldOutline<CallKey>, isQueued: (key: CallKey) => boolean): SentOutline {
  if (!base || !isQueued(base.row)) return outline;
  const { notes, ...difference } = differenceBetween(outline, base.outline);
  return {
    ...outline,
    ...difference,
    notes: outline.notes && notes,
    base: { id: base.row.id, time: base.row.time, tag: NO_TAG },
  };
}

/** Converts the first lineages after this one. Gives the last of them, or undefined if there were none. */
async function convertLineages(tx: Executor, after: number): Promise<number | undefined> {
  const next = await rows<{ id: number }>(
    tx,
    sql`select lineage_id::float8 as id from old_outlines where lineage_id > ${after} order by lineage_id limit ${OUTLINES_AT_A_TIME}`,
  );
  if (next.length === 0) return undefined;
  const stored = await rows<OldRow & CallKey & { lineage: number }>(
    tx,
    sql`with taken as (delete from old_outlines where lineage_id = any(${numberList(new Set(next.map(({ id }) => id)))}) returning *)
      select lineage_id::float8 as lineage, serial::float8, ${epochMs("call_time")} as time, call_id as id, packed, compact from taken`,
  );
  const calls = await readCalls(tx, stored);
  const enqueued: Enqueued[] = [];
  for (const lineage of grouped(stored, (row) => row.lineage).values()) {
    let shard: number | undefined;
    for (const old of readOldOutlines(lineage.sort((a, b) => a.serial - b.serial))) {
      const [call, sourceId] = calls.get(keyOf(old.row)) ?? [];
      if (!call) continue;
      const outline = asSent(old, (key) => calls.has(keyOf(key)));
      const arrival = arrivalOf(call, outline, sourceId);
      shard ??= shardOf(arrival);
      enqueued.push({ arrival, shard });
    }
  }
  await enqueue(tx, enqueued, true);
  return next.at(-1)?.id;
}

/** Converts some of the outlines that were never diagnosed. False if there were none. */
async function convertQueued(tx: Executor): Promise<boolean> {
  const queued = await rows<CallKey & { ordinal: number; outline: string }>(
    tx,
    sql`delete from old_diagnosis_queue
      where ordinal in (select ordinal from old_diagnosis_queue order by ordinal limit ${QUEUED_AT_A_TIME})
      returning ordinal::float8, ${epochMs("call_time")} as time, call_id as id, outline::text`,
  );
  const calls = await readCalls(tx, queued);
  const arrivals = queued.flatMap((row) => {
    const [call, sourceId] = calls.get(keyOf(row)) ?? [];
    const outline = parseOutline(JSON.parse(row.outline));
    return call && outline ? arrivalOf(call, outline, sourceId) : [];
  });
  await enqueue(
    tx,
    arrivals.map((arrival) => ({ arrival, shard: shardOf(arrival) })),
    false,
  );
  return queued.length > 0;
}

const hasOldTables = async (db: Executor): Promise<boolean> =>
  (await rows(db, sql`select where to_regclass('old_outlines') is not null`)).length > 0;

/** Safe to run from several replicas at once. `onStep` is told after each transaction. */
export async function convertOldOutlines(db: Database, onStep?: () => void): Promise<void> {
  for (let after = 0; await hasOldTables(db); onStep?.()) {
    await db.transaction(async (tx) => {
      // It keeps out an erasure too, which would miss the outlines on their way.
      await lockForRemoval(tx);
      if (!(await hasOldTables(tx))) return;
      const last = await convertLineages(tx, after);
      if (last !== undefined) after = last;
      else if (!(await convertQueued(tx))) await tx.execute(sql`drop table old_outlines, old_diagnosis_queue cascade`);
    });
  }
}
