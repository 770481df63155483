import { desc, sql } from "drizzle-orm";
import type { Executor } from "../client";
import { apiKeys, type Scope } from "../schema/keys";

export interface ListedKey {
  id: string;
  name: string;
  scope: Scope;
  environment: string | null;
  hint: string;
  created_at: string;
  last_used_at: string | null;
  revoked_at: string | null;
}

export async function listKeys(db: Executor): Promise<ListedKey[]> {
  const keys = await db.select().from(apiKeys).orderBy(sql`${apiKeys.revokedAt} is not null`, desc(apiKeys.createdAt));
  return keys.map(({ id, name, scope, environment, hint, ...times }) => ({
    id,
    name,
    scope,
    environment,
    hint,
    created_at: times.createdAt.toISOString(),
    last_used_at: times.lastUsedAt?.toISOString() ?? null,
    revoked_at: times.revokedAt?.toISOString() ?? null,
  }));
}
