import { sql } from "drizzle-orm";
import { type Executor, rows } from "../client";
import type { Scope } from "../schema/keys";

export interface FoundKey {
  id: string;
  scope: Scope;
  environment: string | null;
  usedThisMinute: boolean;
}

export async function findKey(db: Executor, hash: string): Promise<FoundKey | undefined> {
  const [key] = await rows<FoundKey>(
    db,
    sql`select id, scope, environment, coalesce(last_used_at > now() - interval '1 minute', false) as "usedThisMinute"
        from api_keys where hash = ${hash} and revoked_at is null`,
  );
  return key;
}
