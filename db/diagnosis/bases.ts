import { sql } from "drizzle-orm";
import { type Arrival, tagNumber } from "@/diagnosis/calls/arrival";
import type { CallKey } from "@/diagnosis/calls/call";
import { type Executor, rows } from "../client";
import { epochMs } from "../sql/time";
import { isAmong } from "./outlines";
import { type Enqueued, shardOf } from "./queue";

const nameOf = ({ id, time }: CallKey, tag: number): string => `${tag} ${time} ${id}`;

/** The shard in which each of these outlines still waits. Null for one that is diagnosed, and absent for one not held. */
async function findBases(db: Executor, bases: readonly CallKey[]): Promise<Map<string, number | null>> {
  if (bases.length === 0) return new Map();
  const columns = sql`call_id as id, ${epochMs("call_time")} as time, tag`;
  // The queue comes first, since an outline moves from there.
  const found = await rows<CallKey & { tag: number; shard: number | null }>(
    db,
    sql`select ${columns}, shard from diagnosis_queue where ${isAmong(bases)}
      union all select ${columns}, null from outlines where ${isAmong(bases)}`,
  );
  return new Map(found.map((row) => [nameOf(row, row.tag), row.shard]));
}

/**
 * Gives each arrival its shard, which is that of its base while that waits. Undefined for one whose base is neither
 * held nor earlier in the list, so that its sender must send it whole.
 */
export async function placeInQueue(db: Executor, arrivals: readonly Arrival[]): Promise<(Enqueued | undefined)[]> {
  const own = arrivals.map(({ outline: { tag }, ...key }) => tag && nameOf(key, tagNumber(tag)));
  const bases = arrivals.map(({ outline: { base } }) => base && nameOf(base, tagNumber(base.tag)));
  const inList = new Set(own);
  const outside = arrivals.flatMap(({ outline }, at) => (inList.has(bases[at]) ? [] : (outline.base ?? [])));
  const shards = await findBases(db, outside);
  return arrivals.map((arrival, at) => {
    const base = bases[at];
    if (base && !shards.has(base)) return undefined;
    const shard = (base ? shards.get(base) : null) ?? shardOf(arrival);
    if (own[at]) shards.set(own[at], shard);
    return { arrival, shard };
  });
}
