import { and, desc, eq, sql } from "drizzle-orm";
import type { Limit } from "@/domain/access/limit";
import type { DeliveryRecord } from "@/domain/alerts/channel";
import type { Executor } from "../client";
import { alertDeliveries } from "../schema/outbox";
import { type DeliveryAttempt, recordAttempt } from "./claims";
import { isEventInside } from "./events";

const LOG_LENGTH = 200;
const FIRST_EVENT = sql`alert_events where alert_events.id = event_ids[1]`;

/** Enters a test message in the log. It is never pending, so nothing retries it. */
export async function logTestDelivery(db: Executor, attempt: DeliveryAttempt, now: number): Promise<void> {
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

/** The log outlasts a change of the channel's limit, so a limited reader gets only the messages about their own alerts. */
export async function listDeliveries(db: Executor, channelId: string, within?: Limit): Promise<DeliveryRecord[]> {
  // A message about an incident lists all its changes, whatever the channel was told.
  const ownEvents = sql`alert_events where alert_events.id = any(event_ids) and ${isEventInside(within)}`;
  const first = within ? sql`${ownEvents} order by alert_events.position limit 1` : FIRST_EVENT;
  const ruleName = sql<string | null>`(select rule ->> 'name' from ${first})`;
  const alerts = within ? sql<number>`(select count(*)::int from ${ownEvents})` : sql<number>`cardinality(event_ids)`;
  const isOwn = sql`(alert_deliveries.thread = alert_deliveries.id::text or exists (
    select from alert_events where ${isEventInside(within)}
      and (alert_events.id = event_ids[1] or (event_ids[1] is null or notice is not null) and alert_events.incident_id = alert_deliveries.incident_id)))`;
  const found = await db
    .select({ delivery: alertDeliveries, ruleName, alerts })
    .from(alertDeliveries)
    .where(and(eq(alertDeliveries.channelId, channelId), within && isOwn))
    .orderBy(desc(alertDeliveries.position))
    .limit(LOG_LENGTH);
  return found.map(({ delivery, ruleName, alerts }) => ({
    id: delivery.id,
    rule_name: ruleName,
    alerts,
    incident_id: delivery.incidentId,
    notice: delivery.notice,
    status: delivery.status,
    attempts: delivery.attempts,
    error: delivery.error,
    created_at: delivery.createdAt.toISOString(),
    attempted_at: delivery.attemptedAt?.toISOString() ?? null,
    next_attempt_at: delivery.status === "pending" ? delivery.dueAt.toISOString() : null,
  }));
}
