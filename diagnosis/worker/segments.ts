/**
 * A conversation that rewrites much of its history on every turn stores more than a replay can hold. So a lineage's
 * outlines are divided into segments, in which they build only on each other, and a replay reads the newest segments.
 */

import type { Executor } from "@/db/client";
import { readContents, readExcerpt, type StoredLineage } from "@/db/diagnosis/contents";
import type { LineageHead } from "@/db/diagnosis/lineages";
import type { DiagnosisLimits } from "./limits";

type Limit = Pick<DiagnosisLimits, "replayBytes">;

const SEGMENTS_IN_LIMIT = 8;
/**
 * The share of the limit that an excerpt takes on disk, where outlines are about half as long. So it holds a whole
 * segment, and judging it twice costs what one replay at the limit does.
 */
const EXCERPT_SHARE = 1 / 4;

/** The segment that a lineage has reached with so many bytes. */
export const segmentAt = (bytes: number, { replayBytes }: Limit): number =>
  Math.floor((bytes * SEGMENTS_IN_LIMIT) / replayBytes);

/** Past the limit, only the place within a segment matters. So the count goes round, and cannot overflow its column. */
export const countedBytes = (bytes: number, { replayBytes }: Limit): number =>
  Math.min(bytes, replayBytes + (bytes % replayBytes));

const fitsReplay = ({ bytes }: LineageHead, { replayBytes }: Limit): boolean => bytes < replayBytes;

/** Each lineage whole if it fits. Of any other, the newest outlines, or those up to a serial. */
export async function readLineages(
  db: Executor,
  heads: LineageHead[],
  limit: Limit,
  lastSerial?: number,
): Promise<StoredLineage[]> {
  const lineages = await readContents(
    db,
    heads.filter((head) => fitsReplay(head, limit)),
  );
  for (const head of heads.filter((head) => !fitsReplay(head, limit))) {
    lineages.push(...(await readExcerpt(db, head, Math.ceil(limit.replayBytes * EXCERPT_SHARE), lastSerial)));
  }
  return lineages;
}
