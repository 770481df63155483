import { isDeepStrictEqual } from "node:util";
import type { Executor } from "@/db/client";
import { openIncidents, updateIncident } from "@/db/incidents/incidents";
import { membersByIncident } from "@/db/incidents/members";
import { nextIncident } from "./state-machine";

/** Stores the next state of each open incident. The caller holds the lock on incidents. */
export async function updateIncidents(tx: Executor, now: number): Promise<void> {
  const open = await openIncidents(tx);
  const ids = open.map(({ id }) => id);
  const alerts = await membersByIncident(tx, ids, now);
  for (const row of open) {
    const next = nextIncident(row, alerts.get(row.id) ?? [], now);
    if (isDeepStrictEqual(next, row)) continue;
    const { id, position: _, blame, ...fields } = next;
    // Conversations that stay stuck after a rollback make the good release the most affected, but not the one at fault.
    const known = [row.release, ...(blame?.last_good_release ? [blame.last_good_release] : [])];
    const keepsBlame = isDeepStrictEqual(next.cause, row.cause) && known.includes(next.release);
    await updateIncident(tx, id, { ...fields, blame: keepsBlame ? blame : null, countedAt: null });
  }
}
