import { and, desc, eq, gte, inArray, lt, notInArray, type SQL, sql } from "drizzle-orm";
import { type Limit, narrow } from "@/domain/access/limit";
import { type AlertEvent, OPEN_STATES } from "@/domain/alerts/alert";
import type { HistoryQuery } from "@/domain/alerts/history";
import type { Executor } from "../client";
import { alertEvents } from "../schema/alerts";
import { activeFilters } from "../scope";
import { chunksOf, uuidArray } from "./bulk";

export function toEvent(row: typeof alertEvents.$inferSelect): AlertEvent {
  const { position: _position, awaitsErasure: _awaitsErasure, time, ...event } = row;
  return { ...event, time: time.toISOString() };
}

export async function insertEvents(db: Executor, events: readonly AlertEvent[]): Promise<void> {
  for (const chunk of chunksOf(events)) {
    await db.insert(alertEvents).values(chunk.map((event) => ({ ...event, time: new Date(event.time) })));
  }
}

/** Oldest first. */
export async function loadEvents(db: Executor, ids: readonly string[]): Promise<AlertEvent[]> {
  const found = await db
    .select()
    .from(alertEvents)
    .where(sql`id = any(${uuidArray(ids)})`)
    .orderBy(alertEvents.position);
  return found.map(toEvent);
}

/** The newest entry of each alert in these incidents. */
export async function latestEvents(db: Executor, incidentIds: readonly string[]): Promise<AlertEvent[]> {
  const alert = sql`${alertEvents.incident_id}, rule ->> 'id', labels`;
  const found = await db
    .selectDistinctOn([alert])
    .from(alertEvents)
    .where(inArray(alertEvents.incident_id, incidentIds))
    .orderBy(alert, desc(alertEvents.position));
  return found.map(toEvent);
}

/** A condition on `alert_events` that agrees with `isInside`. */
export function isEventInside(within: Limit | undefined): SQL {
  const conditions = activeFilters(narrow({}, within)).map(
    ([label, values]) => sql`coalesce(labels ->> ${label}::text in ${values},
      rule -> 'filters' -> ${label}::text <@ ${JSON.stringify(values)}::jsonb, false)`,
  );
  return sql.join([sql`true`, ...conditions], sql` and `);
}

/** Newest first. An alert matches a filter unless its group or its rule's filters rule that value out. */
export async function listEvents(
  db: Executor,
  query: HistoryQuery,
): Promise<{ rows: AlertEvent[]; truncated: boolean }> {
  const labels = activeFilters(query.filters).map(
    ([label, values]) => sql`coalesce(labels ->> ${label}::text in ${values},
      rule -> 'filters' -> ${label}::text ?| array(select jsonb_array_elements_text(${JSON.stringify(values)}::jsonb)), true)`,
  );
  const began = and(eq(alertEvents.state, "firing"), notInArray(alertEvents.previous, [...OPEN_STATES]));
  const found = await db
    .select()
    .from(alertEvents)
    .where(
      and(
        gte(alertEvents.time, new Date(query.from)),
        lt(alertEvents.time, new Date(query.to)),
        query.firings ? began : undefined,
        isEventInside(query.within),
        ...labels,
      ),
    )
    .orderBy(desc(alertEvents.time), desc(alertEvents.position))
    .limit(query.limit + 1);
  return {
    rows: found.slice(0, query.limit).map(toEvent),
    truncated: found.length > query.limit,
  };
}
