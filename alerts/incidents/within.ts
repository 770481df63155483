import type { IncidentRow } from "@/db/incidents/incidents";
import { allows, covers, type Limit } from "@/domain/access/limit";
import { soleAccount } from "@/domain/alerts/fault";
import type { IncidentAlert } from "@/domain/alerts/incident";
import { alertsWithin } from "@/domain/alerts/within";
import { inLeadingOrder } from "./state-machine";

export interface SeenIncident {
  row: IncidentRow;
  alerts: readonly IncidentAlert[];
}

/** An incident as a limited reader or channel may know it. Undefined if none of its alerts is theirs. */
export function incidentWithin(
  limit: Limit | undefined,
  row: IncidentRow,
  all: readonly IncidentAlert[],
): SeenIncident | undefined {
  if (!limit) return { row, alerts: all };
  const alerts = alertsWithin(limit, all);
  // An alert over several services may have none to blame. Its incident then belongs to whoever has that alert.
  const isUnplaced = row.service === null && alerts.length > 0;
  if (!isUnplaced && !allows(limit.services, row.service)) return undefined;
  if (isUnplaced && !limit.accounts && alerts.length < all.length) {
    return { row: { ...row, cause: null, release: null, blame: null, impact: null, refusals: null }, alerts };
  }
  const cause = row.cause && allows(limit.services, row.cause.service) ? row.cause : null;
  // The alerts of a merged incident have all moved on.
  if (!limit.accounts) return alerts.length > 0 || row.mergedInto ? { row: { ...row, cause }, alerts } : undefined;

  const [leading] = inLeadingOrder(alerts);
  if (!leading) return undefined;
  // Its figures count the whole service, unless all its alerts are about one account.
  const isOwn = covers(limit, { service: row.service, account: soleAccount(all) });
  const own = {
    ...{ cause: leading.cause, release: null, blame: null },
    ...(!isOwn && { impact: null, refusals: null }),
    severity: alerts.some(({ severity }) => severity === "page") ? ("page" as const) : ("ticket" as const),
  };
  return { row: { ...row, ...own }, alerts };
}
