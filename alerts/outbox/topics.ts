import { randomUUID } from "node:crypto";
import { groupDigest } from "@/db/alerts/states";
import type { IncidentRow } from "@/db/incidents/incidents";
import { limitOf } from "@/domain/access/limit";
import type { Alert, AlertEvent } from "@/domain/alerts/alert";
import type { Channel } from "@/domain/alerts/channel";
import type { IncidentAlert } from "@/domain/alerts/incident";
import { takes } from "@/domain/alerts/routing";
import { isInside } from "@/domain/alerts/within";
import type { Word } from "@/domain/alerts/word";
import { type Disk, isDiskState, stateToTell } from "@/domain/health/disk";
import { toIso } from "@/domain/time";
import { type Audience, kindOf } from "../channels/kinds";
import { isDiagnosed } from "../incidents/grouping";
import { acknowledgementOf, endOf, isFiring } from "../incidents/state-machine";
import { incidentWithin } from "../incidents/within";
import type { Status } from "./plan";

/** Something that channels are told of. Its messages to one channel are a thread, and arrive in order. */
export interface Topic {
  thread: string;
  incidentId: string | null;
  audiences: readonly Audience[];
  statusFor(channel: Channel, said: Word | null): Status;
  /** The entry of the history that a webhook's message is made from. */
  event?: AlertEvent;
}

export const DISK_THREAD = "disk";

export function alertThread({ rule, group }: Pick<Alert, "rule" | "group">): string {
  return `${rule.id}/${groupDigest(group)}`;
}

function isRouted(alert: Pick<Alert, "rule" | "group" | "severity">, { id, settings }: Channel): boolean {
  return takes(alert.rule, alert.severity, { id, ...settings }) && isInside(settings, alert);
}

/** The alerts of an incident that are meant for a channel. One that is no longer chosen still hears how it all ends. */
export function alertsFor(channel: Channel, alerts: readonly IncidentAlert[]): readonly IncidentAlert[] {
  const routed = alerts.filter((alert) => isRouted(alert, channel));
  return routed.length > 0 ? routed : alerts;
}

function incidentStatus(whole: IncidentRow, all: readonly IncidentAlert[], channel: Channel): Status {
  const seen = incidentWithin(limitOf(channel.settings), whole, all);
  // A channel whose limit has changed since it was told must not be left with a firing that never ends.
  if (!seen) return { state: "ended", kind: "resolved", silenced: false };
  const incident = seen.row;
  const alerts = alertsFor(channel, seen.alerts);
  const silenced = alerts.length > 0 && alerts.every((alert) => alert.silenced);
  const end = endOf(alerts) ?? (incident.resolvedAt && incident);
  // The alerts that the channel heard of have moved on, so a silence of those left behind does not count.
  if (incident.mergedInto) return { state: "ended", kind: "merged", silenced: false };
  if (end) {
    const kind = end.reason === "erased" ? "erased" : "resolved";
    return { state: "ended", kind, silenced: silenced || end.reason === "silenced" };
  }
  const acknowledged = acknowledgementOf(incident, seen.alerts) !== undefined;
  const firing = alerts.filter((alert) => isFiring(alert) && !alert.silenced && isRouted(alert, channel));
  // A ticket can go on firing for a while on the calls from before a recovery.
  if (firing.length === 0 || incident.recovering) return { state: "quiet", silenced, acknowledged };
  const pagedBy = new Set(firing.filter(({ severity }) => severity === "page").map(({ rule }) => rule.id));
  const facts = [...pagedBy, ...(isDiagnosed(incident.cause) ? ["cause"] : [])];
  return { state: "firing", severity: pagedBy.size > 0 ? "page" : "ticket", facts, acknowledged };
}

export function incidentTopic(incident: IncidentRow, alerts: readonly IncidentAlert[]): Topic {
  return {
    thread: `incident/${incident.id}`,
    incidentId: incident.id,
    audiences: ["people", "pager"],
    statusFor: (channel) => incidentStatus(incident, alerts, channel),
  };
}

/** An open alert. A webhook that hears of it late gets an entry of its own in the history, with today's figures. */
export function alertTopic(alert: Alert, now: number, firing?: AlertEvent): Topic {
  const { rule, group, severity, state, reading, cause, release, incident_id, silenced } = alert;
  const present = { rule, group, severity, state, reading, cause, release, incident_id };
  return {
    thread: alertThread(alert),
    incidentId: incident_id,
    audiences: ["program"],
    event: firing ?? { ...present, id: randomUUID(), time: toIso(now), previous: state, reason: null },
    statusFor: (channel) =>
      isFiring(alert) && !silenced && isRouted(alert, channel)
        ? { state: "firing", severity }
        : { state: "quiet", silenced },
  };
}

export function endedAlertTopic(event: AlertEvent, silenced: boolean): Topic {
  const kind = event.reason === "erased" ? "erased" : "resolved";
  return {
    thread: alertThread(event),
    incidentId: event.incident_id,
    audiences: ["program"],
    event,
    statusFor: () => ({ state: "ended", kind, silenced: silenced || event.reason === "silenced" }),
  };
}

/** Every channel hears of the disk, whatever severities it takes. A limited one does only if no other would. */
export function diskTopic(disk: Disk, channels: readonly Channel[]): Topic {
  const isHeard = channels.some(({ settings }) => !settings.paused && !limitOf(settings));
  return {
    thread: DISK_THREAD,
    incidentId: null,
    audiences: ["people", "pager", "program"],
    statusFor({ settings }, said) {
      const kind = stateToTell(disk, isDiskState(said?.kind) ? said.kind : "disk_ok");
      if (kind === "disk_ok") return { state: "ended", kind, silenced: false };
      if (isHeard && limitOf(settings)) return { state: "quiet", silenced: false };
      return { state: "firing", kind, severity: kind === "disk_full" ? "page" : "ticket" };
    },
  };
}

export function concerns({ audiences }: Topic, { settings }: Channel): boolean {
  return audiences.includes(kindOf(settings).audience);
}
