import { and, desc, eq, gte, inArray, isNotNull, isNull, lte, ne, or, type SQL, sql } from "drizzle-orm";
import { type Limit, narrow } from "@/domain/access/limit";
import { OPEN_STATES } from "@/domain/alerts/alert";
import {
  type Acknowledgement,
  type IncidentAction,
  type IncidentQuery,
  LISTED_INCIDENTS,
} from "@/domain/alerts/incident";
import { toIso } from "@/domain/time";
import { isEventInside } from "../alerts/events";
import type { Executor } from "../client";
import { keptSince } from "../retention/periods";
import { incidentActions, incidents } from "../schema/incidents";
import { alertDeliveries } from "../schema/outbox";
import { hasLabels } from "../scope";
import { transactionLock } from "../sql/locks";

export type IncidentRow = typeof incidents.$inferSelect;
export type NewIncident = typeof incidents.$inferInsert;

/** Replicas evaluate different rules at once, and their alerts must not each open an incident. Lock rules first. */
export async function lockIncidents(tx: Executor): Promise<void> {
  await tx.execute(transactionLock("incidents"));
}

export function withIncidentsLocked<Result>(db: Executor, change: (tx: Executor) => Promise<Result>): Promise<Result> {
  return db.transaction(async (tx) => {
    await lockIncidents(tx);
    return change(tx);
  });
}

export function findIncidents(db: Executor, ids: readonly string[]): Promise<IncidentRow[]> {
  return db.select().from(incidents).where(inArray(incidents.id, ids));
}

/** Oldest first. */
export function openIncidents(db: Executor): Promise<IncidentRow[]> {
  return db.select().from(incidents).where(isNull(incidents.resolvedAt)).orderBy(incidents.position);
}

/** Those whose figures can still change, or were never counted. */
export function unsettledIncidents(db: Executor): Promise<IncidentRow[]> {
  return db
    .select()
    .from(incidents)
    .where(or(isNull(incidents.resolvedAt), isNull(incidents.countedAt)))
    .orderBy(desc(incidents.position));
}

type Query = Partial<IncidentQuery>;

/** Newest first, without those that were merged into another. */
function newestFirst(db: Executor, { environment, service }: Query, ...conditions: (SQL | undefined)[]) {
  return db
    .select()
    .from(incidents)
    .where(
      and(
        isNull(incidents.mergedInto),
        environment === undefined ? undefined : eq(incidents.environment, environment),
        service === undefined ? undefined : eq(incidents.service, service),
        ...conditions,
      ),
    )
    .orderBy(desc(incidents.openedAt), desc(incidents.position));
}

export function queryIncidents(db: Executor, query: Query): Promise<IncidentRow[]> {
  const { state, from, to, limit = LISTED_INCIDENTS } = query;
  return newestFirst(
    db,
    query,
    state && (state === "open" ? isNull : isNotNull)(incidents.resolvedAt),
    from === undefined ? undefined : or(isNull(incidents.resolvedAt), gte(incidents.resolvedAt, new Date(from))),
    to === undefined ? undefined : lte(incidents.beganAt, new Date(to)),
  ).limit(limit);
}

/** All that may answer a limited reader's query. To them, an incident has the times and the state of their own alerts. */
export function incidentsTouching(db: Executor, query: Query, within: Limit): Promise<IncidentRow[]> {
  const { state, from = 0 } = query;
  const hasOwnEvent = (since: number): SQL => sql`exists (
    select from alert_events where incident_id = incidents.id and time >= ${toIso(since)} and ${isEventInside(within)})`;
  const hasOpenAlert = sql`id::text in (select alert ->> 'incident' from alert_states where alert ->> 'state' in ${OPEN_STATES})`;
  return newestFirst(
    db,
    query,
    sql`(service is null or ${hasLabels({ service: narrow({}, within).service })})`,
    or(and(hasOpenAlert, hasOwnEvent(0)), state === "open" ? undefined : hasOwnEvent(from)),
  );
}

export async function insertIncident(db: Executor, incident: NewIncident): Promise<void> {
  await db.insert(incidents).values(incident);
}

export async function updateIncident(db: Executor, id: string, fields: Partial<NewIncident>): Promise<void> {
  await db.update(incidents).set(fields).where(eq(incidents.id, id));
}

export async function addAcknowledgement(db: Executor, id: string, added: Acknowledgement): Promise<void> {
  const acknowledgements = sql`acknowledgements || ${JSON.stringify([added])}::jsonb`;
  await db.update(incidents).set({ acknowledgements }).where(eq(incidents.id, id));
}

/** With the incidents that were merged into it, and all its messages but those that are still owed. */
export async function deleteIncident(tx: Executor, id: string): Promise<void> {
  const isOwn = eq(alertDeliveries.incidentId, id);
  await tx.delete(alertDeliveries).where(and(isOwn, ne(alertDeliveries.status, "pending")));
  await tx.update(alertDeliveries).set({ incidentId: null }).where(isOwn);
  await tx.delete(incidents).where(or(eq(incidents.id, id), eq(incidents.mergedInto, id)));
}

/** Has the figures counted again, for every incident whose calls are still kept. */
export async function expireFigures(tx: Executor): Promise<void> {
  const kept = new Date(await keptSince(tx, "calls"));
  await tx
    .update(incidents)
    .set({ countedAt: null })
    .where(or(isNull(incidents.resolvedAt), gte(incidents.beganAt, kept)));
}

export async function recordAction(
  db: Executor,
  incidentId: string,
  action: IncidentAction,
  actor: string,
  now: number,
  eventIds?: string[],
): Promise<void> {
  await db.insert(incidentActions).values({ incidentId, action, actor, eventIds, time: new Date(now) });
}

/** Saves the figures, unless the incident has changed since they were counted. */
export async function saveFigures(db: Executor, row: IncidentRow, now: number): Promise<void> {
  const { id, blame, impact, refusals, release, cause, resolvedAt } = row;
  const unchanged = sql`(release, cause, resolved_at is null)
    is not distinct from (${release}::text, ${cause && JSON.stringify(cause)}::jsonb, ${resolvedAt === null}::boolean)`;
  await db
    .update(incidents)
    .set({ blame, impact, refusals, countedAt: new Date(now) })
    .where(and(eq(incidents.id, id), unchanged));
}
