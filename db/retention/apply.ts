import { lt, sql } from "drizzle-orm";
import { dropUnusedSources } from "../calls/sources";
import type { Database } from "../client";
import { dropOldConversations } from "../conversations/removal";
import { dropOldDiagnosis } from "../diagnosis/removal";
import { dropOldArrivals } from "../health/off-time";
import { callsPartitioning, estimatedIds } from "../schema/calls";
import { retentionMarks } from "../schema/retention";
import { hourlySources, rollupPartitionings } from "../schema/rollups";
import { ingestRefusals, senders } from "../schema/senders";
import { dropPartitions, expiredPartitions, startOfMonth } from "./partitions";
import { keptSince, type Retention } from "./periods";

async function dropOldCalls(db: Database, since: Date): Promise<void> {
  const newest = (await expiredPartitions(db, callsPartitioning, since.getTime())).at(-1);
  if (newest) {
    // The mark moves first, so that no query looks for calls that are about to go.
    await db
      .insert(retentionMarks)
      .values({ kind: "calls", keptSince: new Date(newest.to) })
      .onConflictDoUpdate({
        target: retentionMarks.kind,
        set: { keptSince: sql`greatest(${retentionMarks.keptSince}, excluded.kept_since)` },
      });
    await dropPartitions(db, callsPartitioning, newest.to);
  }
  await db.delete(hourlySources).where(lt(hourlySources.time, since));
  await db.delete(senders).where(lt(senders.lastSeen, since));
  await db.delete(ingestRefusals).where(lt(ingestRefusals.hour, since));
}

/** Drops what is past its retention. Safe to run from several replicas at once. */
export async function applyRetention(db: Database, retention: Retention, now: number = Date.now()): Promise<void> {
  const calls = await keptSince(db, "calls", retention, now);
  const outlines = await keptSince(db, "outlines", retention, now);
  await dropOldCalls(db, new Date(calls));
  await dropOldArrivals(db, now);
  await dropOldConversations(db, { calls, outlines }, now);

  // Rollups go by the month, and findings with them, or a charted day would show no breaks.
  const rollups = startOfMonth(await keptSince(db, "rollups", retention, now));
  for (const partitioning of rollupPartitionings) await dropPartitions(db, partitioning, rollups);
  await db.delete(estimatedIds).where(lt(estimatedIds.time, new Date(rollups)));
  await dropOldDiagnosis(db, { outlines, rollups });
  await dropUnusedSources(db, rollups);
}
