import { desc, gte, sql } from "drizzle-orm";
import { HEALTH_LIMITS, type RefusalRow } from "@/metrics/health";
import type { Executor } from "../client";
import { isoTime } from "../iso-time";
import { ingestRefusals } from "../schema/senders";

export function recentRefusals(db: Executor, since: Date): Promise<RefusalRow[]> {
  const { reason, service, hour } = ingestRefusals;
  const count = sql<number>`sum(${ingestRefusals.count})::float8`;
  return db
    .select({ reason, service, count, last_hour: isoTime("max(hour)").mapWith(String) })
    .from(ingestRefusals)
    .where(gte(hour, since))
    .groupBy(reason, service)
    .orderBy(desc(count), reason, service)
    .limit(HEALTH_LIMITS.rows);
}
