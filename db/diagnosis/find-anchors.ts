import { sql } from "drizzle-orm";
import { DAY_MS, floorTo, toIso } from "@/metrics/time";
import { type Executor, rows } from "../client";

export interface AnchorMatch {
  anchor: number;
  lineage_id: number;
}

/** For each anchor, up to `limit` stored outlines that hold it, from the start of the day of `since`. */
export async function findAnchors(
  tx: Executor,
  anchors: number[],
  since: number,
  limit: number,
): Promise<AnchorMatch[]> {
  if (anchors.length === 0) return [];
  // The planner cannot see how rare an anchor is, and would hope to reach the limit sooner by reading the table.
  await tx.execute(sql`set local enable_seqscan = off; set local enable_indexscan = off`);
  const matches = await rows<AnchorMatch>(
    tx,
    sql`select anchor::float8, lineage_id::float8 from unnest(${`{${anchors}}`}::bigint[]) as anchor,
      lateral (select lineage_id from outlines
        where anchors @> array[anchor] and call_time >= ${toIso(floorTo(since, DAY_MS))} limit ${limit}) as found`,
  );
  await tx.execute(sql`set local enable_seqscan to default; set local enable_indexscan to default`);
  return matches;
}
