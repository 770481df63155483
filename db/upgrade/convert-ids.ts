/**
 * Keys the plain ids that releases up to 0.2.1 stored. It runs on their tables, in the migrations' transaction: ingest
 * must never meet an old id, or a second import would count its call again.
 */

import { type SQL, sql } from "drizzle-orm";
import { keyedId, PLAIN_ID } from "../calls/keyed-ids";
import { type Executor, rows } from "../client";
import { digestKey } from "../secrets/keyring";
import { textList } from "../sql/lists";

/** Each step may read a whole table, so there are few. */
const IDS_AT_A_TIME = 50_000;

interface Change {
  table: string;
  column: string;
  /** Holds for the rows to change. */
  chosen: SQL;
  keyed: SQL;
}

async function update(tx: Executor, { table, column, chosen, keyed }: Change): Promise<void> {
  await tx.execute(sql`update ${sql.identifier(table)} set ${sql.identifier(column)} = ${keyed} where ${chosen}`);
}

/** On Citus the id chooses a row's worker, and so cannot be updated. */
async function reinsert(tx: Executor, { table, column, chosen, keyed }: Change): Promise<void> {
  const rowsOf = sql.identifier(table);
  const { columns } = await tx.execute(sql`select * from ${rowsOf} limit 0`);
  const values = columns.map(({ name }) => (name === column ? keyed : sql.identifier(name)));
  await tx.execute(sql`insert into ${rowsOf} select ${sql.join(values, sql`, `)} from ${rowsOf} where ${chosen}`);
  await tx.execute(sql`delete from ${rowsOf} where ${chosen}`);
}

/** `lineages` and `lineage_tips` hold ids too, but migration 0012 empties them. */
const HOLDERS = [
  ["calls", "id", reinsert],
  ["outlines", "call_id", reinsert],
  ["diagnosis_queue", "call_id", update],
  ["estimated_ids", "id", update],
  ["findings", "call_id", update],
  ["findings", "origin_call_id", update],
  // A conversation without a label is named after its first call.
  ["findings", "conversation", update],
] as const;

export async function convertIds(tx: Executor): Promise<void> {
  const key = await digestKey(tx);
  for (const [table, column, change] of HOLDERS) {
    const id = sql.identifier(column);
    const next = sql`select ${id} as id from ${sql.identifier(table)} where ${id} ~ ${PLAIN_ID.source} limit ${IDS_AT_A_TIME}`;
    for (let found = await rows<{ id: string }>(tx, next); found.length > 0; found = await rows(tx, next)) {
      const plain = found.map((row) => row.id);
      // Keyed here and not in SQL, so that the key cannot reach Postgres's log.
      const keyedByPlain = JSON.stringify(Object.fromEntries(plain.map((one) => [one, keyedId(key, one)])));
      const keyed = sql`${keyedByPlain}::jsonb ->> ${id}`;
      await change(tx, { table, column, chosen: sql`${id} = any(${textList(plain)})`, keyed });
    }
  }
}
