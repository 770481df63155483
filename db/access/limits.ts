import { eq, sql } from "drizzle-orm";
import { type GroupLimit, type Limit, limitOf, limitOfGroups } from "@/domain/access/limit";
import type { Person } from "@/domain/access/roles";
import { type Executor, rows } from "../client";
import { groupLimits } from "../schema/limits";
import { people } from "../schema/people";

export function listGroupLimits(db: Executor): Promise<GroupLimit[]> {
  return db.select().from(groupLimits).orderBy(groupLimits.group);
}

export async function saveGroupLimit(db: Executor, given: Limit & { group: string }): Promise<GroupLimit> {
  const { group, services = null, accounts = null } = given;
  const [saved] = await db
    .insert(groupLimits)
    .values({ group, services, accounts })
    .onConflictDoUpdate({ target: groupLimits.group, set: { services, accounts } })
    .returning();
  return saved as GroupLimit;
}

export async function deleteGroupLimit(db: Executor, id: string): Promise<boolean> {
  return (await db.delete(groupLimits).where(eq(groupLimits.id, id)).returning()).length > 0;
}

export async function saveOwnLimit(
  db: Executor,
  id: string,
  { services = null, accounts = null }: Limit,
): Promise<void> {
  await db.update(people).set({ services, accounts }).where(eq(people.id, id));
}

export async function saveGroups(db: Executor, id: string, groups: string[]): Promise<void> {
  await db.update(people).set({ groups }).where(eq(people.id, id));
}

/** Their own limit, or else that of their groups. It is read for every request, so a change holds at once. */
export async function limitOfPerson(db: Executor, { id, role }: Person): Promise<Limit | undefined> {
  if (role === "admin") return undefined;
  const { services, accounts, groups } = people;
  const [own] = await db.select({ services, accounts, groups }).from(people).where(eq(people.id, id));
  // They were removed after their session was read.
  if (!own) return { services: [] };
  return limitOf(own) ?? (own.groups ? limitOfGroups(own.groups, await listGroupLimits(db)) : undefined);
}

/** Each limit under which a key, a person or a channel reads. */
export async function limitsInUse(db: Executor): Promise<Limit[]> {
  const held = await rows<Limit & { groups: string[] | null }>(
    db,
    sql`select to_jsonb(services) as services, to_jsonb(accounts) as accounts, to_jsonb(groups) as groups from people
      union select to_jsonb(services), to_jsonb(accounts), null from api_keys where scope <> 'ingest' and revoked_at is null
      union select settings -> 'services', settings -> 'accounts', null from alert_channels`,
  );
  const ofGroups = await listGroupLimits(db);
  return held.flatMap((own) => limitOf(own) ?? (own.groups && limitOfGroups(own.groups, ofGroups)) ?? []);
}
