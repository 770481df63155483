import { and, desc, eq, inArray, sql } from "drizzle-orm";
import type { Limit } from "@/domain/access/limit";
import { TIMELINE_LENGTH, type TimelineEntry } from "@/domain/alerts/incident";
import { isChannelInside } from "@/domain/alerts/within";
import { isEventInside, toEvent } from "../alerts/events";
import type { Executor } from "../client";
import { alertChannels, alertEvents } from "../schema/alerts";
import { incidentActions } from "../schema/incidents";
import { alertDeliveries } from "../schema/outbox";

async function changes(db: Executor, id: string, within?: Limit): Promise<TimelineEntry[]> {
  const found = await db
    .select()
    .from(alertEvents)
    .where(and(eq(alertEvents.incident_id, id), isEventInside(within)))
    .orderBy(desc(alertEvents.position))
    .limit(TIMELINE_LENGTH);
  return found.map(toEvent).map((change) => ({ kind: "alert", time: change.time, change }));
}

async function channelsInside(db: Executor, within: Limit): Promise<string[]> {
  const channels = await db.select().from(alertChannels);
  return channels.filter(({ settings }) => isChannelInside(within, settings)).map(({ id }) => id);
}

async function messages(db: Executor, id: string, within?: Limit): Promise<TimelineEntry[]> {
  const { notice, status, error, attemptedAt, createdAt, incidentId, position, channelId } = alertDeliveries;
  const found = await db
    .select({ notice, status, error, attemptedAt, createdAt, channel: sql<string>`settings ->> 'name'` })
    .from(alertDeliveries)
    .innerJoin(alertChannels, eq(alertChannels.id, channelId))
    .where(and(eq(incidentId, id), within && inArray(channelId, await channelsInside(db, within))))
    .orderBy(desc(position))
    .limit(TIMELINE_LENGTH);
  return found.map(({ attemptedAt, createdAt, ...message }) => ({
    kind: "message",
    time: (attemptedAt ?? createdAt).toISOString(),
    ...message,
  }));
}

async function actions(db: Executor, id: string, within?: Limit): Promise<TimelineEntry[]> {
  const isOwn = sql`(action = 'acknowledged' or exists (
    select from alert_events where alert_events.id = any(event_ids) and ${isEventInside(within)}))`;
  const found = await db
    .select()
    .from(incidentActions)
    .where(and(eq(incidentActions.incidentId, id), within && isOwn));
  return found.map(({ time, actor, action }) => ({ kind: "action", time: time.toISOString(), actor, action }));
}

/** Newest first. Within one moment, a message stands above the change that it tells of. */
export async function loadTimeline(db: Executor, id: string, within?: Limit): Promise<TimelineEntry[]> {
  const entries = [
    ...(await messages(db, id, within)),
    ...(await actions(db, id, within)),
    ...(await changes(db, id, within)),
  ];
  return entries.sort((a, b) => b.time.localeCompare(a.time)).slice(0, TIMELINE_LENGTH);
}
