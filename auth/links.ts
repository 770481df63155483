import { randomUUID } from "node:crypto";
import { hashPassword } from "better-auth/crypto";
import { saveOwnLimit } from "@/db/access/limits";
import { deleteLinks, findLink, insertLink, type OpenLink } from "@/db/access/links";
import { replacePassword, savePerson, withPeopleLocked } from "@/db/access/people";
import { recordEntry } from "@/db/audit/log";
import type { Executor } from "@/db/client";
import type { LinkPurpose, Role } from "@/db/schema/people";
import { differences } from "@/domain/access/differences";
import { type Limit, limitOf } from "@/domain/access/limit";
import { ApiError } from "@/domain/errors";
import { forgiveAttempts } from "./attempts";
import { rememberBrowser } from "./known-browsers";
import { requirePasswords } from "./passwords";
import { openSession } from "./sessions";
import { passwordsAreOn } from "./sso/settings";
import { hashToken, randomToken } from "./tokens";

const LINK_HOURS: Record<LinkPurpose, number> = { first_admin: 24, invitation: 7 * 24, reset: 24, recovery: 24 };
export const DEAD_LINK = "This link has been used, has expired or was withdrawn. Ask an admin for a new one.";

export interface NewLink extends Limit {
  purpose: LinkPurpose;
  email?: string;
  role?: Role;
  createdBy?: string;
}

export interface IssuedLink {
  id: string;
  url: string;
  expires_at: string;
}

/** Replaces any earlier link for the same email address. */
export async function issueLink(db: Executor, origin: string, link: NewLink): Promise<IssuedLink> {
  const id = randomUUID();
  const token = randomToken();
  const expiresAt = new Date(Date.now() + LINK_HOURS[link.purpose] * 3_600_000);
  if (link.email) await deleteLinks(db, "email", link.email);
  await insertLink(db, { ...link, id, hash: hashToken(token), expiresAt });
  return { id, url: `${origin}/sign-in/accept?token=${token}`, expires_at: expiresAt.toISOString() };
}

/** Looking does not use a link up, so a chat tool's preview cannot spoil it. */
export function peekLink(db: Executor, token: string): Promise<OpenLink | undefined> {
  return findLink(db, hashToken(token));
}

/** With passwords off, only a link from the server's own machine lets anyone in. */
export function isUsable({ purpose }: OpenLink): boolean {
  return passwordsAreOn() || purpose === "recovery" || purpose === "first_admin";
}

export interface Acceptance {
  token: string;
  /** Required while passwords are on, and ignored otherwise. */
  password?: string;
  name?: string;
  /** Read only when the link names no address. */
  email?: string;
}

async function hashOf(password?: string): Promise<string | undefined> {
  if (!passwordsAreOn()) return undefined;
  if (!password) throw new ApiError(400, "invalid_request", "password: is required");
  return hashPassword(password);
}

/**
 * Creates the person or replaces their password, and gives the headers that sign them in. No limit on attempts
 * applies, so a link lets its holder in while someone else is guessing.
 */
export async function acceptLink(db: Executor, { token, password, ...typed }: Acceptance): Promise<Headers> {
  // Checked before hashing as well, so that a made-up token costs one cheap query.
  await requireLink(db, token);
  const hash = await hashOf(password);
  return withPeopleLocked(db, async (tx, team) => {
    const link = await requireLink(tx, token);
    const email = link.email ?? typed.email;
    if (!email) throw new ApiError(400, "invalid_request", "email: is required");
    const known = team.find((person) => person.email === email);
    const role = link.role ?? known?.role ?? "viewer";
    const person = { id: known?.id ?? randomUUID(), email, role, name: typed.name ?? known?.name ?? email };
    await savePerson(tx, person);
    if (limitOf(link)) await saveOwnLimit(tx, person.id, link);
    await deleteLinks(tx, "id", link.id);
    await deleteLinks(tx, "email", email);
    const details = [
      `link: ${link.purpose}`,
      ...differences(known && { role: known.role }, { role, ...limitOf(link) }),
    ];
    await recordEntry(tx, { actor: email, action: "Use a one-time link", target: `person ${email}`, details });
    if (!hash) return openSession(tx, person, "recovery");
    await replacePassword(tx, person.id, hash);
    await forgiveAttempts(tx, email);
    return rememberBrowser(tx, person, await openSession(tx, person, "password"));
  });
}

async function requireLink(db: Executor, token: string): Promise<OpenLink> {
  const link = await peekLink(db, token);
  if (!link) throw new ApiError(410, "dead_link", DEAD_LINK);
  if (!isUsable(link)) requirePasswords();
  return link;
}
