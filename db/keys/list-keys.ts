import { desc, sql } from "drizzle-orm";
import type { ListedKey } from "@/metrics/access";
import type { Executor } from "../client";
import { apiKeys } from "../schema/keys";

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
