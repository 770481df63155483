import { latestEvents } from "@/db/alerts/events";
import type { Executor } from "@/db/client";
import { addAcknowledgement, recordAction, withIncidentsLocked } from "@/db/incidents/incidents";
import type { Limit } from "@/domain/access/limit";
import { alertsWithin } from "@/domain/alerts/within";
import { ApiError } from "@/domain/errors";
import { toIso } from "@/domain/time";
import { tellChannels } from "../outbox/tell";
import { readSeen } from "./read";
import { acknowledgementOf } from "./state-machine";

/** When two people acknowledge, the first stays on record. Whoever sees only part of a service takes on only that. */
export function acknowledgeIncident(
  db: Executor,
  id: string,
  actor: string,
  now = Date.now(),
  limit?: Limit,
): Promise<void> {
  return withIncidentsLocked(db, async (tx) => {
    const { row, alerts, within } = await readSeen(tx, id, now, limit);
    if (acknowledgementOf(row, alerts)) return;
    if (row.resolvedAt) throw new ApiError(409, "already_resolved", "This incident is already over.");
    await addAcknowledgement(tx, id, { at: toIso(now), by: actor, severity: row.severity, within });
    const own = within && alertsWithin(within, await latestEvents(tx, [id])).map((event) => event.id);
    await recordAction(tx, id, within ? "acknowledged_own" : "acknowledged", actor, now, own);
    await tellChannels(tx, now);
  });
}
