import { and, desc, eq, sql } from "drizzle-orm";
import type { DeliveryRecord } from "@/metrics/alert-channel";
import type { Executor } from "../client";
import { alertChannels, alertDeliveries } from "../schema/alerts";

const LOG_LENGTH = 200;

export interface Attempt {
  id: string;
  channelId: string;
  error?: string;
  /** Left out when a failure is final. */
  retryAt?: number;
}

export async function recordAttempt(db: Executor, { id, channelId, error, retryAt }: Attempt): Promise<void> {
  const status = error === undefined ? "delivered" : retryAt === undefined ? "failed" : "pending";
  const dueAt = retryAt === undefined ? undefined : new Date(retryAt);
  await db
    .update(alertDeliveries)
    .set({ status, dueAt, error: error ?? null })
    .where(eq(alertDeliveries.id, id));
  await db
    .update(alertChannels)
    .set({ error: error ?? null })
    .where(and(eq(alertChannels.id, channelId), sql`error is distinct from ${error ?? null}`));
}

/** Enters a test message in the log. It is never pending, so nothing retries it. */
export async function logTestDelivery(db: Executor, attempt: Attempt, now: number): Promise<void> {
  const { id, channelId } = attempt;
  const time = new Date(now);
  await db.transaction(async (tx) => {
    await tx.insert(alertDeliveries).values({
      id,
      channelId,
      thread: id,
      eventIds: [],
      attempts: 1,
      createdAt: time,
      dueAt: time,
      attemptedAt: time,
    });
    await recordAttempt(tx, attempt);
  });
}

export async function listDeliveries(db: Executor, channelId: string): Promise<DeliveryRecord[]> {
  const ruleName = sql<string | null>`(select rule ->> 'name' from alert_events where alert_events.id = event_ids[1])`;
  const found = await db
    .select({ delivery: alertDeliveries, ruleName })
    .from(alertDeliveries)
    .where(eq(alertDeliveries.channelId, channelId))
    .orderBy(desc(alertDeliveries.position))
    .limit(LOG_LENGTH);
  return found.map(({ delivery, ruleName }) => ({
    id: delivery.id,
    rule_name: ruleName,
    alerts: delivery.eventIds.length,
    status: delivery.status,
    attempts: delivery.attempts,
    error: delivery.error,
    created_at: delivery.createdAt.toISOString(),
    attempted_at: delivery.attemptedAt?.toISOString() ?? null,
    next_attempt_at: delivery.status === "pending" ? delivery.dueAt.toISOString() : null,
  }));
}
