import { and, eq, sql } from "drizzle-orm";
import type { AlertEvent } from "@/domain/alerts/alert";
import { type Heard, isEnd, NOTICE_KINDS, type Word } from "@/domain/alerts/word";
import { grouped } from "@/domain/grouped";
import { MINUTE_MS, toIso } from "@/domain/time";
import { type Executor, rows } from "../client";
import { alertChannels } from "../schema/alerts";
import { alertDeliveries, alertThreads } from "../schema/outbox";
import { chunksOf, uuidArray } from "./bulk";

// Whoever changes a thread or its queue holds the lock on incidents.

export interface Waiting {
  id: string;
  word: Word;
  sending: boolean;
  attempts: number;
  dueAt: number;
}

export interface StoredThread {
  channelId: string;
  name: string;
  incidentId: string | null;
  heard: Heard | null;
  queue: Waiting[];
}

export async function loadThreads(tx: Executor, name?: string): Promise<StoredThread[]> {
  const threads = await tx
    .select()
    .from(alertThreads)
    .where(name === undefined ? undefined : eq(alertThreads.name, name));
  if (threads.length === 0) return [];
  const pending = await tx
    .select()
    .from(alertDeliveries)
    .where(eq(alertDeliveries.status, "pending"))
    .orderBy(alertDeliveries.position);
  const queues = grouped(pending, ({ channelId, thread }) => channelId + thread);
  return threads.map((thread) => ({
    ...thread,
    queue: (queues.get(thread.channelId + thread.name) ?? []).flatMap(({ id, word, sending, attempts, dueAt }) =>
      word ? { id, word, sending, attempts, dueAt: dueAt.getTime() } : [],
    ),
  }));
}

export async function forgetThreads(tx: Executor, threads: readonly StoredThread[]): Promise<void> {
  for (const chunk of chunksOf(threads)) {
    const keys = chunk.map(({ channelId, name }) => sql`(${channelId}::uuid, ${name})`);
    await tx.delete(alertThreads).where(sql`(channel_id, name) in (${sql.join(keys, sql`, `)})`);
  }
}

export interface Outgoing {
  channelId: string;
  thread: string;
  incidentId: string | null;
  /** For a message about one alert. */
  event?: AlertEvent;
  word: Word;
  dueAt: number;
}

/**
 * The end of an earlier incident, which every later message to people waits for. Otherwise a retried "Resolved" could
 * be the last word on a service that is firing again. One recipient's full mailbox holds nobody else up.
 */
const IS_EARLIER_END = sql`earlier.notice in ${NOTICE_KINDS.filter((kind) => isEnd({ kind }))} and earlier.reached = '[]'`;

export async function enqueue(tx: Executor, outgoing: readonly Outgoing[], now: number): Promise<void> {
  for (const chunk of chunksOf(outgoing)) {
    // A new message must not wait out the long pauses that an old one has worked up to.
    await tx.execute(sql`update alert_deliveries as earlier set due_at = ${toIso(now)}, attempts = 1
      where status = 'pending' and not sending and attempts > 1 and ${IS_EARLIER_END}
        and channel_id = any(${uuidArray(chunk.map(({ channelId }) => channelId))})`);
    await tx
      .insert(alertThreads)
      .values(chunk.map(({ channelId, thread, incidentId }) => ({ channelId, name: thread, incidentId })))
      .onConflictDoNothing();
    await tx.insert(alertDeliveries).values(
      chunk.map(({ event, dueAt, ...message }) => ({
        ...message,
        notice: event ? null : message.word.kind,
        eventIds: event
          ? [event.id]
          : sql`array(select id from alert_events where incident_id = ${message.incidentId} order by position)`,
        createdAt: new Date(now),
        dueAt: new Date(dueAt),
      })),
    );
  }
}

export async function withdraw(tx: Executor, messages: readonly Waiting[]): Promise<void> {
  if (messages.length === 0) return;
  const ids = uuidArray(messages.map(({ id }) => id));
  await tx.execute(sql`update alert_deliveries set status = 'skipped' where id = any(${ids})`);
}

/** For messages that were never tried, and whose news a later one carries. They would only clutter the log. */
export async function discard(tx: Executor, messages: readonly Waiting[]): Promise<void> {
  if (messages.length === 0) return;
  await tx.execute(sql`delete from alert_deliveries where id = any(${uuidArray(messages.map(({ id }) => id))})`);
}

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
