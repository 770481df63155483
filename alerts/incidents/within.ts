import type { Executor } from "@/db/client";
import type { IncidentRow } from "@/db/incidents/incidents";
import { membersByIncident, readOpenings } from "@/db/incidents/members";
import { allows, type Limit } from "@/domain/access/limit";
import type { IncidentAlert } from "@/domain/alerts/incident";
import { alertsWithin } from "@/domain/alerts/within";
import { leadingCause, lifeOf } from "./state-machine";

export interface SeenIncident {
  row: IncidentRow;
  alerts: readonly IncidentAlert[];
  /** Set where its stored figures count calls outside this limit, and so are left out. */
  within?: Limit;
  /** Set where a limited reader gets the figures of the whole, which count only calls of their service. */
  whole?: SeenIncident;
}

/** An incident as a limited reader or channel knows it: made of their alerts alone. Undefined if they have none. */
export function incidentWithin(
  limit: Limit | undefined,
  row: IncidentRow,
  all: readonly IncidentAlert[],
): SeenIncident | undefined {
  if (!limit) return { row, alerts: all };
  // An alert over several services may have none to blame. Its incident then belongs to whoever has that alert.
  if (row.service !== null && !allows(limit.services, row.service)) return undefined;
  const alerts = alertsWithin(limit, all);
  const isWholeService = row.service !== null && !limit.accounts;
  const cause = isWholeService ? row.cause : leadingCause(alerts);
  const shown = { ...row, cause: cause && allows(limit.services, cause.service) ? cause : null };
  // The alerts of a merged incident have all moved on.
  if (alerts.length === 0) return isWholeService && row.mergedInto ? { row: shown, alerts } : undefined;
  const acknowledgements = row.acknowledgements.filter(({ at }) => alerts.some(({ fired_at }) => fired_at <= at));
  const own = { ...shown, ...lifeOf(alerts), acknowledgements };
  const endsApart = alerts.length < all.length && own.resolvedAt?.getTime() !== row.resolvedAt?.getTime();
  if (isWholeService && endsApart) return { row: { ...own, countedAt: null }, alerts };
  if (isWholeService) return { row: own, alerts, whole: { row, alerts: all } };
  const uncounted = { release: null, blame: null, impact: null, refusals: null, countedAt: null, mergedInto: null };
  return { row: { ...own, ...uncounted }, alerts, within: limit };
}

/** Those of these incidents that a reader knows of. */
export async function loadSeen(
  db: Executor,
  rows: readonly IncidentRow[],
  now: number,
  limit?: Limit,
): Promise<SeenIncident[]> {
  const ids = rows.map(({ id }) => id);
  const members = await membersByIncident(db, ids, now);
  const seen = rows.flatMap((row) => incidentWithin(limit, row, members.get(row.id) ?? []) ?? []);
  const openings = limit && (await readOpenings(db, rows, limit));
  return seen.map((each) => ({ ...each, row: { ...each.row, ...openings?.get(each.row.id) } }));
}
