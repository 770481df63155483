import { limitsInUse } from "@/db/access/limits";
import type { Executor } from "@/db/client";
import { findIncidents } from "@/db/incidents/incidents";
import { membersByIncident } from "@/db/incidents/members";
import type { Alert } from "@/domain/alerts/alert";
import { alertsWithin, isInside } from "@/domain/alerts/within";
import { endOf } from "./state-machine";

/** When an alert's incident ended, as a whole or for a limited reader of that alert. Null if it is open for all. */
type EndFor = (id: string, alert: Pick<Alert, "rule" | "group">) => number | null;

export async function readEnds(db: Executor, ids: string[], now: number): Promise<EndFor> {
  const wholes = new Map((await findIncidents(db, ids)).map(({ id, resolvedAt }) => [id, resolvedAt]));
  const limits = await limitsInUse(db);
  const open = limits.length > 0 ? ids.filter((id) => wholes.get(id) === null) : [];
  const members = await membersByIncident(db, open, now);
  const parts = [...members].flatMap(([id, alerts]) =>
    limits.flatMap((limit) => {
      const end = endOf(alertsWithin(limit, alerts));
      return end ? { id, limit, ...end } : [];
    }),
  );
  return (id, alert) => {
    const whole = wholes.get(id);
    if (whole !== null) return whole?.getTime() ?? 0;
    return parts.find((part) => part.id === id && isInside(part.limit, alert))?.resolvedAt.getTime() ?? null;
  };
}
