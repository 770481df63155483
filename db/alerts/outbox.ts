import { eq, sql } from "drizzle-orm";
import type { AlertEvent } from "@/domain/alerts/alert";
import { type Heard, isEnd, NOTICE_KINDS, type Word } from "@/domain/alerts/word";
import { grouped } from "@/domain/grouped";
import { toIso } from "@/domain/time";
import type { Executor } from "../client";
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
export const IS_EARLIER_END = sql`earlier.notice in ${NOTICE_KINDS.filter((kind) => isEnd({ kind }))} and earlier.reached = '[]'`;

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

export async function withdraw(tx: Executor, messages: readonly { id: string }[]): Promise<void> {
  if (messages.length === 0) return;
  const ids = uuidArray(messages.map(({ id }) => id));
  await tx.execute(sql`update alert_deliveries set status = 'skipped' where id = any(${ids})`);
}

/** For messages that were never tried, and whose news a later one carries. They would only clutter the log. */
export async function discard(tx: Executor, messages: readonly Waiting[]): Promise<void> {
  if (messages.length === 0) return;
  await tx.execute(sql`delete from alert_deliveries where id = any(${uuidArray(messages.map(({ id }) => id))})`);
}
