import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { limitsInUse } from "@/db/access/limits";
import type { Executor } from "@/db/client";
import { insertIncident, openIncidents, updateIncident } from "@/db/incidents/incidents";
import { memberKey, membersByIncident, moveHistory } from "@/db/incidents/members";
import type { Limit } from "@/domain/access/limit";
import { OPEN_STATES, type StoredAlert, severityOf, windowOf } from "@/domain/alerts/alert";
import type { IncidentAlert } from "@/domain/alerts/incident";
import type { Severity } from "@/domain/alerts/options";
import type { Rule } from "@/domain/alerts/rule";
import { alertsWithin, isInside } from "@/domain/alerts/within";
import { isOpen, type Step } from "../state-machine";
import { chooseIncident, type Peers, traitsOf } from "./grouping";
import { takesAlert } from "./state-machine";

async function openIncident(tx: Executor, rule: Rule, alert: StoredAlert, now: number): Promise<string> {
  const { group, service, release, cause } = alert;
  const id = randomUUID();
  await insertIncident(tx, {
    ...{ id, service, release, cause },
    environment: group.environment ?? "",
    severity: severityOf(rule, group),
    beganAt: new Date(windowOf(alert).from),
    openedAt: new Date(now),
  });
  return id;
}

/** Whether the alert has no incident yet, or the diagnosis has changed what is known of it. */
function needsPlace(rule: Rule, before: StoredAlert | undefined, after: StoredAlert, open: readonly string[]): boolean {
  if (!before || !after.incident) return true;
  return open.includes(after.incident) && !isDeepStrictEqual(traitsOf(rule, before), traitsOf(rule, after));
}

/** Whether an incident takes an alert of this rule, as seen under a limit. Each answer is kept, as hundreds may ask. */
function takerOf(members: ReadonlyMap<string | null, IncidentAlert[]>, rule: Rule) {
  const known = new Map<string, boolean>();
  return (id: string, limit: Limit | undefined, severity: Severity): boolean => {
    const key = JSON.stringify([id, limit, severity]);
    if (!known.has(key)) known.set(key, takesAlert(alertsWithin(limit, members.get(id) ?? []), { rule, severity }));
    return known.get(key) as boolean;
  };
}

/** Gives the steps with an incident for each open alert. The caller holds the lock on incidents. */
export async function placeInIncidents(tx: Executor, rule: Rule, steps: readonly Step[], now: number): Promise<Step[]> {
  const incidents = await openIncidents(tx);
  const open = incidents.map(({ id }) => id);
  const moving = steps.flatMap(({ before, after }) =>
    after && isOpen(after) && needsPlace(rule, before, after, open) ? after : [],
  );
  if (moving.length === 0) return [...steps];

  const members = await membersByIncident(tx, open, now);
  const leaving = new Set(moving.map(({ group }) => memberKey(rule.id, group)));
  const peers: Peers = new Map(
    incidents.map(({ id, service }) => [
      id,
      (members.get(id) ?? [])
        .filter((member) => OPEN_STATES.includes(member.state) && !leaving.has(memberKey(member.rule.id, member.group)))
        .map((member) => traitsOf(member.rule, { ...member, service })),
    ]),
  );
  const limits = await limitsInUse(tx);
  const isTakenBy = takerOf(members, rule);
  const placed = new Map<StoredAlert | undefined, string>();
  const left = new Map<string, string>();
  for (const alert of moving) {
    const { incident: from, group } = alert;
    const traits = traitsOf(rule, alert);
    // To a limited reader an incident is their own alerts, and for them too it must never reopen.
    const views = [undefined, ...limits.filter((limit) => isInside(limit, { rule, group }))];
    const isOpenTo = (id: string): boolean => views.every((view) => isTakenBy(id, view, severityOf(rule, group)));
    const choices = new Map([...peers].filter(([id]) => id === from || isOpenTo(id)));
    const to = chooseIncident(traits, choices, from) ?? (await openIncident(tx, rule, alert, now));
    peers.set(to, [...(peers.get(to) ?? []), traits]);
    placed.set(alert, to);
    if (!from || from === to) continue;
    await moveHistory(tx, rule.id, group, { from, to });
    left.set(from, to);
  }
  for (const [from, mergedInto] of left) {
    if (peers.get(from)?.length === 0) await updateIncident(tx, from, { mergedInto, resolvedAt: new Date(now) });
  }
  return steps.map((step) => {
    const incident = placed.get(step.after);
    return step.after && incident ? { ...step, after: { ...step.after, incident } } : step;
  });
}
