import { sql } from "drizzle-orm";
import { MINUTE_MS, toIso } from "@/metrics/time";
import { type Executor, rows } from "../client";

export interface ClaimedDelivery {
  id: string;
  thread: string;
  eventIds: string[];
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

/** Takes a channel's next due delivery that has no earlier one waiting in its thread. */
export async function claimDelivery(
  db: Executor,
  channelId: string,
  now: number,
): Promise<ClaimedDelivery | undefined> {
  const [claimed] = await rows<ClaimedDelivery>(
    db,
    sql`update alert_deliveries set attempts = attempts + 1, attempted_at = ${toIso(now)}, due_at = ${toIso(now + LEASE_MS)}
      where id = (
        select id from alert_deliveries as due
        where channel_id = ${channelId} and status = 'pending' and due_at <= ${toIso(now)} and not exists (
          select from alert_deliveries as earlier where earlier.channel_id = due.channel_id
            and earlier.thread = due.thread and earlier.status = 'pending' and earlier.position < due.position)
        order by due_at, position limit 1 for update skip locked)
      returning id, thread, to_json(event_ids) as "eventIds", attempts`,
  );
  return claimed;
}
