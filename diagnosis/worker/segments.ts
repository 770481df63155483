/**
 * A conversation that rewrites much of its history on every turn stores more than a replay can hold. So a lineage's
 * outlines are divided into segments, in which they build only on each other, and a replay reads a few segments.
 */

import type { Executor } from "@/db/client";
import { type OutlineSize, readContents, readExcerpt, readSizes, type StoredLineage } from "@/db/diagnosis/contents";
import type { LineageHead } from "@/db/diagnosis/lineages";
import type { DiagnosisLimits } from "./limits";

type Limit = Pick<DiagnosisLimits, "replayBytes">;

const SEGMENTS_IN_LIMIT = 8;

const segmentBytes = ({ replayBytes }: Limit): number => Math.ceil(replayBytes / SEGMENTS_IN_LIMIT);

/** The segment that a lineage has reached with so many bytes. */
export const segmentAt = (bytes: number, limit: Limit): number => Math.floor(bytes / segmentBytes(limit));

/** Past the limit, only the place within a segment matters. So the count goes round, and cannot overflow its column. */
export const countedBytes = (bytes: number, { replayBytes }: Limit): number =>
  Math.min(bytes, replayBytes + (bytes % replayBytes));

export const fitsReplay = ({ bytes }: LineageHead, { replayBytes }: Limit): boolean => bytes < replayBytes;

function firstWithin(sizes: OutlineSize[], most: number): OutlineSize[] {
  let bytes = 0;
  return sizes.filter((size) => {
    bytes += size.bytes;
    return bytes <= most;
  });
}

/** The neighbours of one outline in storing, on which it builds, and in time, where a late call lies far from those. */
function excerptOf(sizes: OutlineSize[], serial: number | undefined, limit: Limit): number[] {
  const byTime = sizes.toSorted((a, b) => a.time - b.time || a.serial - b.serial);
  const middle = sizes.find((size) => size.serial === serial) ?? byTime.at(-1);
  const chosen = [byTime, sizes.toSorted((a, b) => a.serial - b.serial)].flatMap((order) => {
    const next = order.indexOf(middle as OutlineSize) + 1;
    // Outlines are shorter on disk than they are counted, so those before it hold a whole segment.
    const before = firstWithin(order.slice(0, next).reverse(), 2 * segmentBytes(limit));
    return before.concat(firstWithin(order.slice(next), segmentBytes(limit)));
  });
  // Those in JSON are older than segments, and may all build on each other.
  const older = chosen.some(({ is_json }) => is_json) ? sizes.filter(({ is_json }) => is_json) : [];
  return chosen.concat(older).map((size) => size.serial);
}

/** Each lineage whole if it fits. Of any other, the outlines around a serial, or else the newest. */
export async function readLineages(
  db: Executor,
  heads: LineageHead[],
  limit: Limit,
  serialIn?: (head: LineageHead) => Promise<number | undefined> | number,
): Promise<StoredLineage[]> {
  const lineages = await readContents(
    db,
    heads.filter((head) => fitsReplay(head, limit)),
  );
  for (const head of heads.filter((head) => !fitsReplay(head, limit))) {
    const serials = excerptOf(await readSizes(db, head), await serialIn?.(head), limit);
    lineages.push(...(await readExcerpt(db, head, serials)));
  }
  return lineages;
}
