import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import type { Executor } from "@/db/client";
import { insertIncident, openIncidents, updateIncident } from "@/db/incidents/incidents";
import { loadMembers, memberKey, moveHistory } from "@/db/incidents/members";
import { OPEN_STATES, type StoredAlert, severityOf, windowOf } from "@/domain/alerts/alert";
import type { Rule } from "@/domain/alerts/rule";
import { grouped } from "@/domain/grouped";
import { isOpen, type Step } from "../state-machine";
import { chooseIncident, type Peers, traitsOf } from "./grouping";
import { takesPage } from "./state-machine";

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

/** Gives the steps with an incident for each open alert. The caller holds the lock on incidents. */
export async function placeInIncidents(tx: Executor, rule: Rule, steps: readonly Step[], now: number): Promise<Step[]> {
  const incidents = await openIncidents(tx);
  const open = incidents.map(({ id }) => id);
  const moving = steps.flatMap(({ before, after }) =>
    after && isOpen(after) && needsPlace(rule, before, after, open) ? after : [],
  );
  if (moving.length === 0) return [...steps];

  const members = grouped(await loadMembers(tx, open, now), ({ incident_id }) => incident_id);
  const leaving = new Set(moving.map(({ group }) => memberKey(rule.id, group)));
  const peers: Peers = new Map(
    incidents.map(({ id, service }) => [
      id,
      (members.get(id) ?? [])
        .filter((member) => OPEN_STATES.includes(member.state) && !leaving.has(memberKey(member.rule.id, member.group)))
        .map((member) => traitsOf(member.rule, { ...member, service })),
    ]),
  );
  const closedToPages = new Set(open.filter((id) => !takesPage(members.get(id) ?? [], rule.id)));
  const placed = new Map<StoredAlert | undefined, string>();
  const left = new Map<string, string>();
  for (const alert of moving) {
    const { incident: from, group } = alert;
    const traits = traitsOf(rule, alert);
    const isPage = severityOf(rule, group) === "page";
    const choices = new Map([...peers].filter(([id]) => id === from || !(isPage && closedToPages.has(id))));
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
