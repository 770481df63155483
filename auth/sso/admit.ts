import { randomUUID } from "node:crypto";
import { listGroupLimits, saveGroups, saveOwnLimit } from "@/db/access/limits";
import { deleteLinks, listInvitations } from "@/db/access/links";
import { listPeople, savePerson, suspendPerson, withPeopleLocked } from "@/db/access/people";
import { linkSubject, listSubjects } from "@/db/access/sso";
import { recordEntry } from "@/db/audit/log";
import type { Executor } from "@/db/client";
import { differences } from "@/domain/access/differences";
import { limitOf } from "@/domain/access/limit";
import type { Member, Person } from "@/domain/access/roles";
import { SSO_FAILURES, type SsoFailure } from "@/domain/access/sso-failures";
import { openSession, recordRefusal } from "../sessions";
import { type Claims, type Identity, identify } from "./identity";
import type { SsoSettings } from "./settings";

const PROVIDER_ACTOR = "identity provider";
/** These can mean that the provider no longer grants access. They can also be a wrong setting, so nobody is deleted. */
const ENDS_ACCESS: readonly SsoFailure[] = ["no_group", "foreign_domain"];

/** The last admin is not spared, or the provider could not take access away. */
async function warnIfNoAdmin(tx: Executor, before: Person): Promise<void> {
  const isAdmin = ({ role, suspended }: Member): boolean => role === "admin" && !suspended;
  if (before.role !== "admin" || (await listPeople(tx)).some(isAdmin)) return;
  console.warn(
    `No admin is left, because the identity provider no longer makes ${before.email} one. ` +
      "If that is a mistake, check the BINDWATCH_OIDC_ groups and domains. `bindwatch admin recover` lets you back in.",
  );
}

async function refuse(tx: Executor, failure: SsoFailure, claims: Claims, known?: Member): Promise<SsoFailure> {
  const details = [SSO_FAILURES[failure]];
  await recordRefusal(tx, `person ${known?.email ?? String(claims.email ?? claims.sub).slice(0, 254)}`, details);
  if (known && !known.suspended && ENDS_ACCESS.includes(failure)) {
    await suspendPerson(tx, known);
    await recordEntry(tx, {
      actor: PROVIDER_ACTOR,
      action: "Suspend a person",
      target: `person ${known.email}`,
      details,
    });
    await warnIfNoAdmin(tx, known);
  }
  return failure;
}

async function save(tx: Executor, { email, name, role: given, groups }: Identity, before?: Member): Promise<Person> {
  const invited = (await listInvitations(tx)).find((invitation) => invitation.email === email);
  const role = given ?? before?.role ?? invited?.role ?? "viewer";
  const person = { id: before?.id ?? randomUUID(), email, name, role };
  await savePerson(tx, person);
  await saveGroups(tx, person.id, groups);
  if (invited && limitOf(invited)) await saveOwnLimit(tx, person.id, invited);
  if (before) await warnIfNoAdmin(tx, before);
  if (invited) await deleteLinks(tx, "id", invited.id);
  // Such a link would work again if the provider later demoted the last admin.
  if (role === "admin") await deleteLinks(tx, "purpose", "first_admin");
  else await deleteLinks(tx, "createdBy", person.id);

  const details = differences(before && { email: before.email, role: before.role }, { email, role });
  if (before?.suspended) details.push("suspended: true → false");
  if (details.length > 0) {
    const action = before ? "Change a person" : "Add a person";
    await recordEntry(tx, { actor: PROVIDER_ACTOR, action, target: `person ${email}`, details });
  }
  return person;
}

/**
 * Brings the person in line with the provider's claims, and opens their session. A person is known by the provider's
 * `sub`. Their address, once verified, is used only to find someone who has never signed in this way.
 */
export function admit(db: Executor, settings: SsoSettings, claims: Claims): Promise<Headers | SsoFailure> {
  return withPeopleLocked(db, async (tx, team) => {
    const subjects = await listSubjects(tx, settings.issuer);
    const known = team.find(({ id }) => subjects.get(id) === claims.sub);
    const identity = identify(claims, settings, (await listGroupLimits(tx)).length > 0);
    if (identity === "no_group" && !(settings.groupsClaim in claims)) {
      console.warn(`A single sign-on was refused: the provider sent no claim named ${settings.groupsClaim}.`);
    }
    if (typeof identity === "string") return refuse(tx, identity, claims, known);

    const holder = team.find(({ email }) => email === identity.email);
    if (holder && holder !== known && (known || subjects.has(holder.id))) return refuse(tx, "address_taken", claims);
    const person = await save(tx, identity, known ?? holder);
    if (!known) await linkSubject(tx, person.id, settings.issuer, claims.sub);
    return openSession(tx, person, "sso");
  });
}
