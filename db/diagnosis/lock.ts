import { sql } from "drizzle-orm";
import { type Executor, rows } from "../client";
import { transactionLock } from "../sql/locks";
import { localSettings } from "../sql/settings";

/** How often outlines, lineages and findings have been changed, by a batch and by a removal. */
export interface Changes {
  batches: number;
  removals: number;
}

async function setUp(tx: Executor, settings: Record<string, string> = {}): Promise<void> {
  await tx.execute(localSettings({ jit: "off", ...settings }));
  // This frees the locks of a replica that freezes or loses its network. Sent apart, it does not reach the workers of
  // Citus, which wait idle while a batch is judged.
  await tx.execute(sql`select set_config('idle_in_transaction_session_timeout', '120s', true)`);
}

/** A new table or partition grows faster than its statistics, so Postgres would scan it where a few rows are needed. */
export const setUpLookUps = (tx: Executor): Promise<void> => setUp(tx, { enable_seqscan: "off" });

/** Takes the lock that every change needs, until the transaction ends. Gives the counts from before this change. */
async function lockAndCount(tx: Executor, { batches, removals }: Changes): Promise<Changes> {
  await tx.execute(transactionLock("diagnosis"));
  const [before] = await rows<Changes>(
    tx,
    sql`insert into diagnosis_changes as counts (id, batches, removals) values (true, ${batches}, ${removals})
      on conflict (id) do update
        set batches = counts.batches + excluded.batches, removals = counts.removals + excluded.removals
      returning (batches - ${batches})::float8 as batches, (removals - ${removals})::float8 as removals`,
  );
  return before as Changes;
}

/** Take it before deleting outlines, lineages or findings. Every batch under way then starts again. */
export async function lockForRemoval(tx: Executor): Promise<Changes> {
  await setUp(tx);
  return lockAndCount(tx, { batches: 0, removals: 1 });
}

/** Run it before a batch reads anything. `alone` takes the lock at once. */
export async function beginBatch(tx: Executor, alone: boolean): Promise<Changes> {
  if (alone) await tx.execute(transactionLock("diagnosis"));
  await setUpLookUps(tx);
  const [begun] = await rows<Changes>(
    tx,
    sql`select coalesce(max(batches), 0)::float8 as batches, coalesce(max(removals), 0)::float8 as removals from diagnosis_changes`,
  );
  return begun as Changes;
}

/** Take it before storing a batch. Gives what others have changed since the batch began. */
export async function lockForBatch(tx: Executor, begun: Changes): Promise<Changes> {
  const { batches, removals } = await lockAndCount(tx, { batches: 1, removals: 0 });
  return { batches: batches - begun.batches, removals: removals - begun.removals };
}
