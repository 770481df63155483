import { sql } from "drizzle-orm";
import type { Database, Executor } from "@/db/client";
import { beginBatch, lockForBatch } from "@/db/diagnosis/lock";
import { claimShards, fairShare, type QueueEntry, readQueued, type WaitingShard } from "@/db/diagnosis/queue";
import { type Lane, lineagesChanged, type Plan, planBatch, storePlan } from "./batch";
import { BatchState } from "./batch-state";
import type { DiagnosisLimits } from "./limits";
import type { Rota } from "./rota";

export interface Attempt {
  lane: Lane;
  /** In the order of their turn. */
  shards: WaitingShard[];
  divided: Rota["divided"];
  /** Keeps every other replica from storing a batch meanwhile, so that this one cannot be overtaken. */
  alone: boolean;
  limits: DiagnosisLimits;
  /** Told the batch's shards, and how many calls it may hold. */
  onClaim: (shards: number[], calls: number) => void;
  /** Told what the batch holds, before any of it is judged. */
  onRead: (entries: QueueEntry[]) => void;
}

/** What the batch read has been changed by another replica, or by an erasure. */
export class Overtaken extends Error {}

const KEEP_ALIVE_MS = 20_000;

/** Keeps the transaction from timing out during a long replay. */
function keepingAlive(tx: Executor): () => Promise<void> {
  let spokeAt = performance.now();
  return async () => {
    if (performance.now() - spokeAt < KEEP_ALIVE_MS) return;
    await tx.execute(sql`select`);
    spokeAt = performance.now();
  };
}

/**
 * Diagnoses one batch in one transaction, so a crash neither loses nor repeats any of it. Replicas work out their
 * batches side by side, and take the lock only to store them. Undefined if others hold all the waiting shards.
 */
export function attemptBatch(db: Database, attempt: Attempt): Promise<Plan | undefined> {
  const { lane, shards, divided, alone, limits } = attempt;
  return db.transaction(async (tx) => {
    const claimed = await claimShards(tx, shards, Object.keys(divided).length > 0 ? 1 : fairShare(shards));
    if (claimed[0] === undefined) return undefined;
    const calls = Math.min(divided[claimed[0]] ?? Infinity, limits.batchCalls);
    attempt.onClaim(claimed, calls);
    const begun = await beginBatch(tx, alone);
    const days = shards.flatMap(({ days }) => days);
    const entries = await readQueued(tx, { shards: claimed, days, calls, bytes: limits.batchBytes });
    attempt.onRead(entries);
    const state = new BatchState(tx, limits);
    const plan = await planBatch(entries, lane, state, keepingAlive(tx));

    const since = await lockForBatch(tx, begun);
    const overtaken =
      since.removals > 0 || (await lineagesChanged(state)) || (since.batches > 0 && (await state.anchors.hasChanged()));
    if (overtaken || !(await storePlan(state, plan))) throw new Overtaken();
    return plan;
  });
}
