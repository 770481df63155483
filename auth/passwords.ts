import { hashPassword, verifyPassword } from "better-auth/crypto";
import { findPassword, type HeldPassword, replacePassword } from "@/db/access/people";
import { recordEntry } from "@/db/audit/log";
import type { Executor } from "@/db/client";
import type { Person } from "@/db/schema/people";
import { ApiError } from "@/domain/errors";
import { forgiveAttempts, spendAttempt, spendOwnAttempt, spendSessionAttempt } from "./attempts";
import { createSession } from "./better-auth";
import { knownBrowser, rememberBrowser } from "./known-browsers";
import { openSession, recordRefusal } from "./sessions";
import { passwordsAreOn } from "./sso/settings";

const SUSPENDED =
  "Your access is suspended, because your last single sign-on was refused. Try that again, or ask an admin to restore it.";

export function requirePasswords(): void {
  if (!passwordsAreOn()) throw new ApiError(403, "passwords_off", "Passwords are turned off. Use single sign-on.");
}

/**
 * Runs `work` in a transaction if the password is right. Hashing is slow, so it comes before the transaction, which
 * then makes sure that the password was not replaced meanwhile.
 */
async function ifRight<Result>(
  db: Executor,
  held: HeldPassword | undefined,
  password: string,
  work: (tx: Executor, person: Person) => Promise<Result>,
): Promise<Result | undefined> {
  // An unknown address takes as long as a known one.
  if (!held) return void (await hashPassword(password));
  if (!(await verifyPassword({ hash: held.hash, password }))) return undefined;
  return db.transaction(async (tx) => {
    const now = await findPassword(tx, held.person.email);
    if (now?.hash !== held.hash) return undefined;
    if (now.suspended) throw new ApiError(401, "suspended", SUSPENDED);
    return work(tx, held.person);
  });
}

/** Gives the headers that set the cookies. */
export async function signIn(
  db: Executor,
  { email, password }: { email: string; password: string },
  request = new Headers(),
): Promise<Headers> {
  requirePasswords();
  const browser = await knownBrowser(db, email, request);
  const isOwnAttempt = browser !== undefined && (await spendOwnAttempt(db, browser));
  if (!isOwnAttempt) await spendAttempt(db, email);
  const held = await findPassword(db, email);
  const headers = await ifRight(db, held, password, async (tx, person) => {
    // Otherwise each of the owner's sign-ins would give a stranger ten more guesses.
    if (!isOwnAttempt) await forgiveAttempts(tx, email);
    return rememberBrowser(tx, person, await openSession(tx, person, "password"), browser);
  });
  if (headers) return headers;
  // What was typed as an unknown address may be a password.
  await recordRefusal(db, held ? `person ${email}` : "an address with no password", ["Wrong email or password."]);
  throw new ApiError(401, "wrong_password", "Wrong email or password.");
}

/** Ends the person's sessions, and gives the headers that set the cookie of a new one. */
export async function changePassword(
  db: Executor,
  { id, email }: Person,
  { currentPassword, newPassword }: { currentPassword: string; newPassword: string },
): Promise<Headers> {
  requirePasswords();
  await spendSessionAttempt(db, id);
  const hash = await hashPassword(newPassword);
  const entry = { actor: email, action: "Change one's own password", target: `person ${email}` };
  const headers = await ifRight(db, await findPassword(db, email), currentPassword, async (tx) => {
    await replacePassword(tx, id, hash);
    await recordEntry(tx, entry);
    return createSession(tx, id, "password");
  });
  if (headers) return headers;
  await recordEntry(db, { ...entry, outcome: "refused" });
  throw new ApiError(400, "wrong_password", "The current password is wrong.");
}
