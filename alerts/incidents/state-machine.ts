import type { IncidentRow } from "@/db/incidents/incidents";
import { type Alert, type CloseReason, groupKey, OPEN_STATES } from "@/domain/alerts/alert";
import { filtersOf } from "@/domain/alerts/fault";
import type { Acknowledgement, IncidentAlert } from "@/domain/alerts/incident";
import { isInside } from "@/domain/alerts/within";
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
export function endOf(alerts: Alerts): { reason: CloseReason | null; resolvedAt: Date } | undefined {
  const leads = leadsOf(alerts);
  if (leads.some(({ state }) => OPEN_STATES.includes(state))) return undefined;
  const [last] = leads.toSorted((a, b) => b.since.localeCompare(a.since) || Number(!a.reason) - Number(!b.reason));
  return last && { reason: last.reason, resolvedAt: new Date(last.since) };
}

/**
 * An alert joins only trouble that has not ended, and a page only trouble that is still going on. So one that returns
 * opens an incident that nobody has taken on.
 */
export function takesAlert(alerts: Alerts, { rule, severity }: Pick<Alert, "rule" | "severity">): boolean {
  if (severity === "ticket") return !endOf(alerts);
  const earlier = alerts.filter((alert) => alert.rule.id === rule.id);
  return [leadsOf(alerts), earlier].every((some) => some.length === 0 || some.some(isFiring));
}

export function leadingCause(alerts: Alerts): IncidentRow["cause"] {
  const causes = inLeadingOrder(alerts).flatMap(({ cause }) => cause ?? []);
  return causes.find(isDiagnosed) ?? causes[0] ?? null;
}

/** How an incident with these alerts stands. There must be one. */
export function lifeOf(alerts: Alerts): Pick<IncidentRow, "severity" | "recovering" | "reason" | "resolvedAt"> {
  const [leads, end] = [leadsOf(alerts), endOf(alerts)];
  return {
    severity: alerts.some(({ severity }) => severity === "page") ? "page" : "ticket",
    recovering: !end && !leads.some(isFiring) && leads.some((lead) => lead.recovering || lead.state === "resolved"),
    ...(end ?? { reason: null, resolvedAt: null }),
  };
}

/** An incident's whole life. It follows from its alerts alone, and once it has ended it never changes. */
export function nextIncident(incident: IncidentRow, unordered: Alerts, now: number): IncidentRow {
  if (incident.resolvedAt) return incident;
  const alerts = inLeadingOrder(unordered);
  const life = alerts.length > 0 ? lifeOf(alerts) : { recovering: false, reason: "erased" as const, resolvedAt: now };
  return {
    ...incident,
    ...life,
    resolvedAt: life.resolvedAt === null ? null : new Date(now),
    cause: leadingCause(alerts),
    release: alerts.find(({ release }) => release !== null)?.release ?? null,
  };
}

/** The first one that holds for all these alerts. Whoever took on a ticket has not yet seen a page. */
export function acknowledgementOf(incident: IncidentRow, alerts: Alerts): Acknowledgement | undefined {
  return incident.acknowledgements.find(
    ({ severity, within }) =>
      (severity === "page" || incident.severity === "ticket") && alerts.every((alert) => isInside(within, alert)),
  );
}
