/** Taking a channel's next message from the outbox, and recording how its attempt went. */

import { and, eq, sql } from "drizzle-orm";
import type { Heard, Word } from "@/domain/alerts/word";
import { MINUTE_MS, toIso } from "@/domain/time";
import { type Executor, rows } from "../client";
import { alertChannels } from "../schema/alerts";
import { alertDeliveries, alertThreads } from "../schema/outbox";
import { IS_EARLIER_END } from "./outbox";

export interface Claimed {
  id: string;
  channelId: string;
  thread: string;
  eventIds: string[];
  incidentId: string | null;
  word: Word;
  reached: string[];
  attempts: number;
}

/** Longer than any attempt. If the process dies in one, another takes the delivery up after this. */
const LEASE_MS = MINUTE_MS;

export async function channelsWithDueDeliveries(db: Executor, now: number): Promise<string[]> {
  const due = await rows<{ channel_id: string }>(
    db,
    sql`select distinct channel_id from alert_deliveries where status = 'pending' and due_at <= ${toIso(now)}`,
  );
  return due.map((row) => row.channel_id);
}

export async function restChannel(tx: Executor, channelId: string, until: number): Promise<void> {
  await tx.execute(sql`update alert_channels set rests_until = ${toIso(until)} where id = ${channelId}`);
}

/** Takes a channel's next due delivery that waits for no earlier one, at most one in every `paceMs`. */
export async function claimDelivery(
  tx: Executor,
  channelId: string,
  now: number,
  { paceMs = 0, endsFirst = false } = {},
): Promise<Claimed | undefined> {
  const [claimed] = await rows<Claimed>(
    tx,
    sql`update alert_deliveries
      set sending = true, attempts = attempts + 1, attempted_at = ${toIso(now)}, due_at = ${toIso(now + LEASE_MS)}
      where id = (
        select id from alert_deliveries as due
        where channel_id = ${channelId} and status = 'pending' and due_at <= ${toIso(now)}
          and not exists (select from alert_channels where id = ${channelId} and rests_until > ${toIso(now)})
          and not exists (
            select from alert_deliveries as earlier
            where earlier.channel_id = due.channel_id and earlier.status = 'pending' and earlier.position < due.position
              and ${endsFirst ? sql`(earlier.thread = due.thread or ${IS_EARLIER_END})` : sql`earlier.thread = due.thread`})
        order by due_at, position limit 1)
      returning id, channel_id as "channelId", thread, to_json(event_ids) as "eventIds", incident_id as "incidentId",
        word, reached, attempts`,
  );
  if (claimed && paceMs > 0) await restChannel(tx, channelId, now + paceMs);
  return claimed;
}

/** Gives a claim back, without counting it as an attempt. */
export async function postponeDelivery(tx: Executor, id: string, until: number): Promise<void> {
  await tx.execute(sql`update alert_deliveries
    set sending = false, attempts = attempts - 1, attempted_at = case when attempts > 1 then attempted_at end,
      due_at = ${toIso(until)}
    where id = ${id}`);
}

export interface DeliveryAttempt {
  id: string;
  channelId: string;
  error?: string;
  /** Left out when a failure is final. */
  retryAt?: number;
  reached?: string[];
}

/** False if the delivery was erased during the attempt. */
export async function recordAttempt(tx: Executor, attempt: DeliveryAttempt): Promise<boolean> {
  const { id, channelId, error = null, retryAt, reached } = attempt;
  const status = error === null ? "delivered" : retryAt === undefined ? "failed" : "pending";
  const dueAt = retryAt === undefined ? undefined : new Date(retryAt);
  await tx
    .update(alertChannels)
    .set({ error })
    .where(and(eq(alertChannels.id, channelId), sql`error is distinct from ${error}`));
  const found = await tx
    .update(alertDeliveries)
    .set({ status, sending: false, dueAt, error, reached })
    .where(eq(alertDeliveries.id, id))
    .returning({ id: alertDeliveries.id });
  return found.length > 0;
}

export async function saveHeard(tx: Executor, { channelId, thread }: Claimed, heard: Heard): Promise<void> {
  await tx
    .update(alertThreads)
    .set({ heard })
    .where(and(eq(alertThreads.channelId, channelId), eq(alertThreads.name, thread)));
}
