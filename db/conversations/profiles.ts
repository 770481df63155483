import { sql } from "drizzle-orm";
import type { Profile } from "@/domain/conversations/profile";
import { type Executor, rows } from "../client";
import { among } from "./keys";

/** A profile's id is its digest, so a copy is never out of date. */
const known = new Map<string, Profile>();
const MOST_KNOWN = 30_000;

export async function readProfiles(db: Executor, ids: readonly string[]): Promise<Map<string, Profile>> {
  const profiles = new Map(ids.filter((id) => known.has(id)).map((id) => [id, known.get(id) as Profile]));
  const missing = ids.filter((id) => !profiles.has(id));
  if (missing.length === 0) return profiles;
  const found = await rows<{ id: string; profile: Profile }>(
    db,
    sql`select id, profile from conversation_profiles where ${among("id", new Set(missing))}`,
  );
  if (known.size + found.length > MOST_KNOWN) known.clear();
  for (const { id, profile } of found) for (const map of [profiles, known]) map.set(id, profile);
  return profiles;
}

/** Run it under the lock that every change of conversations holds. */
export async function dropUnusedProfiles(tx: Executor): Promise<void> {
  await tx.execute(sql`delete from conversation_profiles as profile where not exists (
    select from conversation_totals where span = 'day' and account = '' and profile_id = profile.id)`);
}
