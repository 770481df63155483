import { randomUUID } from "node:crypto";
import { insertEvents } from "@/db/alerts/events";
import { deleteStates, saveStates } from "@/db/alerts/states";
import type { Executor } from "@/db/client";
import { lockIncidents } from "@/db/incidents/incidents";
import { type AlertEvent, severityOf } from "@/domain/alerts/alert";
import type { Rule } from "@/domain/alerts/rule";
import { toIso } from "@/domain/time";
import { placeInIncidents } from "./incidents/place";
import { updateIncidents } from "./incidents/update";
import { tellChannels } from "./outbox/tell";
import { isOpen, type Step } from "./state-machine";

/** An entry of the history, with nothing that tells of erased calls. */
export function withoutFigures(event: AlertEvent): AlertEvent {
  const reading = { kind: "traffic", from: event.time, to: event.time, calls: 0, previous_calls: 0 } as const;
  return { ...event, reading, cause: null, release: null };
}

/** A step's entry in the history, if it changed the alert's state or its incident. */
function eventOf(rule: Rule, { before, after, reason }: Step, now: number): AlertEvent | undefined {
  const latest = after ?? before;
  const [previous, state] = [before?.state ?? "ok", after?.state ?? "ok"];
  const joined = isOpen(after) && after?.incident !== before?.incident;
  if (!latest || (previous === state && !joined)) return undefined;
  const { group, reading, cause, release = null, incident = null } = latest;
  const event: AlertEvent = {
    ...{ id: randomUUID(), time: toIso(now), rule, group, severity: severityOf(rule, group), previous, state },
    ...{ reason: isOpen(before) && state === "ok" ? (reason ?? "expired") : null, reading, cause, release },
    incident_id: isOpen(before) || isOpen(after) ? incident : null,
  };
  return reason === "erased" ? withoutFigures(event) : event;
}

/** Writes states and history, and gives the new entries. The caller holds the rule. */
export async function saveSteps(tx: Executor, rule: Rule, steps: readonly Step[], now: number): Promise<AlertEvent[]> {
  await lockIncidents(tx);
  const placed = await placeInIncidents(tx, rule, steps, now);
  const saved = placed.flatMap(({ before, after }) => (after && after !== before ? after : []));
  const gone = placed.flatMap(({ before, after }) => (before && !after ? before.group : []));
  const events = placed.flatMap((step) => eventOf(rule, step, now) ?? []);
  await saveStates(tx, rule.id, saved);
  await deleteStates(tx, rule.id, gone);
  await insertEvents(tx, events);
  return events;
}

/** Writes states, history, incidents and messages. The caller's transaction holds the rule, and commits them together. */
export async function recordSteps(tx: Executor, rule: Rule, steps: readonly Step[], now: number): Promise<void> {
  const changed = steps.filter(({ before, after }) => after !== before);
  if (changed.length === 0) return;
  const events = await saveSteps(tx, rule, changed, now);
  if (events.length === 0) return;
  await updateIncidents(tx, now);
  await tellChannels(tx, now, events);
}
