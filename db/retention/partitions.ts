import { getTableName, sql } from "drizzle-orm";
import type { PgColumn } from "drizzle-orm/pg-core";
import { DAY_MS, floorTo, type TimeRange, toIso } from "@/domain/time";
import { type Database, rows } from "../client";
import { transactionLock } from "../sql/locks";
import { ALWAYS_KEPT_MS } from "./periods";

export function startOfMonth(time: number, monthsLater = 0): number {
  const date = new Date(time);
  return Date.UTC(date.getUTCFullYear(), date.getUTCMonth() + monthsLater);
}

/** Declares that a table is split by a time column. Export it beside the table: the migration generator looks for it. */
export class Partitioning {
  readonly table: string;

  constructor(
    readonly column: PgColumn,
    readonly span: "day" | "month",
  ) {
    this.table = getTableName(column.table);
  }

  rangeAt(time: number): TimeRange {
    if (this.span === "day") return { from: floorTo(time, DAY_MS), to: floorTo(time, DAY_MS) + DAY_MS };
    return { from: startOfMonth(time), to: startOfMonth(time, 1) };
  }

  nameAt(time: number): string {
    return `${this.table}_${toIso(this.rangeAt(time).from).slice(0, 10).replaceAll("-", "_")}`;
  }
}

const knownPartitions = new WeakMap<Database, Set<string>>();

export async function createPartition(db: Database, partitioning: Partitioning, time: number): Promise<void> {
  const name = partitioning.nameAt(time);
  const { from, to } = partitioning.rangeAt(time);
  await db.transaction(async (tx) => {
    await tx.execute(transactionLock("partitions"));
    const found = await rows(tx, sql`select from pg_class where relname = ${name} and pg_table_is_visible(oid)`);
    if (found.length > 0) return;
    // A request that was admitted just before retention dropped its day must not bring that day back.
    // Only a wrong clock can have dropped what is always kept, and that must not stop ingest.
    const dropped = sql`select from retention_marks
      where kind = ${partitioning.table} and least(kept_since, now() - ${`${ALWAYS_KEPT_MS} ms`}::text::interval) >= ${toIso(to)}`;
    if ((await rows(tx, dropped)).length > 0) return;
    // Attaching, unlike `create table … partition of`, does not wait for the parent's readers.
    await tx.execute(
      sql.raw(`create table "${name}" (like "${partitioning.table}" including defaults including constraints)`),
    );
    await tx.execute(
      sql.raw(`alter table "${partitioning.table}" attach partition "${name}"
        for values from ('${toIso(from)}') to ('${toIso(to)}')`),
    );
  });
}

/** Makes sure that rows at these times have somewhere to go. Call it outside a transaction. */
export async function ensurePartitions(
  db: Database,
  partitionings: readonly Partitioning[],
  times: readonly number[],
): Promise<void> {
  const known = knownPartitions.get(db) ?? new Set();
  knownPartitions.set(db, known);
  for (const day of new Set(times.map((time) => floorTo(time, DAY_MS)))) {
    for (const partitioning of partitionings) {
      const name = partitioning.nameAt(day);
      if (known.has(name)) continue;
      await createPartition(db, partitioning, day);
      known.add(name);
    }
  }
}

/** For when another replica has dropped one that this one knew of. */
export function forgetPartitions(db: Database): void {
  knownPartitions.delete(db);
}

/** The partitions that end at or before `time`, oldest first. */
export async function expiredPartitions(
  db: Database,
  partitioning: Partitioning,
  time: number,
): Promise<(TimeRange & { name: string })[]> {
  const partitions = await rows<{ name: string }>(
    db,
    sql`select relname as name from pg_inherits join pg_class on oid = inhrelid
        where inhparent = ${partitioning.table}::regclass order by relname`,
  );
  return partitions
    .map(({ name }) => ({ name, ...partitioning.rangeAt(Date.parse(name.slice(-10).replaceAll("_", "-"))) }))
    .filter(({ to }) => to <= time);
}

export async function dropPartitions(db: Database, partitioning: Partitioning, time: number): Promise<void> {
  for (const { name } of await expiredPartitions(db, partitioning, time)) {
    await db.transaction(async (tx) => {
      // A drop that waits for a long query would hold up ingest behind it. The next run tries again.
      await tx.execute(sql`set local lock_timeout = '1s'`);
      await tx.execute(sql`drop table if exists ${sql.identifier(name)}`);
    });
    knownPartitions.get(db)?.delete(name);
  }
}
