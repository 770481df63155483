import { inArray, lt, or, type SQL, sql } from "drizzle-orm";
import { toIso } from "@/domain/time";
import { type Executor, rows } from "../client";
import { lineageTips } from "../schema/diagnosis";

export interface NewTip {
  lineageId: number;
  calls: number;
  oldestAt: number;
  packed: string;
}

const isOneOf = (lineageIds: number[]): SQL => sql`lineage_id = any(${`{${lineageIds}}`}::bigint[])`;

/** The tips that are up to date, by lineage. */
export async function readTips(db: Executor, lineages: { id: number; calls: number }[]): Promise<Map<number, string>> {
  if (lineages.length === 0) return new Map();
  const calls = new Map(lineages.map(({ id, calls }) => [id, calls]));
  const tips = await rows<{ id: number; calls: number; packed: string }>(
    db,
    sql`select lineage_id::float8 as id, calls, packed from lineage_tips
      where ${isOneOf([...calls.keys()])}`,
  );
  return new Map(tips.filter((tip) => tip.calls === calls.get(tip.id)).map(({ id, packed }) => [id, packed]));
}

/** The bytes of these lineages' tips together. */
export async function measureTips(db: Executor, lineages: { id: number }[]): Promise<number> {
  if (lineages.length === 0) return 0;
  const [sum] = await rows<{ bytes: number | null }>(
    db,
    sql`select sum(octet_length(packed))::float8 as bytes from lineage_tips
      where ${isOneOf(lineages.map(({ id }) => id))}`,
  );
  return sum?.bytes ?? 0;
}

/** Those of the lineages that have a tip. */
export async function withTips<Lineage extends { id: number }>(db: Executor, lineages: Lineage[]): Promise<Lineage[]> {
  if (lineages.length === 0) return [];
  const ids = lineages.map(({ id }) => id);
  const tips = await db
    .select({ id: lineageTips.lineageId })
    .from(lineageTips)
    .where(inArray(lineageTips.lineageId, ids));
  return lineages.filter(({ id }) => tips.some((tip) => tip.id === id));
}

export async function saveTips(tx: Executor, tips: NewTip[]): Promise<void> {
  if (tips.length === 0) return;
  // JSON holds no line feed, so the tips need no escaping.
  const packed = tips.map((tip) => tip.packed).join("\n");
  await tx.execute(sql`insert into lineage_tips (lineage_id, calls, oldest_at, packed)
    select * from unnest(
      ${`{${tips.map(({ lineageId }) => lineageId)}}`}::bigint[],
      ${`{${tips.map(({ calls }) => calls)}}`}::int[],
      ${`{${tips.map(({ oldestAt }) => toIso(oldestAt))}}`}::text::timestamptz[],
      string_to_array(${packed}, chr(10)))
    on conflict (lineage_id) do update set (calls, oldest_at, packed, saved_at) =
      (excluded.calls, excluded.oldest_at, excluded.packed, excluded.saved_at)`);
}

export async function deleteTips(tx: Executor, lineageIds: number[]): Promise<void> {
  if (lineageIds.length === 0) return;
  await tx.execute(sql`delete from lineage_tips where ${isOneOf(lineageIds)}`);
}

/** Deletes the tips of conversations that have rested for an hour, and those that hold an expired outline. */
export async function deleteOldTips(tx: Executor, outlinesKeptSince: number): Promise<void> {
  const hasRested = lt(lineageTips.savedAt, sql`now() - interval '1 hour'`);
  await tx.delete(lineageTips).where(or(hasRested, lt(lineageTips.oldestAt, new Date(outlinesKeptSince))));
}
