import { hash } from "node:crypto";
import { type SQL, sql } from "drizzle-orm";
import { LRUCache } from "lru-cache";
import { nameOfTie, type Tie } from "@/domain/conversations/group";
import { type Executor, rows } from "../client";
import { numberList } from "../sql/lists";

/** The first 64 bits of a digest, as Postgres writes a `bigint`. */
export const digestOf = (text: string): string => hash("sha256", text, "buffer").readBigInt64BE().toString();

/** Every call of a conversation asks for its label's. */
const labelKeys = new LRUCache<string, string>({ max: 10_000, memoMethod: digestOf });

export const keyOfTie = (tie: Tie): string => (typeof tie === "number" ? String(tie) : labelKeys.memo(nameOfTie(tie)));

/** The condition that a `bigint` column has one of these values. */
export function among(column: string, ids: Iterable<string>): SQL {
  return sql`${sql.raw(column)} = any(${numberList(ids)})`;
}

/** The id of each key's conversation, where it has one. */
export async function readOwners(db: Executor, keys: Iterable<string>): Promise<Map<string, string>> {
  const wanted = [...keys];
  const found = await rows<{ key: string; id: string }>(
    db,
    sql`select key, conversation_id as id from conversation_keys where ${among("key", wanted)}
      union all select id, id from conversations where ${among("id", wanted)}`,
  );
  return new Map(found.map(({ key, id }) => [key, id]));
}

/**
 * The tie whose key is a conversation's id. That is its first call's, and no tie leaves an environment, so it is the
 * conversation's label in one of its accounts, or else a history.
 */
async function readFirstTies(db: Executor, ids: readonly string[]): Promise<Tie[]> {
  const found = await rows<{ id: string; environment: string; accounts: string[]; label: string | null }>(
    db,
    sql`with own as materialized (
        select id, profile_id, account || other_accounts as accounts, label from conversations where ${among("id", ids)})
      select own.id, profile ->> 'environment' as environment, accounts, label
      from own join conversation_profiles on conversation_profiles.id = profile_id`,
  );
  return found.map(({ id, environment, accounts, label }) => {
    const labels = label === null ? [] : accounts.map((account) => ({ environment, account, label }));
    return labels.find((tie) => keyOfTie(tie) === id) ?? Number(id);
  });
}

/** The labels and histories of these conversations. */
export async function readTies(db: Executor, ids: readonly string[]): Promise<Tie[]> {
  if (ids.length === 0) return [];
  const found = await rows<{ key: string; environment: string; account: string; label: string | null }>(
    db,
    sql`select key, environment, account, label from conversation_keys where ${among("conversation_id", ids)}`,
  );
  const others = found.map(({ key, environment, account, label }) =>
    label === null ? Number(key) : { environment, account, label },
  );
  return [...(await readFirstTies(db, ids)), ...others];
}
