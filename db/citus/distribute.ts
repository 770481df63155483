import { sql } from "drizzle-orm";
import { type Database, rows } from "../client";
import { beginSchemaChange } from "../migrate";
import { hasCitus, moveToWorkers } from "./workers";

/** Moves the large tables to the workers of a Citus cluster, in one transaction. Gives those that it moved. */
export function distribute(db: Database, shards: number): Promise<string[]> {
  return db.transaction(async (tx) => {
    if (!(await hasCitus(tx)))
      throw new Error("This database has no Citus. Run `create extension citus` on every node.");
    const workers = await rows(tx, sql`select from pg_dist_node where isactive and shouldhaveshards and groupid <> 0`);
    if (workers.length === 0) throw new Error("This Citus cluster has no workers. Add them with `citus_add_node`.");

    await beginSchemaChange(tx);
    return moveToWorkers(tx, shards);
  });
}
