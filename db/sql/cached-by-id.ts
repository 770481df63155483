import { LRUCache } from "lru-cache";
import type { Executor } from "../client";

type ReadById<Value> = (db: Executor, ids: Iterable<string>) => Promise<Map<string, Value>>;

/** For rows whose id is a digest of their content, so that a copy is never out of date, whatever the database. */
export function cachedById<Value extends object>(
  max: number,
  read: (db: Executor, ids: Set<string>) => Promise<[id: string, value: Value][]>,
): ReadById<Value> {
  const known = new LRUCache<string, Value>({ max });
  return async (db, ids) => {
    const values = new Map<string, Value>();
    const missing = new Set<string>();
    for (const id of ids) {
      const value = known.get(id);
      if (value) values.set(id, value);
      else missing.add(id);
    }
    for (const [id, value] of missing.size > 0 ? await read(db, missing) : []) {
      known.set(id, value);
      values.set(id, value);
    }
    return values;
  };
}
