import type { Database } from "./client";

const PING_TIMEOUT_MS = 3000;

/** Throws unless a real query on a migrated table succeeds promptly. */
export async function ping(db: Database): Promise<void> {
  await db.$client`select from retention_marks limit 1`.signal(AbortSignal.timeout(PING_TIMEOUT_MS));
}
