import { parseCookies } from "better-auth/cookies";
import { isKnownBrowser, saveKnownBrowser } from "@/db/access/sign-in";
import type { Executor } from "@/db/client";
import type { Person } from "@/db/schema/people";
import { isBehindTls } from "./origins";
import { hashToken, randomToken } from "./tokens";

const KEPT_SECONDS = 365 * 86_400;
/** Each has attempts of its own, so their number is bounded. */
const BROWSERS_PER_PERSON = 10;

/** One cookie for each person, so that two can share a browser. */
function cookieName(email: string): string {
  return `${isBehindTls() ? "__Secure-" : ""}bindwatch.browser.${hashToken(email).slice(0, 8)}`;
}

/** The browser's token, if this person has signed in from it before. It lets nobody in. */
export async function knownBrowser(db: Executor, email: string, request: Headers): Promise<string | undefined> {
  const token = parseCookies(request.get("cookie") ?? "").get(cookieName(email));
  return token && (await isKnownBrowser(db, email, hashToken(token))) ? token : undefined;
}

/** Adds the browser's cookie to the response's headers. It outlasts the session. */
export async function rememberBrowser(
  db: Executor,
  person: Person,
  response: Headers,
  token = randomToken(),
): Promise<Headers> {
  const expiresAt = new Date(Date.now() + KEPT_SECONDS * 1000);
  await saveKnownBrowser(db, { hash: hashToken(token), userId: person.id, expiresAt }, BROWSERS_PER_PERSON);
  const attributes = `Max-Age=${KEPT_SECONDS}; Path=/api/auth; HttpOnly;${isBehindTls() ? " Secure;" : ""} SameSite=Lax`;
  response.append("set-cookie", `${cookieName(person.email)}=${token}; ${attributes}`);
  return response;
}
