import { headers } from "next/headers";
import { redirect } from "next/navigation";
import { cache } from "react";
import { database } from "@/api/core/database";
import { PATH_HEADER } from "@/auth/security-headers";
import { signedInPerson } from "@/auth/sessions";
import { limitOfPerson } from "@/db/access/limits";
import type { Limit } from "@/domain/access/limit";
import { hasRole, type Person, type Role } from "@/domain/access/roles";

/** Who is signed in, read once for each page request. */
export const currentPerson = cache(async (): Promise<Person | undefined> => {
  const requestHeaders = await headers();
  return signedInPerson(database(), requestHeaders);
});

/** The limit of whoever is signed in. The operations enforce it; a page only explains it. */
export const currentLimit = cache(async (): Promise<Limit | undefined> => {
  const person = await currentPerson();
  return person && limitOfPerson(database(), person);
});

/** For pages, each of which awaits this first: a layout does not run again when only the page changes. */
export async function requireRole(role: Role): Promise<Person> {
  const person = await currentPerson();
  if (!person) {
    const path = (await headers()).get(PATH_HEADER) ?? "/";
    redirect(path === "/" ? "/sign-in" : `/sign-in?${new URLSearchParams({ next: path })}`);
  }
  if (!hasRole(person.role, role)) redirect("/settings");
  return person;
}
