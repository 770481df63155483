import { randomUUID } from "node:crypto";
import { listChannels, type StoredChannel } from "@/db/alerts/channels";
import { insertEvents } from "@/db/alerts/events";
import {
  discard,
  enqueue,
  forgetThreads,
  loadThreads,
  type Outgoing,
  type StoredThread,
  type Waiting,
  withdraw,
} from "@/db/alerts/outbox";
import { listSilences } from "@/db/alerts/silences";
import type { Executor } from "@/db/client";
import { findIncidents, lockIncidents, openIncidents } from "@/db/incidents/incidents";
import { membersByIncident } from "@/db/incidents/members";
import { type AlertEvent, OPEN_STATES } from "@/domain/alerts/alert";
import type { Severity } from "@/domain/alerts/options";
import { isSilenced } from "@/domain/alerts/silence";
import { isEnd, type Word } from "@/domain/alerts/word";
import { grouped } from "@/domain/grouped";
import type { Disk } from "@/domain/health/disk";
import { kindOf } from "../channels/kinds";
import { listAlerts } from "../list-alerts";
import { type Listener, plan, type Status } from "./plan";
import {
  alertThread,
  alertTopic,
  concerns,
  DISK_THREAD,
  diskTopic,
  endedAlertTopic,
  incidentTopic,
  type Topic,
} from "./topics";

/** Each wait is longer than the gap between evaluations, so alerts from two in a row still share one message. */
const GATHER_MS: Record<Severity, number> = { page: 15_000, ticket: 30_000 };

const NOTHING_NEW: Status = { state: "quiet", silenced: false };

function listenerOf({ settings, error }: StoredChannel): Listener {
  return { audience: kindOf(settings).audience, paused: settings.paused, failing: error !== null };
}

function dueTime(word: Word, topic: Topic, { audience }: Listener, replaced: readonly Waiting[], now: number): number {
  const gathers = audience === "people" && topic.incidentId !== null && !isEnd(word);
  return Math.min(now + (gathers ? GATHER_MS[word.severity] : 0), ...replaced.map(({ dueAt }) => dueAt));
}

/** Carries out the plan for each topic and channel. A thread with no topic is over, but for what is still queued. */
async function tell(
  tx: Executor,
  topics: readonly Topic[],
  threads: readonly StoredThread[],
  now: number,
  stored: readonly AlertEvent[] = [],
): Promise<void> {
  const [withdrawn, discarded]: [Waiting[], Waiting[]] = [[], []];
  const outgoing: Outgoing[] = [];
  const over: StoredThread[] = [];
  const byChannel = grouped(threads, ({ channelId }) => channelId);
  for (const channel of await listChannels(tx)) {
    const listener = listenerOf(channel);
    const own = new Map(byChannel.get(channel.id)?.map((thread) => [thread.name, thread]));
    const told = new Map(topics.filter((topic) => concerns(topic, channel)).map((topic) => [topic.thread, topic]));
    for (const name of new Set([...told.keys(), ...own.keys()])) {
      const [topic, thread] = [told.get(name), own.get(name)];
      const { heard = null, queue = [] } = thread ?? {};
      const status = topic?.statusFor(channel, queue.at(-1)?.word ?? heard) ?? NOTHING_NEW;
      const { withdraw: replaced, say } = plan({ heard, queue }, status, listener, randomUUID());
      for (const message of replaced) (say && message.attempts === 0 ? discarded : withdrawn).push(message);
      if (say && topic) {
        const dueAt = dueTime(say, topic, listener, replaced, now);
        const { incidentId, event } = topic;
        outgoing.push({ channelId: channel.id, thread: name, incidentId, event, word: say, dueAt });
      } else if (thread && replaced.length === queue.length && (!topic || !heard || status.state === "ended")) {
        over.push(thread);
      }
    }
  }
  const events = new Set(outgoing.flatMap(({ event }) => event ?? []));
  for (const event of stored) events.delete(event);
  await insertEvents(tx, [...events]);
  await withdraw(tx, withdrawn);
  await discard(tx, discarded);
  await forgetThreads(tx, over);
  await enqueue(tx, outgoing, now);
}

/**
 * Queues what each channel is owed about incidents and alerts, and takes back what it no longer is. `events` are the
 * changes that this transaction has just recorded.
 */
export async function tellChannels(tx: Executor, now: number, events: readonly AlertEvent[] = []): Promise<void> {
  await lockIncidents(tx);
  const threads = (await loadThreads(tx)).filter(({ name }) => name !== DISK_THREAD);
  const followed = [...(await openIncidents(tx)).map(({ id }) => id), ...threads.flatMap((t) => t.incidentId ?? [])];
  const ids = [...new Set(followed)];
  const members = await membersByIncident(tx, ids, now);
  const open = (await listAlerts(tx, now)).filter(({ state }) => OPEN_STATES.includes(state));
  const firings = new Map(events.filter(({ state }) => state === "firing").map((event) => [alertThread(event), event]));
  const ends = events.filter(({ previous, state }) => OPEN_STATES.includes(previous) && !OPEN_STATES.includes(state));
  const silences = await listSilences(tx, now);
  const topics = [
    ...(await findIncidents(tx, ids)).map((incident) => incidentTopic(incident, members.get(incident.id) ?? [])),
    ...open.map((alert) => alertTopic(alert, now, firings.get(alertThread(alert)))),
    ...ends.map((event) => endedAlertTopic(event, isSilenced(silences, event.rule, event.group))),
  ];
  await tell(tx, topics, threads, now, events);
}

export const WATCH_DISK_EVERY_MS = 5_000;

export async function tellOfDisk(db: Executor, disk: Disk | undefined, now: number): Promise<void> {
  if (!disk) return;
  await db.transaction(async (tx) => {
    await lockIncidents(tx);
    await tell(tx, [diskTopic(disk, await listChannels(tx))], await loadThreads(tx, DISK_THREAD), now);
  });
}
