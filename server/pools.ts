import type { PoolOptions } from "@/db/client";
import { INGEST_LIMITS } from "@/ingest/handler";

const JOB_SECONDS = 60;

/** Each kind of work has a pool of its own, as the pages do, so that none can starve another. */
export const POOLS = {
  ingest: { max: 4, timeoutSeconds: INGEST_LIMITS.databaseSeconds },
  jobs: { max: 3, timeoutSeconds: JOB_SECONDS },
  diagnosis: { max: 1, timeoutSeconds: JOB_SECONDS },
  migration: { max: 1, timeoutSeconds: 0 },
} satisfies Record<string, PoolOptions>;
