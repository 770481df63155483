import type { Executor } from "@/db/client";
import { findIncidents, recordAction, updateIncident, withIncidentsLocked } from "@/db/incidents/incidents";
import { loadMembers } from "@/db/incidents/members";
import type { Limit } from "@/domain/access/limit";
import { ApiError, notFound } from "@/domain/errors";
import { tellChannels } from "../outbox/tell";
import { incidentWithin } from "./within";

/** When two people acknowledge, the first stays on record. */
export function acknowledgeIncident(
  db: Executor,
  id: string,
  actor: string,
  now = Date.now(),
  within?: Limit,
): Promise<void> {
  return withIncidentsLocked(db, async (tx) => {
    const [incident] = await findIncidents(tx, [id]);
    const members = await loadMembers(tx, [id], now);
    const seen = incident && incidentWithin(within, incident, members);
    if (!incident || !seen) throw notFound("incident");
    if ((within?.accounts || incident.service === null) && seen.alerts.length < members.length) {
      throw new ApiError(403, "forbidden", "This incident reaches beyond your limit. Silence your own alerts instead.");
    }
    if (incident.acknowledgedAt) return;
    if (incident.resolvedAt) throw new ApiError(409, "already_resolved", "This incident is already over.");
    await updateIncident(tx, id, { acknowledgedAt: new Date(now), acknowledgedBy: actor });
    await recordAction(tx, id, "acknowledged", actor, now);
    await tellChannels(tx, now);
  });
}
