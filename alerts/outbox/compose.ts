import { sql } from "drizzle-orm";
import type { Claimed } from "@/db/alerts/claims";
import { loadEvents } from "@/db/alerts/events";
import { readSight } from "@/db/alerts/sight";
import { type Executor, rows } from "@/db/client";
import { findIncidents } from "@/db/incidents/incidents";
import { limitOf } from "@/domain/access/limit";
import type { Channel } from "@/domain/alerts/channel";
import { followsFromEdits } from "@/domain/alerts/fault";
import type { Incident } from "@/domain/alerts/incident";
import { alertsWithin, ruleInSight } from "@/domain/alerts/within";
import { isEnd } from "@/domain/alerts/word";
import { isDiskState } from "@/domain/health/disk";
import { MINUTE_MS } from "@/domain/time";
import { withFigures } from "../incidents/figures";
import { isDiagnosed } from "../incidents/grouping";
import { toIncident } from "../incidents/read";
import { endOf } from "../incidents/state-machine";
import { loadSeen } from "../incidents/within";
import type { Content } from "./message";
import { alertsFor } from "./topics";

const DIAGNOSIS_WAIT_MS = 45_000;
/** A bad release often shows as a ticket some minutes before it pages. Waiting makes one message of the two. */
const NEW_RELEASE_WAIT_MS = 10 * MINUTE_MS;

async function diagnosisIsBehind(db: Executor): Promise<boolean> {
  const [oldest] = await rows<{ late: boolean }>(
    db,
    sql`select queued_at < now() - interval '2 seconds' as late from diagnosis_queue order by ordinal limit 1`,
  );
  return oldest?.late ?? false;
}

/** Whether a first message would say more if it waited a little. */
async function isWorthWaiting(db: Executor, incident: Incident, now: number): Promise<boolean> {
  const age = now - Date.parse(incident.opened_at);
  if (incident.severity === "ticket" && incident.last_good_release && age < NEW_RELEASE_WAIT_MS) return true;
  const awaitsCause = !isDiagnosed(incident.cause) && incident.alerts.some(({ rule }) => followsFromEdits(rule));
  return awaitsCause && age < DIAGNOSIS_WAIT_MS && (await diagnosisIsBehind(db));
}

/** Gathers what a queued message is written from, with the figures of the moment at which it is sent. */
export async function compose(
  db: Executor,
  { word: { kind }, thread, incidentId, eventIds }: Claimed,
  channel: Channel,
  now: number,
): Promise<Content | "later" | "overtaken"> {
  if (isDiskState(kind)) return { about: "disk", state: kind };
  const limit = limitOf(channel.settings);
  if (!thread.startsWith("incident/")) {
    const event = (await loadEvents(db, eventIds)).at(-1);
    if (!event) return { about: "erasure" };
    // A webhook still hears how an alert ends that has left its limit, or has lost its account's name.
    const [own = event] = alertsWithin(limit, [event]);
    const told = limit ? { ...own, rule: ruleInSight(await readSight(db, limit), own.rule) } : event;
    return { about: "alert", event: told };
  }
  const [row] = incidentId === null || kind === "erased" ? [] : await findIncidents(db, [incidentId]);
  if (!row) return { about: "erasure" };
  // A crash held the message up, and its alerts have moved to another incident since.
  if (row.mergedInto && !isEnd({ kind })) return "overtaken";
  const [seen] = await loadSeen(db, [row], now, limit);
  if (!seen) return { about: "elsewhere" };
  const own = alertsFor(channel, seen.alerts);
  const audible = own.filter(({ silenced }) => !silenced);
  const counted = { ...(await withFigures(db, seen, now)), reason: (endOf(own) ?? seen.row).reason };
  const incident = toIncident(counted, audible.length > 0 ? audible : own);
  if (kind === "opened" && (await isWorthWaiting(db, incident, now))) return "later";
  return { about: "incident", kind, incident };
}
