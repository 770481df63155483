import { sql } from "drizzle-orm";
import { type Database, preparedRows } from "../client";
import type { Scope } from "../schema/keys";

export interface FoundKey {
  id: string;
  scope: Scope;
  environment: string | null;
  usedThisMinute: boolean;
}

export async function findKey(db: Database, hash: string): Promise<FoundKey | undefined> {
  const [key] = await preparedRows<FoundKey>(
    db,
    sql`select id, scope, environment, coalesce(last_used_at > now() - interval '1 minute', false) as "usedThisMinute"
        from api_keys where hash = ${hash} and revoked_at is null`,
  );
  return key;
}
