import type { Database } from "@/db/client";
import { followDiagnosis } from "@/db/conversations/follow";
import { beginBatch, lockForBatch } from "@/db/diagnosis/lock";
import { claimShards, type Queued, readQueued, removeQueued, type Waiting } from "@/db/diagnosis/queue";
import { saveDiagnosis } from "@/db/diagnosis/save";
import { StoredCalls } from "@/db/diagnosis/store";
import type { Arrival, Unreadable } from "../calls/arrival";
import { pointerOf } from "../calls/call";
import { diagnose } from "../diagnose";

/** What the batch read has been changed by another replica, or by an erasure. */
export class Overtaken extends Error {}

export interface BatchOptions {
  /** Keeps every other replica from storing a batch meanwhile, so that this one cannot be overtaken. */
  alone: boolean;
  /** Told what the batch holds, before any of it is judged. */
  onRead: (queued: Queued[]) => void;
}

/**
 * Takes calls off the queue in the transaction that stores their results, so a crash neither loses nor repeats one.
 * Replicas read and judge side by side, and take turns to store. `ends` has the last call to take of each shard.
 * Undefined if there was nothing to take.
 */
export function diagnoseBatch(db: Database, ends: Waiting[], options: BatchOptions): Promise<Unreadable[] | undefined> {
  return db.transaction(async (tx) => {
    const shards = await claimShards(
      tx,
      ends.map(({ shard }) => shard),
    );
    if (shards.size === 0) return undefined;
    const begun = await beginBatch(tx, options.alone);
    const queued = await readQueued(
      tx,
      ends.filter(({ shard }) => shards.has(shard)),
    );
    if (queued.length === 0) return undefined;
    options.onRead(queued);

    const arrivals = queued.map(({ arrival }): Arrival => JSON.parse(arrival));
    const store = new StoredCalls(tx);
    const diagnosis = await diagnose(arrivals, store);

    const since = await lockForBatch(tx, begun);
    const isOvertaken = since.removals > 0 || (since.batches > 0 && (await store.hasChangedSince(begun.batches)));
    if (isOvertaken || (await removeQueued(tx, queued)) < queued.length) throw new Overtaken();
    const judgedBefore = new Set(
      arrivals.flatMap((arrival, at) => (queued[at]?.keepsFinding ? pointerOf(arrival).ref : [])),
    );
    await saveDiagnosis(tx, diagnosis, begun.batches + since.batches + 1, ({ ref }) => judgedBefore.has(ref));
    await followDiagnosis(tx, diagnosis);
    return diagnosis.unreadable;
  });
}
