import type { Alert, LeadingCause } from "@/domain/alerts/alert";
import { followsFromEdits } from "@/domain/alerts/fault";
import type { RuleDefinition } from "@/domain/alerts/rule";
import { countersOf } from "@/domain/metrics/definitions";

/** What decides whether two alerts are one incident. Null means not known. */
export interface Traits {
  /** The environment and the service. */
  place: string;
  cause: string | null;
  release: string | null;
  /** The sort of trouble that the rule watches. */
  signal: string;
}

/** The traits of each open incident's alerts, oldest incident first. */
export type Peers = Map<string, Traits[]>;

export function isDiagnosed(cause: LeadingCause | null): cause is LeadingCause {
  return cause !== null && cause.cause !== "unknown";
}

export function traitsOf(
  rule: RuleDefinition,
  {
    group,
    service,
    cause,
    release,
  }: Pick<Alert, "group" | "cause"> & { service?: string | null; release?: string | null },
): Traits {
  return {
    place: JSON.stringify([group.environment, service]),
    cause: isDiagnosed(cause) ? JSON.stringify([cause.cause, cause.path]) : null,
    release: release ?? null,
    signal: rule.kind === "cause" || followsFromEdits(rule) ? "edits" : countersOf(rule.metric).join(),
  };
}

const SIGNS = ["cause", "release"] as const;

function sharesSign(a: Traits, b: Traits): boolean {
  return a.place === b.place && SIGNS.some((sign) => a[sign] !== null && a[sign] === b[sign]);
}

/** Without outlines or a release label, an alert for each of 500 accounts must still be one incident. */
function nothingSetsApart(a: Traits, b: Traits): boolean {
  return a.place === b.place && a.signal === b.signal && SIGNS.every((sign) => a[sign] === null || b[sign] === null);
}

/** The incident for an alert, or undefined if it needs a new one. `present` is the one that it has been in so far. */
export function chooseIncident(alert: Traits, peers: Peers, present?: string): string | undefined {
  const incidents = [...peers];
  const related = incidents.find(([, others]) => others.some((other) => sharesSign(alert, other)));
  if (related) return related[0];
  const fitting = incidents
    .filter(([id, others]) => id === present || others.length > 0)
    .filter(([, others]) => others.every((other) => nothingSetsApart(alert, other)))
    .map(([id]) => id);
  return fitting.find((id) => id === present) ?? fitting[0];
}
