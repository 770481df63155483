import { drizzleAdapter } from "better-auth/adapters/drizzle";
import { createAuthEndpoint } from "better-auth/api";
import { setSessionCookie } from "better-auth/cookies";
import { betterAuth } from "better-auth/minimal";
import type { Auth, BetterAuthOptions, User } from "better-auth/types";
import type { Database, Executor } from "@/db/client";
import { credentials, people, type SignInMethod, sessions, verifications } from "@/db/schema/people";
import { currentKeyring } from "@/db/secrets/keyring";
import { isBehindTls } from "./origins";
import { randomToken } from "./tokens";

/** The provider is asked only at sign-in, so a short session bounds how long a lost group goes unnoticed. */
const SESSION_HOURS: Record<SignInMethod, number> = { password: 30 * 24, sso: 12, recovery: 12 };

const instances = new WeakMap<Database, Auth>();

/**
 * better-auth hashes passwords, keeps sessions and speaks OpenID Connect. Its HTTP handler is never mounted: our routes
 * call the functions that they need, so sign-up and its other endpoints cannot be reached.
 */
export async function betterAuthFor(db: Database): Promise<Auth> {
  const auth = instances.get(db) ?? betterAuth<BetterAuthOptions>(await authOptions(db));
  instances.set(db, auth);
  return auth;
}

export async function authOptions(db: Executor): Promise<Omit<BetterAuthOptions, "plugins">> {
  return {
    secret: (await currentKeyring(db)).cookies,
    // Only its own redirects and emails would use this, and we use neither.
    baseURL: "http://localhost",
    database: drizzleAdapter(db, {
      provider: "pg",
      transaction: true,
      schema: { user: people, session: sessions, account: credentials, verification: verifications },
    }),
    user: { additionalFields: { role: { type: "string", input: false } } },
    session: {
      additionalFields: { method: { type: "string", input: false } },
      disableSessionRefresh: true,
      // Every request reads its session, so a removal holds at once.
      cookieCache: { enabled: false },
    },
    advanced: { cookiePrefix: "bindwatch", useSecureCookies: isBehindTls(), ipAddress: { disableIpTracking: true } },
    telemetry: { enabled: false },
    // It would print failed queries with their parameters, which include session tokens.
    logger: { disabled: true },
  };
}

/** Stores a session in the caller's transaction, and gives the headers that set its cookie. */
export async function createSession(tx: Executor, personId: string, method: SignInMethod): Promise<Headers> {
  const open = createAuthEndpoint("/open-session", { method: "POST" }, async (context) => {
    const { internalAdapter } = context.context;
    // The stored session comes back with the token's hash, and the cookie needs the token.
    const token = randomToken();
    const session = { ...(await internalAdapter.createSession(personId, false, { method, token }, true)), token };
    await setSessionCookie(context, { session, user: (await internalAdapter.findUserById(personId)) as User });
  });
  const options = await authOptions(tx);
  const { api } = betterAuth({
    ...options,
    session: { ...options.session, expiresIn: SESSION_HOURS[method] * 3600 },
    plugins: [{ id: "open-session", endpoints: { open } }],
  });
  return (await api.open({ returnHeaders: true })).headers;
}
