import { getTableName, sql } from "drizzle-orm";
import { hasCitus } from "./citus";
import { type Database, rows } from "./client";
import { transactionLock } from "./locks";
import { beginSchemaChange } from "./migrate";
import { calls } from "./schema/calls";
import { outlines } from "./schema/diagnosis";

/** A call's id spreads evenly whatever the accounts' sizes, and puts its outline on the same worker. */
const KEYS = [calls.id, outlines.callId];

/**
 * Moves calls and outlines to the workers of a Citus cluster, in one transaction. Every other table is far smaller,
 * and stays on the coordinator. Gives the tables that it moved.
 */
export function distribute(db: Database, shards: number): Promise<string[]> {
  return db.transaction(async (tx) => {
    if (!(await hasCitus(tx)))
      throw new Error("This database has no Citus. Run `create extension citus` on every node.");
    const workers = await rows(tx, sql`select from pg_dist_node where isactive and shouldhaveshards and groupid <> 0`);
    if (workers.length === 0) throw new Error("This Citus cluster has no workers. Add them with `citus_add_node`.");

    await beginSchemaChange(tx);
    await tx.execute(transactionLock("partitions"));
    await tx.execute(sql`select set_config('citus.shard_count', ${String(shards)}, true)`);
    const moved: string[] = [];
    for (const key of KEYS) {
      const table = getTableName(key.table);
      if ((await rows(tx, sql`select from pg_dist_partition where logicalrelid = ${table}::regclass`)).length > 0)
        continue;
      const beside = key === calls.id ? "none" : getTableName(calls);
      await tx.execute(sql`select create_distributed_table(${table}, ${key.name}, colocate_with => ${beside})`);
      await tx.execute(sql`select truncate_local_data_after_distributing_table(${table})`);
      moved.push(table);
    }
    return moved;
  });
}
