import { and, eq, isNotNull, or, sql } from "drizzle-orm";
import type { Member } from "@/domain/access/roles";
import type { Executor } from "../client";
import { credentials, type Person, people, sessions, signInLinks } from "../schema/people";

export function listPeople(db: Executor): Promise<Member[]> {
  const { id, name, email, role, suspended, services, accounts, groups } = people;
  return db.select({ id, name, email, role, suspended, services, accounts, groups }).from(people).orderBy(email);
}

/** Whoever is saved has been let in, so this also ends a suspension. */
export async function savePerson(db: Executor, person: Person): Promise<void> {
  await db
    .insert(people)
    .values(person)
    .onConflictDoUpdate({ target: people.id, set: { ...person, suspended: false, updatedAt: sql`now()` } });
}

/** Ends their sessions, and the links that they made or could use. Their role and password are kept. */
export async function suspendPerson(db: Executor, { id, email }: Person): Promise<void> {
  await db.update(people).set({ suspended: true }).where(eq(people.id, id));
  await db.delete(sessions).where(eq(sessions.userId, id));
  await db.delete(signInLinks).where(or(eq(signInLinks.email, email), eq(signInLinks.createdBy, id)));
}

export interface HeldPassword {
  person: Person;
  hash: string;
  suspended: boolean;
}

/** In a transaction, this holds off a change of the password until it ends. */
export async function findPassword(db: Executor, address: string): Promise<HeldPassword | undefined> {
  const { id, name, email, role, suspended } = people;
  const [held] = await db
    .select({ person: { id, name, email, role }, hash: sql<string>`${credentials.password}`, suspended })
    .from(people)
    .innerJoin(credentials, eq(id, credentials.userId))
    .where(and(eq(email, address), isNotNull(credentials.password)))
    .for("no key update");
  return held;
}

/** Also ends the sessions that the old password opened. */
export async function replacePassword(db: Executor, personId: string, hash: string): Promise<void> {
  await db
    .insert(credentials)
    .values({ id: personId, userId: personId, accountId: personId, providerId: "credential", password: hash })
    .onConflictDoUpdate({ target: credentials.id, set: { password: hash, updatedAt: sql`now()` } });
  await db.delete(sessions).where(eq(sessions.userId, personId));
}

/** Foreign keys also delete their sessions, their password and the links that they made. */
export async function deletePerson(db: Executor, email: string): Promise<void> {
  await db.delete(signInLinks).where(eq(signInLinks.email, email));
  await db.delete(people).where(eq(people.email, email));
}

/** Changes to the team run one at a time, so that two cannot both make the first admin or remove the last. */
export function withPeopleLocked<Result>(
  db: Executor,
  change: (tx: Executor, team: Member[]) => Promise<Result>,
): Promise<Result> {
  return db.transaction(async (tx) => {
    await tx.execute(sql`lock table people in share row exclusive mode`);
    return change(tx, await listPeople(tx));
  });
}
