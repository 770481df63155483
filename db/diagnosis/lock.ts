import { sql } from "drizzle-orm";
import type { Executor } from "../client";
import { transactionLock } from "../locks";

/** Whoever changes outlines, lineages or findings holds this until the end of the transaction. */
export async function lockDiagnosis(tx: Executor): Promise<void> {
  // The timeout frees the lock when its holder freezes or loses its network.
  await tx.execute(sql`select set_config('jit', 'off', true),
    set_config('idle_in_transaction_session_timeout', '120s', true)`);
  await tx.execute(transactionLock("diagnosis"));
}
