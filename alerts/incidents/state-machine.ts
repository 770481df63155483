import type { IncidentRow } from "@/db/incidents/incidents";
import { type Alert, type CloseReason, groupKey, OPEN_STATES } from "@/domain/alerts/alert";
import { filtersOf } from "@/domain/alerts/fault";
import type { IncidentAlert } from "@/domain/alerts/incident";
import { isDiagnosed } from "./grouping";

type Alerts = readonly IncidentAlert[];

export function isFiring({ state, recovering }: Pick<Alert, "state" | "recovering">): boolean {
  return state === "firing" && !recovering;
}

function spansService({ rule, group }: IncidentAlert): boolean {
  const labels = Object.keys(filtersOf(rule, group));
  return rule.kind !== "cause" && labels.every((label) => label === "environment" || label === "service");
}

/** Pages first, then alerts on the whole service, then the earliest. The order does not change as counts grow. */
export function inLeadingOrder(alerts: Alerts): IncidentAlert[] {
  return alerts.toSorted(
    (a, b) =>
      a.severity.localeCompare(b.severity) ||
      Number(spansService(b)) - Number(spansService(a)) ||
      a.fired_at.localeCompare(b.fired_at) ||
      (a.rule.name + groupKey(a.group)).localeCompare(b.rule.name + groupKey(b.group)),
  );
}

/**
 * The alerts that an incident follows: its pages, or else its tickets on the whole service, or else all of them.
 * A small account's ticket can take days to show a recovery, and a cause's takes one.
 */
function leadsOf(alerts: Alerts): Alerts {
  const choices = [alerts.filter(({ severity }) => severity === "page"), alerts.filter(spansService)];
  return choices.find((leads) => leads.length > 0) ?? alerts;
}

/** How these alerts ended, if their leads all have: as the last of those did. A null reason is a recovery. */
export function endOf(alerts: Alerts): { reason: CloseReason | null } | undefined {
  const leads = leadsOf(alerts);
  if (leads.length === 0 || leads.some(({ state }) => OPEN_STATES.includes(state))) return undefined;
  const [last] = leads.toSorted((a, b) => b.since.localeCompare(a.since) || Number(!a.reason) - Number(!b.reason));
  return { reason: last?.reason ?? null };
}

/** A page joins only trouble that is still going on, so one that returns opens an incident that nobody has taken on. */
export function takesPage(alerts: Alerts, ruleId: string): boolean {
  const earlier = alerts.filter(({ rule }) => rule.id === ruleId);
  return [leadsOf(alerts), earlier].every((some) => some.length === 0 || some.some(isFiring));
}

/** An incident's whole life. It follows from its alerts alone, and once it has ended it never changes. */
export function nextIncident(incident: IncidentRow, unordered: Alerts, now: number): IncidentRow {
  if (incident.resolvedAt) return incident;
  const alerts = inLeadingOrder(unordered);
  const leads = leadsOf(alerts);
  const end = alerts.length === 0 ? { reason: "erased" as const } : endOf(alerts);
  const severity = alerts[0]?.severity ?? incident.severity;
  const causes = alerts.map(({ cause }) => cause).filter((cause) => cause !== null);
  return {
    ...incident,
    severity,
    cause: causes.find(isDiagnosed) ?? causes[0] ?? null,
    release: alerts.find(({ release }) => release !== null)?.release ?? null,
    recovering: !end && !leads.some(isFiring) && leads.some((lead) => lead.recovering || lead.state === "resolved"),
    // Whoever took on a ticket has not yet seen the page.
    ...(severity === "page" && incident.severity === "ticket" && { acknowledgedAt: null, acknowledgedBy: null }),
    ...(end && { ...end, resolvedAt: new Date(now) }),
  };
}
