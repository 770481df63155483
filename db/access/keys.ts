import { desc, eq, isNull, sql } from "drizzle-orm";
import type { Limit } from "@/domain/access/limit";
import type { ListedKey } from "@/domain/access/roles";
import { type Database, type Executor, preparedRows } from "../client";
import { apiKeys, type KeyScope } from "../schema/keys";

export async function insertKey(db: Executor, key: typeof apiKeys.$inferInsert): Promise<void> {
  await db.insert(apiKeys).values(key);
}

/** Revoked keys do not count. */
export function countKeys(db: Executor): Promise<number> {
  return db.$count(apiKeys, isNull(apiKeys.revokedAt));
}

export interface FoundKey extends Limit {
  id: string;
  scope: KeyScope;
  environment: string | null;
  usedThisMinute: boolean;
}

export async function findKey(db: Database, hash: string): Promise<FoundKey | undefined> {
  const [key] = await preparedRows<FoundKey>(
    db,
    sql`select id, scope, environment, services, accounts,
          coalesce(last_used_at > now() - interval '1 minute', false) as "usedThisMinute"
        from api_keys where hash = ${hash} and revoked_at is null`,
  );
  return key;
}

/** Records that a key was used. It skips a locked row, since another request is then recording the same. */
export async function touchKey(db: Executor, id: string): Promise<void> {
  await db.execute(sql`
    update api_keys set last_used_at = now()
    where id = (select id from api_keys where id = ${id} for update skip locked)`);
}

export async function listKeys(db: Executor): Promise<ListedKey[]> {
  const keys = await db.select().from(apiKeys).orderBy(sql`${apiKeys.revokedAt} is not null`, desc(apiKeys.createdAt));
  return keys.map(({ id, name, scope, environment, services, accounts, hint, ...times }) => ({
    id,
    name,
    scope,
    environment,
    services,
    accounts,
    hint,
    created_at: times.createdAt.toISOString(),
    last_used_at: times.lastUsedAt?.toISOString() ?? null,
    revoked_at: times.revokedAt?.toISOString() ?? null,
  }));
}

/** False when there is no such key. Revoking twice keeps the first time. */
export async function revokeKey(db: Executor, id: string): Promise<boolean> {
  const revoked = await db
    .update(apiKeys)
    .set({ revokedAt: sql`coalesce(${apiKeys.revokedAt}, now())` })
    .where(eq(apiKeys.id, id))
    .returning({ id: apiKeys.id });
  return revoked.length > 0;
}
