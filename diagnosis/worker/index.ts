import type { Database } from "@/db/client";
import { type QueueEntry, removeQueued, sendToBack, waitingShards } from "@/db/diagnosis/queue";
import { databaseCause, isQueryTimeout } from "@/db/errors";
import { createPartition, ensurePartitions } from "@/db/partitions";
import { outlinesPartitioning } from "@/db/schema/diagnosis";
import { DAY_MS } from "@/domain/time";
import { attemptBatch, Overtaken } from "./attempt";
import type { Lane } from "./batch";
import { BatchTooHeavy, DIAGNOSIS_LIMITS, type DiagnosisLimits } from "./limits";

/** What must be known of a batch to get past it, should it fail. */
export interface HeldBatch {
  calls: number;
  first?: Pick<QueueEntry, "ordinal" | "id">;
}

export interface WorkerOptions {
  log?: { error: (details: object, message: string) => void };
  /** By default one lane after the other. A server gives each a thread. */
  lane?: Lane;
  limits?: Partial<DiagnosisLimits>;
  /** Batches grow again from this size. */
  firstBatchCalls?: number;
  /** Told of each batch before any of it is judged. */
  onBatch?: (batch: HeldBatch) => void;
}

/** How many calls were judged from a tip, and how many by a replay of their lineage. */
export interface Work {
  resumed: number;
  replayed: number;
}

/** SQLSTATE's classes for bad data, a broken constraint and a limit passed. A missing partition is none of them. */
const BAD_DATA = /^(22|23(?!514)|54)/;

/** Whether trying the same outlines again would fail again. */
function isFaultOfData(error: unknown): boolean {
  const isOwn = [TypeError, RangeError, SyntaxError].some((kind) => error instanceof kind);
  return isOwn || BAD_DATA.test(String(databaseCause(error).code));
}

/** An import can bring outlines past their retention, whose partition any replica may have dropped since we made it. */
async function preparePartitions(db: Database, days: number[]): Promise<void> {
  for (const day of new Set(days)) {
    if (day > Date.now() - DAY_MS) await ensurePartitions(db, [outlinesPartitioning], [day]);
    else await createPartition(db, outlinesPartitioning, day);
  }
}

/**
 * A batch that fails is made smaller until the outline at fault stands alone, and is taken out of the others' way.
 * Gives the size of the next batch.
 */
export async function getPast(
  db: Database,
  { calls, first }: HeldBatch,
  error: unknown,
  { log }: WorkerOptions,
): Promise<number> {
  if (calls > 1) return Math.ceil(calls / 4);
  if (!first) throw error;
  if (isQueryTimeout(error)) {
    await sendToBack(db, first.ordinal);
    throw error;
  }
  await removeQueued(db, [first.ordinal]);
  log?.error({ err: databaseCause(error), call: first.id }, "an outline could not be diagnosed");
  return 1;
}

async function drain(db: Database, lane: Lane, options: WorkerOptions, work: Work): Promise<void> {
  const limits = { ...DIAGNOSIS_LIMITS, ...options.limits };
  let [calls, alone] = [options.firstBatchCalls ?? limits.batchCalls, false];
  // Shards take turns, so that a backlog in one keeps no other waiting.
  const servedAt = new Map<number, number>();
  for (let turn = 1; ; turn++) {
    const shards = await waitingShards(db, lane === "aside");
    if (shards.length === 0) return;
    shards.sort((a, b) => (servedAt.get(a.shard) ?? 0) - (servedAt.get(b.shard) ?? 0));
    await preparePartitions(
      db,
      shards.flatMap(({ days }) => days),
    );
    let batch: HeldBatch = { calls };
    const onRead = ([first, ...rest]: QueueEntry[]): void => {
      if (first) batch = { calls: 1 + rest.length, first: { ordinal: first.ordinal, id: first.id } };
      options.onBatch?.(batch);
    };
    try {
      const done = await attemptBatch(db, { lane, shards, calls, alone, limits, onRead });
      if (!done) return;
      const { plan, claimed } = done;
      for (const shard of claimed) servedAt.set(shard, turn);
      work.resumed += plan.resumedCalls;
      work.replayed += plan.done.length - plan.resumedCalls;
      [calls, alone] = [Math.min(calls * 2, limits.batchCalls), false];
    } catch (error) {
      // A long replay must never hold the lock, so aside it just tries again.
      if (error instanceof Overtaken) alone = lane === "main";
      else if (!(error instanceof BatchTooHeavy || isFaultOfData(error) || isQueryTimeout(error))) throw error;
      else calls = await getPast(db, batch, error, options);
    }
  }
}

/** Works until the queue holds nothing but what other replicas are working on. */
export async function diagnoseQueued(db: Database, options: WorkerOptions = {}): Promise<Work> {
  const work = { resumed: 0, replayed: 0 };
  for (const lane of options.lane ? [options.lane] : (["main", "aside"] as const)) await drain(db, lane, options, work);
  return work;
}
