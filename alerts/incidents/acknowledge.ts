import type { Executor } from "@/db/client";
import { findIncidents, recordAction, updateIncident, withIncidentsLocked } from "@/db/incidents/incidents";
import { ApiError, notFound } from "@/domain/errors";
import { tellChannels } from "../outbox/tell";

/** When two people acknowledge, the first stays on record. */
export function acknowledgeIncident(db: Executor, id: string, actor: string, now = Date.now()): Promise<void> {
  return withIncidentsLocked(db, async (tx) => {
    const [incident] = await findIncidents(tx, [id]);
    if (!incident) throw notFound("incident");
    if (incident.acknowledgedAt) return;
    if (incident.resolvedAt) throw new ApiError(409, "already_resolved", "This incident is already over.");
    await updateIncident(tx, id, { acknowledgedAt: new Date(now), acknowledgedBy: actor });
    await recordAction(tx, id, "acknowledged", actor, now);
    await tellChannels(tx, now);
  });
}
