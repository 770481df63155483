import { lt, type SQL, sql } from "drizzle-orm";
import { DAY_MS, toIso } from "@/domain/time";
import type { Database } from "../client";
import { dropPartitions } from "../retention/partitions";
import { findings, lineages, outlinesPartitioning } from "../schema/diagnosis";
import { lockForRemoval } from "./lock";

/** Findings last as long as rollups, so that `breaks` stays right on any range that can be charted. */
export async function dropOldDiagnosis(db: Database, keptSince: { outlines: number; rollups: number }): Promise<void> {
  await dropPartitions(db, outlinesPartitioning, keptSince.outlines);
  await db.transaction(async (tx) => {
    await lockForRemoval(tx);
    await tx.delete(lineages).where(lt(lineages.lastAt, new Date(keptSince.outlines)));
    await tx.delete(findings).where(lt(findings.time, new Date(keptSince.rollups)));
  });
}

/** The calls to erase: an account's, or one of its users', of all time or of one UTC day. */
export interface Erased {
  account: string;
  user?: string;
  day?: number;
}

/** A condition on a column named `time`. */
export function isInDay(day?: number): SQL {
  return day === undefined ? sql`true` : sql`time >= ${toIso(day)} and time < ${toIso(day + DAY_MS)}`;
}

/** A condition on `calls`. */
export function isErased({ account, user, day }: Erased): SQL {
  return sql`account = ${account} and ${user === undefined ? sql`true` : sql`end_user = ${user}`} and ${isInDay(day)}`;
}
