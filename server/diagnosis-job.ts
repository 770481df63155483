import type { Logger } from "pino";
import type { Database } from "@/db/client";
import { getPast, type HeldBatch } from "@/diagnosis/worker";
import type { ShardOrder } from "@/diagnosis/worker/shard-order";
import type { Job } from "./scheduler";
import { runThread } from "./thread";

/** What the diagnosis's thread is started with. */
export interface ThreadStart {
  databaseUrl: string;
  order?: ShardOrder;
}

interface Context {
  db: Database;
  databaseUrl: string;
  log: Logger;
}

/** A thread cannot catch the end of its own heap, so it says which batch it holds, and that batch is dealt with here. */
export function diagnosisJob(threadFile: string, { db, databaseUrl, log }: Context): Job {
  const start: ThreadStart = { databaseUrl };
  async function run(stopping: AbortSignal): Promise<void> {
    let held: HeldBatch | undefined;
    try {
      await runThread(threadFile, start, stopping, (batch: HeldBatch) => {
        held = batch;
      });
    } catch (error) {
      const isOutOfMemory = (error as NodeJS.ErrnoException).code === "ERR_WORKER_OUT_OF_MEMORY";
      if (isOutOfMemory && held) start.order = await getPast(db, held, error, { log });
      throw error;
    }
  }
  return { name: "thread for the diagnosis", everyMs: 5_000, run };
}
