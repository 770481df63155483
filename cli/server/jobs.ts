import type { Logger } from "pino";
import { alertJobs } from "@/alerts/jobs";
import { applyRetention } from "@/db/apply-retention";
import type { Database } from "@/db/client";
import type { Retention } from "@/db/retention";
import { diagnoseQueued } from "@/ingest/diagnosis-worker";
import { HOUR_MS } from "@/metrics/time";
import type { Job } from "./scheduler";

export interface JobContext {
  db: Database;
  log: Logger;
  retention: Retention;
  /** The address for links. */
  origin: string;
}

/** Every replica runs all of these; each coordinates with its twins through Postgres. */
export function backgroundJobs({ db, log, retention, origin }: JobContext): Job[] {
  return [
    { name: "retention", everyMs: HOUR_MS, run: () => applyRetention(db, retention) },
    { name: "diagnosis", everyMs: 500, run: (stopping) => diagnoseQueued(db, { log, stopping }) },
    ...alertJobs({ db, log, publicUrl: origin }),
  ];
}
