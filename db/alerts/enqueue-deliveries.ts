import { sql } from "drizzle-orm";
import { toIso } from "@/metrics/time";
import { type Executor, rows } from "../client";
import { alertDeliveries } from "../schema/alerts";
import { chunksOf } from "./chunks";
import { uuidArray } from "./events";

export interface Outgoing {
  channelId: string;
  thread: string;
  eventIds: string[];
  /** Lets further changes join: the message waits this long, and this long after the one before it. */
  gather?: { waitMs: number; intervalMs: number };
}

async function joinUnsent(tx: Executor, { channelId, thread, eventIds }: Outgoing): Promise<boolean> {
  const joined = await rows(
    tx,
    sql`update alert_deliveries set event_ids = event_ids || ${uuidArray(eventIds)}
      where channel_id = ${channelId} and thread = ${thread} and attempts = 0 returning id`,
  );
  return joined.length > 0;
}

export async function enqueueDeliveries(tx: Executor, outgoing: readonly Outgoing[], now: number): Promise<void> {
  const fresh = [];
  for (const message of outgoing) {
    const { gather, ...delivery } = message;
    if (gather && (await joinUnsent(tx, message))) continue;
    const dueAt = gather
      ? sql`greatest(${toIso(now + gather.waitMs)}::timestamptz, (
          select max(attempted_at) + ${gather.intervalMs} * interval '1 ms' from alert_deliveries
          where channel_id = ${delivery.channelId} and thread = ${delivery.thread}))`
      : new Date(now);
    fresh.push({ ...delivery, createdAt: new Date(now), dueAt });
  }
  for (const chunk of chunksOf(fresh)) await tx.insert(alertDeliveries).values(chunk);
}
