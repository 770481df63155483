import { sql } from "drizzle-orm";
import { toIso } from "@/metrics/time";
import { type Executor, rows } from "../client";

export interface AnchorMatch {
  anchor: number;
  lineage_id: number;
}

/** For each anchor, up to `limit` stored outlines that hold it, from `since` on. */
export async function findAnchors(
  tx: Executor,
  anchors: number[],
  since: number,
  limit: number,
): Promise<AnchorMatch[]> {
  if (anchors.length === 0) return [];
  return rows<AnchorMatch>(
    tx,
    sql`select anchor::float8, lineage_id::float8 from unnest(${`{${anchors}}`}::bigint[]) as anchor, lateral (
      select lineage_id from outlines where anchors @> array[anchor] and call_time >= ${toIso(since)} limit ${limit}) as found`,
  );
}
