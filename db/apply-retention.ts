import { lt, sql } from "drizzle-orm";
import type { Database } from "./client";
import { dropPartitions } from "./partitions";
import { keptSince, type Retention } from "./retention";
import { callsPartitioning, estimatedIds } from "./schema/calls";
import { retentionMarks } from "./schema/retention";
import { hourlySources, rollupPartitionings } from "./schema/rollups";
import { ingestRefusals, senders } from "./schema/senders";

/** The mark moves first, so that no query looks for data that is about to go. */
async function moveMark(db: Database, kind: keyof Retention, retention: Retention, now: number): Promise<Date> {
  const since = new Date(await keptSince(db, kind, retention, now));
  await db
    .insert(retentionMarks)
    .values({ kind, keptSince: since })
    .onConflictDoUpdate({
      target: retentionMarks.kind,
      set: { keptSince: sql`greatest(${retentionMarks.keptSince}, excluded.kept_since)` },
    });
  return since;
}

/** Drops what is past its retention. Safe to run from several replicas at once. */
export async function applyRetention(db: Database, retention: Retention, now: number = Date.now()): Promise<void> {
  const callsSince = await moveMark(db, "calls", retention, now);
  await dropPartitions(db, callsPartitioning, callsSince.getTime());
  await db.delete(hourlySources).where(lt(hourlySources.time, callsSince));
  await db.delete(senders).where(lt(senders.lastSeen, callsSince));
  await db.delete(ingestRefusals).where(lt(ingestRefusals.hour, callsSince));

  const rollupsSince = await moveMark(db, "rollups", retention, now);
  for (const partitioning of rollupPartitionings) await dropPartitions(db, partitioning, rollupsSince.getTime());
  await db.delete(estimatedIds).where(lt(estimatedIds.time, rollupsSince));
}
