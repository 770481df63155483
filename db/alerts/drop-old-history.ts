import { sql } from "drizzle-orm";
import { DAY_MS, toIso } from "@/metrics/time";
import type { Executor } from "../client";

const HISTORY_MS = 90 * DAY_MS;

export async function dropOldHistory(db: Executor, now: number): Promise<void> {
  const before = toIso(now - HISTORY_MS);
  // Deliveries go first, so that none is left without its events.
  await db.execute(sql`delete from alert_deliveries where created_at < ${before}`);
  await db.execute(sql`delete from alert_events where time < ${before}`);
  await db.execute(sql`delete from alert_silences where ends_at < ${toIso(now)}`);
}
