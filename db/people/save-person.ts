import { sql } from "drizzle-orm";
import type { Executor } from "../client";
import type { Person } from "../schema/people";
import { people } from "../schema/people";

export async function savePerson(db: Executor, person: Person): Promise<void> {
  await db
    .insert(people)
    .values(person)
    .onConflictDoUpdate({ target: people.id, set: { name: person.name, role: person.role, updatedAt: sql`now()` } });
}
