import { eq, sql } from "drizzle-orm";
import { eraseAccountAlerts } from "../alerts/erase-account";
import { type Database, rows } from "../client";
import { eraseAccountDiagnosis } from "../diagnosis/erase-account";
import { estimatedIds } from "../schema/calls";
import { dailyAccountSources } from "../schema/rollups";
import { eraseDay } from "./erase-day";

export interface Erasure {
  account: string;
  erased_attempts: number;
}

/**
 * Removes an account from every table. It goes a day at a time, so that ingest never waits long and every figure is
 * consistent throughout. If it is interrupted, running it again finishes it.
 */
export async function eraseAccount(db: Database, account: string): Promise<Erasure> {
  await db.transaction((tx) => eraseAccountDiagnosis(tx, account));
  const days = await db
    .selectDistinct({ time: dailyAccountSources.time })
    .from(dailyAccountSources)
    .where(eq(dailyAccountSources.account, account));

  let attempts = 0;
  const settingsIds = new Set<string>();
  for (const { time } of days) {
    const erased = await eraseDay(db, account, time.getTime());
    attempts += erased.attempts;
    for (const id of erased.settingsIds) settingsIds.add(id);
  }

  // After the calls, from which an evaluation could bring the account back.
  await db.transaction((tx) => eraseAccountAlerts(tx, account));
  await db.delete(estimatedIds).where(eq(estimatedIds.account, account));
  // Settings hold an organisation's id, which may be this account's alone.
  await rows(
    db,
    sql`delete from call_settings
      where (id = any(${sql.param([...settingsIds])}::bigint[]) or settings->>'organization_id' = ${account})
      and settings->>'organization_id' is not null and not exists (select from calls where settings_id = call_settings.id)`,
  );
  return { account, erased_attempts: attempts };
}
