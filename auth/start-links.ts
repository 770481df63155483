import { hashPassword } from "better-auth/crypto";
import { deletePerson, listPeople, replacePassword, savePerson, withPeopleLocked } from "@/db/access/people";
import type { Executor } from "@/db/client";
import type { Person } from "@/db/schema/people";
import { issueLink } from "./links";
import { randomToken } from "./tokens";

export const DEMO_PERSON: Person = { id: "demo", name: "Demo", email: "demo@bindwatch.invalid", role: "admin" };

/** For a start with `--demo`. The link's token is the demo admin's password, which each such start replaces. */
export async function demoLink(db: Executor, origin: string): Promise<string> {
  const token = randomToken();
  const hash = await hashPassword(token);
  await withPeopleLocked(db, async (tx) => {
    await savePerson(tx, DEMO_PERSON);
    await replacePassword(tx, DEMO_PERSON.id, hash);
  });
  return `${origin}/sign-in/demo?token=${token}`;
}

/** For every other start, so that the demo's link opens nothing there. */
export function removeDemoPerson(db: Executor): Promise<void> {
  return withPeopleLocked(db, (tx) => deletePerson(tx, DEMO_PERSON.email));
}

export async function hasAdmin(db: Executor): Promise<boolean> {
  return (await listPeople(db)).some(({ role }) => role === "admin");
}

/** Gives a link only while there is no admin. */
export async function firstAdminLink(db: Executor, origin: string): Promise<string | undefined> {
  if (await hasAdmin(db)) return undefined;
  return (await issueLink(db, origin, { purpose: "first_admin", role: "admin" })).url;
}
