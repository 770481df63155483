import { type SQL, sql } from "drizzle-orm";

/** Waits for a lock that replicas share. It ends with the transaction, so it also works through a pooler. */
export function transactionLock(name: string): SQL {
  return sql`select pg_advisory_xact_lock(hashtextextended(${`bindwatch:${name}`}, 0))`;
}
