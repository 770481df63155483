import { sql } from "drizzle-orm";
import type { Profile } from "@/domain/conversations/profile";
import { type Executor, rows } from "../client";
import { cachedById } from "../sql/cached-by-id";
import { among } from "./keys";

const MOST_KNOWN = 30_000;

export const readProfiles = cachedById<Profile>(MOST_KNOWN, async (db, ids) => {
  const query = sql`select id, profile from conversation_profiles where ${among("id", ids)}`;
  return (await rows<{ id: string; profile: Profile }>(db, query)).map(({ id, profile }) => [id, profile]);
});

/** Run it under the lock that every change of conversations holds. */
export async function dropUnusedProfiles(tx: Executor): Promise<void> {
  await tx.execute(sql`delete from conversation_profiles as profile where not exists (
    select from conversation_totals where grain = 'day' and profile_id = profile.id)`);
}
