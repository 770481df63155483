import { isNull } from "drizzle-orm";
import type { Executor } from "../client";
import { apiKeys } from "../schema/keys";

export function countKeys(db: Executor): Promise<number> {
  return db.$count(apiKeys, isNull(apiKeys.revokedAt));
}
