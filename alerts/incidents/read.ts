import type { Executor } from "@/db/client";
import { findIncidents, type IncidentRow, queryIncidents } from "@/db/incidents/incidents";
import { loadMembers } from "@/db/incidents/members";
import { loadTimeline } from "@/db/incidents/timeline";
import type { Limit } from "@/domain/access/limit";
import {
  type DatedBlame,
  type Incident,
  type IncidentAlert,
  type IncidentDetail,
  type IncidentQuery,
  NO_BLAME,
  rescueOf,
} from "@/domain/alerts/incident";
import { nextStep } from "@/domain/alerts/next-step";
import { notFound } from "@/domain/errors";
import { grouped } from "@/domain/grouped";
import { withFigures } from "./figures";
import { inLeadingOrder } from "./state-machine";
import { incidentWithin } from "./within";

export function toIncident(row: IncidentRow, alerts: readonly IncidentAlert[]): Incident {
  const { id, recovering, reason, severity, environment, service, release, cause, impact, blame } = row;
  const { faults_since: _, ...blamed }: DatedBlame = blame ?? NO_BLAME;
  const refusals = row.resolvedAt ? null : row.refusals;
  const incident: Omit<Incident, "now"> = {
    id,
    state: row.resolvedAt ? "resolved" : "open",
    ...{ recovering, reason, severity, environment, service, release },
    ...blamed,
    rolled_back: refusals?.soleRelease === blamed.last_good_release,
    rescued: refusals !== null && rescueOf(refusals) === "all",
    ...{ cause, impact },
    began_at: row.beganAt.toISOString(),
    opened_at: row.openedAt.toISOString(),
    resolved_at: row.resolvedAt?.toISOString() ?? null,
    merged_into: row.mergedInto,
    acknowledged_at: row.acknowledgedAt?.toISOString() ?? null,
    acknowledged_by: row.acknowledgedBy,
    alerts: inLeadingOrder(alerts),
  };
  return { now: nextStep(incident, refusals), ...incident };
}

async function describe(db: Executor, rows: readonly IncidentRow[], now: number, within?: Limit): Promise<Incident[]> {
  const ids = rows.map(({ id }) => id);
  const alerts = grouped(await loadMembers(db, ids, now), ({ incident_id }) => incident_id);
  const incidents = [];
  for (const row of rows) {
    const members = alerts.get(row.id) ?? [];
    const seen = incidentWithin(within, row.countedAt ? row : await withFigures(db, row, members, now), members);
    if (seen) incidents.push(toIncident(seen.row, seen.alerts));
  }
  return incidents;
}

export async function listIncidents(
  db: Executor,
  query: Partial<IncidentQuery> & { within?: Limit } = {},
  now = Date.now(),
): Promise<Incident[]> {
  return describe(db, await queryIncidents(db, query), now, query.within);
}

export async function readIncident(
  db: Executor,
  id: string,
  now = Date.now(),
  within?: Limit,
): Promise<IncidentDetail> {
  const [incident] = await describe(db, await findIncidents(db, [id]), now, within);
  if (!incident) throw notFound("incident");
  return { ...incident, timeline: await loadTimeline(db, id, within) };
}
