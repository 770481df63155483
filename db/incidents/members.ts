import { and, desc, eq, getTableColumns, inArray, type SQL, sql } from "drizzle-orm";
import type { Limit } from "@/domain/access/limit";
import { type AlertGroup, groupKey, OPEN_STATES, severityOf } from "@/domain/alerts/alert";
import type { IncidentAlert } from "@/domain/alerts/incident";
import { isSilenced } from "@/domain/alerts/silence";
import { grouped } from "@/domain/grouped";
import { toIso } from "@/domain/time";
import { isEventInside } from "../alerts/events";
import { listSilences } from "../alerts/silences";
import type { Executor } from "../client";
import { alertEvents, alertRules, alertStates } from "../schema/alerts";
import type { IncidentRow } from "./incidents";

export function memberKey(ruleId: string, group: AlertGroup): string {
  return ruleId + groupKey(group);
}

async function openMembers(db: Executor, ids: readonly string[]): Promise<Omit<IncidentAlert, "silenced">[]> {
  const found = await db
    .select({ id: alertRules.id, definition: alertRules.definition, alert: alertStates.alert })
    .from(alertStates)
    .innerJoin(alertRules, eq(alertRules.id, alertStates.ruleId))
    .where(and(inArray(sql`alert ->> 'incident'`, ids), inArray(sql`alert ->> 'state'`, OPEN_STATES)));
  return found.map(({ id, definition, alert }) => ({
    rule: { id, ...definition },
    group: alert.group,
    severity: severityOf(definition, alert.group),
    state: alert.state,
    since: toIso(alert.since),
    reading: alert.reading,
    cause: alert.cause,
    release: alert.release ?? null,
    incident_id: alert.incident ?? null,
    fired_at: toIso(alert.firedAt ?? alert.since),
    reason: null,
    recovering: alert.calmFrom !== undefined,
  }));
}

/** An alert that has ended lives on in the history alone. */
async function endedMembers(db: Executor, ids: readonly string[]): Promise<Omit<IncidentAlert, "silenced">[]> {
  const alert = sql`${alertEvents.incident_id}, rule ->> 'id', labels`;
  const firedAt = sql`min(time) over (partition by ${alert})`.mapWith(alertEvents.time);
  const latest = await db
    .selectDistinctOn([alert], { ...getTableColumns(alertEvents), firedAt })
    .from(alertEvents)
    .where(inArray(alertEvents.incident_id, ids))
    .orderBy(alert, desc(alertEvents.position));
  return latest
    .filter(({ state }) => !OPEN_STATES.includes(state))
    .map(({ rule, group, severity, state, time, reading, cause, release, incident_id, reason, firedAt }) => ({
      ...{ rule, group, severity, state, reading, cause, release, incident_id, reason },
      since: time.toISOString(),
      fired_at: firedAt.toISOString(),
      recovering: false,
    }));
}

/** The alerts of these incidents, in no order. */
export async function loadMembers(db: Executor, ids: readonly string[], now: number): Promise<IncidentAlert[]> {
  if (ids.length === 0) return [];
  const silences = await listSilences(db, now);
  return [...(await openMembers(db, ids)), ...(await endedMembers(db, ids))].map((member) => ({
    ...member,
    silenced: member.reason === "silenced" || isSilenced(silences, member.rule, member.group),
  }));
}

/** The same, by incident. */
export async function membersByIncident(
  db: Executor,
  ids: readonly string[],
  now: number,
): Promise<Map<string | null, IncidentAlert[]>> {
  return grouped(await loadMembers(db, ids, now), ({ incident_id }) => incident_id);
}

type Opening = Pick<IncidentRow, "beganAt" | "openedAt">;

/** When each incident began and opened for a limited reader. It has no entry if an alert of theirs opened it. */
export async function readOpenings(
  db: Executor,
  rows: readonly IncidentRow[],
  within: Limit,
): Promise<Map<string, Opening>> {
  const ids = rows.map((row) => row.id);
  if (ids.length === 0) return new Map();
  const { incident_id: id, position, reading, time } = alertEvents;
  const firstWhere = (condition?: SQL) =>
    db
      .selectDistinctOn([id], { id, position, reading, time })
      .from(alertEvents)
      .where(and(inArray(id, ids), condition))
      .orderBy(id, position);
  const firstOfAll = new Set((await firstWhere()).map((first) => first.position));
  const opened = new Map<string | null, number>(rows.map((row) => [row.id, row.openedAt.getTime()]));
  const later = (await firstWhere(isEventInside(within))).filter(
    (first) => !firstOfAll.has(first.position) || first.time.getTime() !== opened.get(first.id),
  );
  return new Map(later.map((own) => [own.id as string, { beganAt: new Date(own.reading.from), openedAt: own.time }]));
}

/** Takes an alert's history along to the incident that it turned out to belong to. */
export async function moveHistory(
  db: Executor,
  ruleId: string,
  group: AlertGroup,
  { from, to }: { from: string; to: string },
): Promise<void> {
  await db
    .update(alertEvents)
    .set({ incident_id: to })
    .where(and(eq(alertEvents.incident_id, from), sql`rule ->> 'id' = ${ruleId}`, eq(alertEvents.group, group)));
}
