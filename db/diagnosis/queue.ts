import { type SQL, sql } from "drizzle-orm";
import { type Arrival, tagNumber } from "@/diagnosis/calls/arrival";
import { SECTIONS } from "@/diagnosis/calls/call";
import { countLines } from "@/diagnosis/calls/lines";
import { digestOf } from "@/diagnosis/digest";
import { grouped } from "@/domain/grouped";
import { toIso } from "@/domain/time";
import { type Executor, rows } from "../client";
import { numberList } from "../sql/lists";
import { epochMs } from "../sql/time";

/** The queue is divided, so that replicas can share it. One replica at a time works on a shard. */
export const SHARDS = Array.from({ length: 16 }, (_, shard) => shard);

/** What it may take to read a line of a call's history, in the bytes of an arrival. */
const LINE_WEIGHT = 30;

/** An arrival on its way into the queue, with its digests keyed. */
export interface Enqueued {
  arrival: Arrival;
  shard: number;
}

/** A conversation keeps to one shard, so that replicas rarely meet. */
export const shardOf = ({ labels: { account, conversation, user } }: Arrival): number =>
  digestOf(`${account} ${conversation ?? user}`) % SHARDS.length;

export const QUEUE_COLUMNS = sql`call_time, call_id, shard, tag, weight, arrival`;

export function weighed(arrival: Arrival): { json: string; weight: number } {
  const json = JSON.stringify(arrival);
  const lines = SECTIONS.reduce((count, section) => count + countLines(arrival.outline[section] ?? []), 0);
  return { json, weight: json.length + LINE_WEIGHT * lines };
}

/** A table with the `QUEUE_COLUMNS`, and each row's `position` in the list. */
export function asQueueRows(enqueued: readonly Enqueued[]): SQL {
  const texts: string[] = [];
  const keys = enqueued.map(({ arrival, shard }) => {
    const { json, weight } = weighed(arrival);
    const { tag } = arrival.outline;
    texts.push(json);
    return { call_time: toIso(arrival.time), call_id: arrival.id, shard, tag: tag && tagNumber(tag), weight };
  });
  // JSON holds no line feed, so the arrivals need no escaping.
  return sql`rows from (
      json_to_recordset(${JSON.stringify(keys)}::json) as (call_time timestamptz, call_id text, shard smallint, tag int, weight int),
      unnest(string_to_array(${texts.join("\n")}, chr(10))))
    with ordinality as queued(${QUEUE_COLUMNS}, position)`;
}

/** A queued call, without its arrival. */
export interface Waiting {
  shard: number;
  ordinal: number;
  time: number;
  weight: number;
}

const waitingWhere = (condition: SQL, limit: number): SQL =>
  sql`(select shard, ordinal::float8, ${epochMs("call_time")} as time, weight from diagnosis_queue as queue
    where ${condition} order by queue.shard, queue.ordinal limit ${sql.raw(String(limit))})`;

/** The whole queue below an ordinal, if it is no longer than `most`. */
export async function peekAll(db: Executor, below: number, most: number): Promise<Waiting[] | undefined> {
  const waiting = await rows<Waiting>(db, waitingWhere(sql`ordinal < ${below}::bigint`, most + 1));
  return waiting.length > most ? undefined : waiting;
}

/** The oldest of each of these shards. */
export function peek(db: Executor, below: number, shards: readonly number[], mostOfEach: number): Promise<Waiting[]> {
  const parts = shards.map((shard) => waitingWhere(sql`shard = ${shard} and ordinal < ${below}::bigint`, mostOfEach));
  return rows<Waiting>(db, sql`${sql.join(parts, sql` union all `)}`);
}

export interface Queued {
  shard: number;
  ordinal: number;
  id: string;
  /** The JSON of an `Arrival`. */
  arrival: string;
  keepsFinding: boolean | null;
}

/** Reads each shard up to an ordinal. A base comes before all that builds on it. */
export function readQueued(tx: Executor, ends: readonly Pick<Waiting, "shard" | "ordinal">[]): Promise<Queued[]> {
  const parts = ends.map(({ shard, ordinal }) => sql`(shard = ${shard} and ordinal <= ${ordinal})`);
  return rows<Queued>(
    tx,
    sql`select shard, ordinal::float8, call_id as id, arrival, keeps_finding as "keepsFinding"
      from diagnosis_queue as queue where ${sql.join(parts, sql` or `)} order by queue.ordinal`,
  );
}

/** Takes those of the shards that no other replica holds, until the transaction ends. */
export async function claimShards(tx: Executor, shards: readonly number[]): Promise<Set<number>> {
  const claimed = await rows<{ shard: number }>(
    tx,
    sql`select shard from unnest(${`{${shards}}`}::int[]) as shard
      where pg_try_advisory_xact_lock(hashtext('bindwatch:diagnosis shard'), shard)`,
  );
  return new Set(claimed.map(({ shard }) => shard));
}

/** Gives how many of them were still there. */
export async function removeQueued(
  tx: Executor,
  queued: readonly Pick<Queued, "shard" | "ordinal">[],
): Promise<number> {
  const parts = [...grouped(queued, ({ shard }) => shard)].map(
    ([shard, own]) => sql`(shard = ${shard} and ordinal = any(${numberList(own.map(({ ordinal }) => ordinal))}))`,
  );
  return (await tx.execute(sql`delete from diagnosis_queue where ${sql.join(parts, sql` or `)}`)).count;
}
