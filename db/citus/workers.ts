import { getTableName, sql } from "drizzle-orm";
import { type Executor, rows } from "../client";
import { calls, estimatedIds } from "../schema/calls";
import {
  conversationKeys,
  conversations,
  faultyCalls,
  runningConversations,
  silentRuns,
} from "../schema/conversations";
import { diagnosisQueue, findings, lineages, outlines } from "../schema/diagnosis";
import { transactionLock } from "../sql/locks";

/**
 * Every table that grows with the calls, by the column that chooses a row's worker. The tables of a group share their
 * workers, so they can be joined on it. A call's rows go by its id and not by its conversation, which a late call can
 * change, and which ingest does not know.
 */
const GROUPS = [
  [calls.id, outlines.callId, findings.callId, diagnosisQueue.callId, estimatedIds.id],
  [
    conversations.id,
    runningConversations.conversationId,
    faultyCalls.conversationId,
    silentRuns.conversationId,
    conversationKeys.key,
    lineages.id,
  ],
];

export async function hasCitus(db: Executor): Promise<boolean> {
  return (await rows(db, sql`select from pg_extension where extname = 'citus'`)).length > 0;
}

async function isDistributed(tx: Executor, table: string): Promise<boolean> {
  const query = sql`select from pg_dist_partition where logicalrelid = ${table}::regclass and partmethod = 'h'`;
  return (await rows(tx, query)).length > 0;
}

/** Moves those of the tables that are not yet on the workers, and gives their names. */
export async function moveToWorkers(tx: Executor, shards: number): Promise<string[]> {
  await tx.execute(transactionLock("partitions"));
  await tx.execute(sql`select set_config('citus.shard_count', ${String(shards)}, true)`);
  const moved: string[] = [];
  for (const group of GROUPS) {
    let beside = "none";
    for (const key of group) {
      const table = getTableName(key.table);
      if (!(await isDistributed(tx, table))) {
        await tx.execute(sql`select create_distributed_table(${table}, ${key.name}, colocate_with => ${beside})`);
        await tx.execute(sql`select truncate_local_data_after_distributing_table(${table})`);
        moved.push(table);
      }
      beside = table;
    }
  }
  return moved;
}

/** After a migration: on a cluster, its new tables follow the calls. */
export async function keepDistributed(tx: Executor): Promise<void> {
  if (!(await hasCitus(tx)) || !(await isDistributed(tx, getTableName(calls)))) return;
  const shards = await rows(tx, sql`select from pg_dist_shard where logicalrelid = 'calls'::regclass`);
  await moveToWorkers(tx, shards.length);
}
