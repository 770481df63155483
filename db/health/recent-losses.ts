import { desc, gte, sql } from "drizzle-orm";
import { HEALTH_LIMITS, type LossRow } from "@/metrics/health";
import type { Executor } from "../client";
import { isoTime } from "../iso-time";
import { senders } from "../schema/senders";

/** The totals that grew since then. Each counts from its process's start, which can be earlier. */
export function recentLosses(db: Executor, since: Date): Promise<LossRow[]> {
  const { reason, service, environment, lastSeen } = senders;
  const count = sql<number>`sum(${senders.count})::float8`;
  return db
    .select({ reason, service, environment, count, last_seen: isoTime("max(last_seen)").mapWith(String) })
    .from(senders)
    .where(gte(lastSeen, since))
    .groupBy(reason, service, environment)
    .orderBy(desc(count), reason, service, environment)
    .limit(HEALTH_LIMITS.rows);
}
