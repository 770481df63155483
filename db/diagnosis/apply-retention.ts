import { lt } from "drizzle-orm";
import type { Database } from "../client";
import { dropPartitions } from "../partitions";
import { findings, lineages, outlinesPartitioning } from "../schema/diagnosis";
import { lockDiagnosis } from "./lock";

/** Findings last as long as rollups, so that `breaks` stays right on any range that can be charted. */
export async function dropOldDiagnosis(db: Database, keptSince: { outlines: number; rollups: number }): Promise<void> {
  await dropPartitions(db, outlinesPartitioning, keptSince.outlines);
  await db.transaction(async (tx) => {
    await lockDiagnosis(tx);
    await tx.delete(lineages).where(lt(lineages.lastAt, new Date(keptSince.outlines)));
    await tx.delete(findings).where(lt(findings.time, new Date(keptSince.rollups)));
  });
}
