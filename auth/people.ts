import { saveOwnLimit } from "@/db/access/limits";
import { deleteLinks } from "@/db/access/links";
import { deletePerson, savePerson, withPeopleLocked } from "@/db/access/people";
import { recordEntry } from "@/db/audit/log";
import type { Executor } from "@/db/client";
import type { Person, Role } from "@/db/schema/people";
import { type Limit, limitOf } from "@/domain/access/limit";
import type { Member } from "@/domain/access/roles";
import { NO_LIMITED_ADMIN } from "@/domain/access/schemas";
import { ApiError } from "@/domain/errors";
import { type IssuedLink, issueLink } from "./links";
import { requirePasswords } from "./passwords";
import { domainOf } from "./sso/identity";
import { passwordsAreOn, ssoFromEnv } from "./sso/settings";

/** Where a link points, and the admin who asked for it, unless a key did. */
export interface Issuer {
  origin: string;
  createdBy?: string;
}

function requireWayIn(email: string): void {
  const domain = domainOf(email);
  if (passwordsAreOn() || ssoFromEnv()?.domains.includes(domain)) return;
  const reason = `passwords are off, and BINDWATCH_OIDC_DOMAINS does not list ${domain}`;
  throw new ApiError(400, "foreign_domain", `${email} could not sign in: ${reason}.`);
}

export function invite(
  db: Executor,
  invited: Limit & { email: string; role: Role },
  issuer: Issuer,
): Promise<IssuedLink> {
  return withPeopleLocked(db, (tx, team) => {
    if (team.some((person) => person.email === invited.email)) {
      throw new ApiError(409, "already_a_member", `${invited.email} can already sign in.`);
    }
    requireWayIn(invited.email);
    return issueLink(tx, issuer.origin, { purpose: "invitation", ...invited, createdBy: issuer.createdBy });
  });
}

export function issueResetLink(db: Executor, id: string, { origin, createdBy }: Issuer): Promise<IssuedLink> {
  requirePasswords();
  return withPeopleLocked(db, (tx, team) =>
    issueLink(tx, origin, { purpose: "reset", email: member(team, id).email, createdBy }),
  );
}

/** A link that makes this address an admin and signs it in, whether or not it can sign in today. */
export function issueRecoveryLink(db: Executor, email: string, origin: string): Promise<IssuedLink> {
  return withPeopleLocked(db, async (tx) => {
    await recordEntry(tx, { actor: "command line", action: "Make a recovery link", target: `person ${email}` });
    return issueLink(tx, origin, { purpose: "recovery", email, role: "admin" });
  });
}

/** What is not given stays as it is, but an admin has no limit. */
export function changePerson(db: Executor, id: string, change: Limit & { role?: Role }): Promise<Person> {
  return withPeopleLocked(db, async (tx, team) => {
    const { name, email, ...old } = member(team, id);
    const { role = old.role, services = old.services, accounts = old.accounts } = change;
    const person = { id, name, email, role };
    if (role === "admin" && limitOf(change)) throw new ApiError(400, "invalid_request", NO_LIMITED_ADMIN);
    await saveOwnLimit(tx, id, role === "admin" ? {} : { services, accounts });
    if (!change.role) return person;
    if (role !== "admin") {
      keepAnAdmin(team, id);
      await deleteLinks(tx, "createdBy", id);
      await deleteLinks(tx, "email", email);
    }
    await savePerson(tx, person);
    return person;
  });
}

export function removePerson(db: Executor, id: string): Promise<void> {
  return withPeopleLocked(db, (tx, team) => {
    keepAnAdmin(team, id);
    return deletePerson(tx, member(team, id).email);
  });
}

function member(team: Member[], id: string): Member {
  const person = team.find((candidate) => candidate.id === id);
  if (!person) throw new ApiError(404, "not_found", "No person has this id.");
  return person;
}

function keepAnAdmin(team: Member[], leavingId: string): void {
  const admins = team.filter(({ role, suspended }) => role === "admin" && !suspended);
  if (admins.length === 1 && admins[0]?.id === leavingId) {
    throw new ApiError(409, "last_admin", "This is the only admin. Make someone else an admin first.");
  }
}
