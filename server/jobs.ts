import type { Logger } from "pino";
import { alertJobs } from "@/alerts/jobs";
import { deleteExpiredSignIns } from "@/db/access/sign-in";
import { auditDaysFromEnv, dropOldEntries } from "@/db/audit/log";
import { storeBreakdowns } from "@/db/breakdowns/store";
import type { Database } from "@/db/client";
import { totalAccounts } from "@/db/conversations/follow";
import { applyRetention } from "@/db/retention/apply";
import type { Retention } from "@/db/retention/periods";
import { HOUR_MS, MINUTE_MS } from "@/domain/time";
import { diagnosisJob } from "./diagnosis-job";
import { packagePath } from "./package-path";
import type { Job } from "./scheduler";

const DIAGNOSIS_THREAD = packagePath("dist/diagnosis-thread.js");

export interface JobContext {
  db: Database;
  databaseUrl: string;
  log: Logger;
  retention: Retention;
  /** The address for links. */
  origin: string;
}

/** Every replica runs all of these; each coordinates with its twins through Postgres. */
export function backgroundJobs({ db, databaseUrl, log, retention, origin }: JobContext): Job[] {
  return [
    { name: "retention", everyMs: HOUR_MS, run: () => applyRetention(db, retention) },
    { name: "audit retention", everyMs: HOUR_MS, run: () => dropOldEntries(db, auditDaysFromEnv()) },
    { name: "expired sign-ins", everyMs: HOUR_MS, run: () => deleteExpiredSignIns(db) },
    diagnosisJob(DIAGNOSIS_THREAD, { db, databaseUrl, log }),
    { name: "totals of accounts", everyMs: MINUTE_MS, run: (stopping) => totalAccounts(db, undefined, stopping) },
    { name: "breakdowns", everyMs: MINUTE_MS, run: (stopping) => storeBreakdowns(db, Date.now(), stopping) },
    ...alertJobs({ db, log, publicUrl: origin }),
  ];
}
