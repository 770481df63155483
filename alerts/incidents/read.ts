import type { Executor } from "@/db/client";
import { findIncidents, type IncidentRow, incidentsTouching, queryIncidents } from "@/db/incidents/incidents";
import { loadTimeline } from "@/db/incidents/timeline";
import type { Limit } from "@/domain/access/limit";
import {
  type DatedBlame,
  type Incident,
  type IncidentAlert,
  type IncidentDetail,
  type IncidentQuery,
  LISTED_INCIDENTS,
  NO_BLAME,
  rescueOf,
  type TimelineEntry,
} from "@/domain/alerts/incident";
import { nextStep } from "@/domain/alerts/next-step";
import { notFound } from "@/domain/errors";
import { withFigures } from "./figures";
import { acknowledgementOf, inLeadingOrder } from "./state-machine";
import { loadSeen, type SeenIncident } from "./within";

export function toIncident(row: IncidentRow, alerts: readonly IncidentAlert[]): Incident {
  const { id, recovering, reason, severity, environment, service, release, cause, impact, blame } = row;
  const { faults_since: _, ...blamed }: DatedBlame = blame ?? NO_BLAME;
  const refusals = row.resolvedAt ? null : row.refusals;
  const acknowledgement = acknowledgementOf(row, alerts);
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
    acknowledged_at: acknowledgement?.at ?? null,
    acknowledged_by: acknowledgement?.by ?? null,
    alerts: inLeadingOrder(alerts),
  };
  return { now: nextStep(incident, refusals), ...incident };
}

async function describe(db: Executor, seen: SeenIncident, now: number): Promise<Incident> {
  return toIncident(seen.row.countedAt ? seen.row : await withFigures(db, seen, now), seen.alerts);
}

function isAskedFor({ beganAt, resolvedAt }: IncidentRow, { state, from, to }: Partial<IncidentQuery>): boolean {
  if (state && (state === "open") === Boolean(resolvedAt)) return false;
  return (!resolvedAt || resolvedAt.getTime() >= (from ?? 0)) && (to === undefined || beganAt.getTime() <= to);
}

/** Newest first, and without figures that are not stored. */
export async function findSeen(
  db: Executor,
  { within, ...query }: Partial<IncidentQuery> & { within?: Limit },
  now: number,
): Promise<SeenIncident[]> {
  if (!within) return loadSeen(db, await queryIncidents(db, query), now);
  return (await loadSeen(db, await incidentsTouching(db, query, within), now, within))
    .filter(({ row }) => isAskedFor(row, query))
    .sort((a, b) => b.row.openedAt.getTime() - a.row.openedAt.getTime())
    .slice(0, query.limit ?? LISTED_INCIDENTS);
}

export async function listIncidents(
  db: Executor,
  query: Partial<IncidentQuery> & { within?: Limit } = {},
  now = Date.now(),
): Promise<Incident[]> {
  const incidents = [];
  for (const seen of await findSeen(db, query, now)) {
    // A reader's own figures are counted for each answer, so a list has them only where they can still be acted on.
    incidents.push(
      seen.within && seen.row.resolvedAt ? toIncident(seen.row, seen.alerts) : await describe(db, seen, now),
    );
  }
  return incidents;
}

/** It throws for one that the reader does not know of. */
export async function readSeen(db: Executor, id: string, now: number, within?: Limit): Promise<SeenIncident> {
  const [seen] = await loadSeen(db, await findIncidents(db, [id]), now, within);
  if (!seen) throw notFound("incident");
  return seen;
}

export async function readIncident(
  db: Executor,
  id: string,
  now = Date.now(),
  within?: Limit,
): Promise<IncidentDetail> {
  const incident = await describe(db, await readSeen(db, id, now, within), now);
  const timeline = await loadTimeline(db, id, within);
  // What people did before a limited reader's first alert was about the alerts of others.
  const isKnown = ({ kind, time }: TimelineEntry): boolean =>
    !within || kind !== "action" || time >= incident.opened_at;
  return { ...incident, timeline: timeline.filter(isKnown) };
}
