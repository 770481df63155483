import type { Logger } from "pino";
import type { Database } from "@/db/client";
import { getPast, type HeldBatch } from "@/diagnosis/worker";
import type { Lane } from "@/diagnosis/worker/batch";
import type { Rota } from "@/diagnosis/worker/rota";
import type { Job } from "./scheduler";
import { runThread } from "./thread";

/** What a lane's thread is started with. */
export interface LaneStart {
  name: string;
  lane: Lane;
  databaseUrl: string;
  rota?: Rota;
}

interface Context {
  db: Database;
  databaseUrl: string;
  log: Logger;
}

const LANE_NAMES: Record<Lane, string> = { main: "diagnosis", aside: "diagnosis of long histories" };

/** A thread cannot catch the end of its own heap, so it says which batch it holds, and that batch is dealt with here. */
function laneJob(lane: Lane, threadFile: string, { db, databaseUrl, log }: Context): Job {
  const start: LaneStart = { name: LANE_NAMES[lane], lane, databaseUrl };
  async function run(stopping: AbortSignal): Promise<void> {
    let held: HeldBatch | undefined;
    try {
      await runThread(threadFile, start, stopping, (batch: HeldBatch) => {
        held = batch;
      });
    } catch (error) {
      const isOutOfMemory = (error as NodeJS.ErrnoException).code === "ERR_WORKER_OUT_OF_MEMORY";
      if (isOutOfMemory && held) start.rota = await getPast(db, held, error, { log });
      throw error;
    }
  }
  return { name: `thread for the ${start.name}`, everyMs: 5_000, run };
}

/** Each lane has a thread, so that a long replay, or its crash, cannot stop the live calls. */
export function diagnosisJobs(threadFile: string, context: Context): Job[] {
  return (Object.keys(LANE_NAMES) as Lane[]).map((lane) => laneJob(lane, threadFile, context));
}
