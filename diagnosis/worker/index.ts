import type { Database } from "@/db/client";
import { type QueueEntry, removeQueued, sendToBack, waitingShards } from "@/db/diagnosis/queue";
import { databaseCause, isQueryTimeout } from "@/db/errors";
import { createPartition, ensurePartitions } from "@/db/partitions";
import { ALWAYS_KEPT_MS } from "@/db/retention";
import { outlinesPartitioning } from "@/db/schema/diagnosis";
import { attemptBatch, Overtaken } from "./attempt";
import type { Lane } from "./batch";
import { BatchTooHeavy, DIAGNOSIS_LIMITS, type DiagnosisLimits } from "./limits";
import { afterFailure, afterSuccess, inTurn, NEW_ROTA, type Rota, withoutEmptied } from "./rota";

/** What must be known of a batch to get past it, should it fail. */
export interface HeldBatch {
  rota: Rota;
  shards: number[];
  calls: number;
  first?: Pick<QueueEntry, "ordinal" | "id">;
}

export interface WorkerOptions {
  log?: { error: (details: object, message: string) => void };
  /** By default one lane after the other. A server gives each a thread. */
  lane?: Lane;
  limits?: Partial<DiagnosisLimits>;
  /** Where a thread that ran out of memory left off. */
  rota?: Rota;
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
    if (day > Date.now() - ALWAYS_KEPT_MS) await ensurePartitions(db, [outlinesPartitioning], [day]);
    else await createPartition(db, outlinesPartitioning, day);
  }
}

/** A batch that fails is made smaller until the outline at fault stands alone, and is taken out of the others' way. */
export async function getPast(
  db: Database,
  { rota, shards, calls, first }: HeldBatch,
  error: unknown,
  { log }: WorkerOptions,
): Promise<Rota> {
  if (calls <= 1) {
    if (!first) throw error;
    if (isQueryTimeout(error)) {
      await sendToBack(db, first.ordinal);
      throw error;
    }
    await removeQueued(db, [first.ordinal]);
    log?.error({ err: databaseCause(error), call: first.id }, "an outline could not be diagnosed");
  }
  return afterFailure(rota, shards, calls);
}

async function drain(db: Database, lane: Lane, options: WorkerOptions, work: Work): Promise<void> {
  const limits = { ...DIAGNOSIS_LIMITS, ...options.limits };
  let [rota, alone] = [options.rota ?? NEW_ROTA, false];
  for (;;) {
    const shards = inTurn(await waitingShards(db, lane === "aside"), rota);
    if (shards.length === 0) return;
    rota = withoutEmptied(rota, shards);
    await preparePartitions(
      db,
      shards.flatMap(({ days }) => days),
    );
    let batch: HeldBatch = { rota, shards: [], calls: 0 };
    const onClaim = (shards: number[], calls: number): void => {
      batch = { rota, shards, calls };
    };
    const onRead = ([first, ...rest]: QueueEntry[]): void => {
      if (first) batch = { ...batch, calls: 1 + rest.length, first: { ordinal: first.ordinal, id: first.id } };
      options.onBatch?.(batch);
    };
    try {
      const plan = await attemptBatch(db, { lane, shards, divided: rota.divided, alone, limits, onClaim, onRead });
      if (!plan) return;
      work.resumed += plan.resumedCalls;
      work.replayed += plan.done.length - plan.resumedCalls;
      [rota, alone] = [afterSuccess(rota, batch.shards, limits.batchCalls), false];
    } catch (error) {
      // A long replay must never hold the lock, so aside it just tries again.
      if (error instanceof Overtaken) alone = lane === "main";
      else if (!(error instanceof BatchTooHeavy || isFaultOfData(error) || isQueryTimeout(error))) throw error;
      else rota = await getPast(db, batch, error, options);
    }
  }
}

/** Works until the queue holds nothing but what other replicas are working on. */
export async function diagnoseQueued(db: Database, options: WorkerOptions = {}): Promise<Work> {
  const work = { resumed: 0, replayed: 0 };
  for (const lane of options.lane ? [options.lane] : (["main", "aside"] as const)) await drain(db, lane, options, work);
  return work;
}
