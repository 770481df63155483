import { sql } from "drizzle-orm";
import { afterAll, beforeEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { getSsoReturn, postSso } from "@/api/access/sso";
import { runOperation } from "@/api/core/run";
import { acceptLink } from "@/auth/links";
import { signIn } from "@/auth/passwords";
import { changePerson, invite, issueRecoveryLink } from "@/auth/people";
import { signedInPerson } from "@/auth/sessions";
import { identify } from "@/auth/sso/identity";
import { passwordsAreOn, ssoFromEnv } from "@/auth/sso/settings";
import { listPeople } from "@/db/access/people";
import { listEntries } from "@/db/audit/log";
import { rows } from "@/db/client";
import { freshDatabase } from "../support/database";
import { startIdentityProvider } from "../support/identity-provider";
import { cookieOf, PASSWORD as password } from "../support/people";

const origin = "http://127.0.0.1:4680";
const { db } = await freshDatabase();
const provider = await startIdentityProvider(origin);
const entraLike = await startIdentityProvider(origin, { fullIdToken: true });
afterAll(() => [provider, entraLike].map((each) => each.stop()));

const setEnv = (env: object) => Object.entries(env).map(([name, value]) => vi.stubEnv(name, value));
const GROUPS = { BINDWATCH_OIDC_ADMIN_GROUPS: "Platform Admins", BINDWATCH_OIDC_RESPONDER_GROUPS: "a, on-call" };
const verified = { email: "Person@example.com", email_verified: true };
const tokenOf = ({ url }) => new URL(url).searchParams.get("token");
const asRequest = (headers: Headers) => new Headers({ cookie: cookieOf(new Response(null, { headers })) });

beforeEach(async () => {
  vi.unstubAllEnvs();
  setEnv(provider.env);
  provider.faults.downAt = "";
  await db.execute(sql`delete from people; delete from sign_in_links; delete from audit_log`);
});

/** Goes to the provider and back, and gives where that ends and who is then signed in. */
async function signOn(account: string, claims: object, { via = provider, next = "/calls" } = {}) {
  via.accounts[account] = claims;
  const context = { db, origin, caller: { kind: "anonymous" } } as const;
  const begun = (await runOperation(postSso, context, { readBody: () => ({ next }) })) as Response;
  let { url } = await begun.json();
  const jar: string[] = [];
  while (url.startsWith(via.issuer)) {
    const login = url.includes("/interaction/") && { method: "POST", body: new URLSearchParams({ account }) };
    const response = await fetch(url, { ...login, redirect: "manual", headers: { cookie: jar.join("; ") } });
    jar.unshift(cookieOf(response));
    url = new URL(response.headers.get("location"), url).href;
  }
  const query = Object.fromEntries(new URL(url).searchParams);
  const back = (await runOperation(
    getSsoReturn,
    { ...context, headers: asRequest(begun.headers) },
    { query },
  )) as Response;
  const session = asRequest(back.headers);
  return { location: back.headers.get("location"), session, person: await signedInPerson(db, session) };
}

async function withPassword(role: "admin" | "responder") {
  const email = "person@example.com";
  return asRequest(await acceptLink(db, { token: tokenOf(await invite(db, { email, role }, { origin })), password }));
}

it("takes the highest role of the groups at each sign-in, for 12 hours, and keeps none of the provider's tokens", async () => {
  setEnv(GROUPS);
  const first = await signOn("p", { ...verified, groups: ["on-call", "Platform Admins"] });
  expect(first).toMatchObject({ location: "/calls", person: { email: "person@example.com", role: "admin" } });
  const second = await signOn("p", { ...verified, email: "renamed@example.com", groups: "on-call" });
  expect(second.person).toMatchObject({ id: first.person.id, email: "renamed@example.com", role: "responder" });
  expect((await listEntries(db, { action: "Change a person" })).rows[0].details).toContain(
    'role: "admin" → "responder"',
  );
  expect(
    await rows(
      db,
      sql`select distinct round(extract(epoch from expires_at - now()) / 3600)::int as hours from sessions`,
    ),
  ).toEqual([{ hours: 12 }]);
  expect(
    await rows(db, sql`select from credentials where num_nonnulls(access_token, id_token, refresh_token) > 0`),
  ).toEqual([]);
});

it("without groups, gives an invitation's role or else viewer, and never leads off this server", async () => {
  await invite(db, { email: "person@example.com", role: "responder" }, { origin });
  expect((await signOn("p", verified)).person.role).toBe("responder");
  const other = await signOn("q", { ...verified, email: "q@example.com" }, { next: "//elsewhere.example" });
  expect(other).toMatchObject({ location: "/", person: { role: "viewer" } });
});

it("joins an existing person only by a verified address, and only once", async () => {
  const { id } = await signedInPerson(db, await withPassword("admin"));
  for (const email_verified of [false, "false", undefined]) {
    expect(await signOn("x", { ...verified, email_verified })).toMatchObject({
      location: "/sign-in?failed=unverified",
      person: undefined,
    });
  }
  expect((await signOn("p", verified)).person).toMatchObject({ id, role: "admin" });
  expect((await signOn("successor", verified)).location).toBe("/sign-in?failed=address_taken");
});

it("does not read a userinfo endpoint that is down as a lost group", async () => {
  setEnv(GROUPS);
  const { session } = await signOn("p", { ...verified, groups: ["on-call"] });
  provider.faults.downAt = "/me";
  expect((await signOn("p", { ...verified, groups: ["on-call"] })).location).toBe("/sign-in?failed=provider_down");
  expect(await signedInPerson(db, session)).toBeDefined();
});

describe.each([{ groups: [] }, {}, { email: "person@elsewhere.example" }])("a sign-on with %j", (claims) => {
  const withPasswordAgain = () => signIn(db, { email: "person@example.com", password });
  const good = { ...verified, groups: ["Platform Admins"] };
  let id: string;
  beforeEach(async () => {
    setEnv(GROUPS);
    await withPassword("admin");
    const { session, person } = await signOn("p", good);
    id = person.id;
    await invite(db, { email: "friend@example.com", role: "admin" }, { origin, createdBy: id });
    expect((await signOn("p", { ...verified, ...claims })).person).toBeUndefined();
    expect(await signedInPerson(db, session)).toBeUndefined();
  });

  it("ends the last admin's access and links, but deletes nobody, and a good one restores it", async () => {
    expect(await listPeople(db)).toMatchObject([{ id, role: "admin", suspended: true }]);
    expect(await rows(db, sql`select from sign_in_links`)).toEqual([]);
    await expect(withPasswordAgain()).rejects.toMatchObject({ status: 401, code: "suspended" });
    expect((await signOn("p", good)).person).toMatchObject({ id, role: "admin" });
    expect(await listPeople(db)).toMatchObject([{ suspended: false }]);
  });

  it("is undone by an admin", async () => {
    await changePerson(db, id, { role: "admin" });
    expect(await signedInPerson(db, asRequest(await withPasswordAgain()))).toMatchObject({ id });
  });
});

it.each([[[]], [["on-call"]]])("says how to get back in once the groups %j leave no admin", async (groups) => {
  setEnv(GROUPS);
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  const [p, q] = ["p", "q"].map((name) => ({ ...verified, email: `${name}@example.com`, groups: ["Platform Admins"] }));
  await signOn("p", p);
  await signOn("q", q);
  await signOn("q", { ...q, groups });
  expect(warn).not.toHaveBeenCalled();
  await signOn("p", { ...p, groups });
  expect(warn.mock.calls).toEqual([[expect.stringMatching(/^No admin is left.*p@example.com.*admin recover/)]]);
  expect((await signOn("p", p)).person.role).toBe("admin");
});

it("takes claims from the ID token alone, and Entra's word for verified", async () => {
  setEnv(entraLike.env);
  entraLike.faults.downAt = "/me";
  expect((await signOn("p", { email: "person@example.com", xms_edov: true }, { via: entraLike })).person).toBeDefined();
});

it("tells a wrong client secret from an outage", async () => {
  setEnv({ BINDWATCH_OIDC_CLIENT_SECRET: "wrong" });
  expect((await signOn("p", verified)).location).toBe("/sign-in?failed=wrong_settings");
  expect(await listPeople(db)).toEqual([]);
});

it.each([
  [{ email: "a@example.com.elsewhere.example" }, {}, "foreign_domain"],
  [{ email: "a@sub.example.com" }, {}, "foreign_domain"],
  [{ email: undefined }, {}, "no_address"],
  [{ email_verified: undefined, xms_edov: "1" }, {}, undefined],
  [{ email_verified: undefined, xms_edov: "0" }, {}, "unverified"],
  [{}, { BINDWATCH_OIDC_ISSUER: "https://accounts.google.com" }, "foreign_domain"],
  [{ hd: "example.com" }, { BINDWATCH_OIDC_ISSUER: "https://accounts.google.com/" }, undefined],
  [{ _claim_names: { groups: "src1" } }, GROUPS, "too_many_groups"],
  [{ groups: ["*"] }, GROUPS, "no_group"],
  [{}, { ...GROUPS, BINDWATCH_OIDC_VIEWER_GROUPS: "*" }, "viewer"],
  [{ roles: ["on-call"] }, { ...GROUPS, BINDWATCH_OIDC_GROUPS_CLAIM: "roles" }, "responder"],
])("reads the claims %j with %j as %s", (claims, env, expected) => {
  setEnv(env);
  const identity = identify({ sub: "s", ...verified, ...claims }, ssoFromEnv());
  expect(typeof identity === "string" ? identity : identity.role).toBe(expected);
});

it.each([
  [{ BINDWATCH_OIDC_DOMAINS: "" }, "also needs BINDWATCH_OIDC_DOMAINS"],
  [{ BINDWATCH_PUBLIC_URL: "" }, "also needs BINDWATCH_PUBLIC_URL"],
  [{ BINDWATCH_OIDC_ISSUER: "http://idp.example" }, "must be an https address"],
  [{ BINDWATCH_OIDC_ISSUER: "", BINDWATCH_OIDC_CLIENT_ID: "" }, "nobody could sign in"],
  [{ BINDWATCH_PASSWORDS: "no" }, "must be on or off"],
])("refuses the settings %j", (env, message) => {
  setEnv({ BINDWATCH_PASSWORDS: "off", ...env });
  expect(passwordsAreOn).toThrow(message);
});

describe("with passwords off", () => {
  it("lets in no password, no session that one opened, and no invitation's link", async () => {
    const session = await withPassword("admin");
    const token = tokenOf(await invite(db, { email: "new@example.com", role: "admin" }, { origin }));
    setEnv({ BINDWATCH_PASSWORDS: "off" });
    expect(await signedInPerson(db, session)).toBeUndefined();
    await expect(signIn(db, { email: "person@example.com", password })).rejects.toMatchObject({
      code: "passwords_off",
    });
    await expect(acceptLink(db, { token, password })).rejects.toMatchObject({ code: "passwords_off" });
  });

  it("invites only an address that single sign-on would take", async () => {
    const inviting = (email: string) => invite(db, { email, role: "viewer" }, { origin });
    expect(tokenOf(await inviting("guest@example.org"))).toBeTruthy();
    setEnv({ BINDWATCH_PASSWORDS: "off" });
    expect(tokenOf(await inviting("new@example.com"))).toBeTruthy();
    await expect(inviting("guest@example.org")).rejects.toThrow("BINDWATCH_OIDC_DOMAINS does not list example.org");
  });

  it("lets a recovery link in, once", async () => {
    setEnv({ BINDWATCH_PASSWORDS: "off" });
    const token = tokenOf(await issueRecoveryLink(db, "person@example.com", origin));
    expect(await signedInPerson(db, asRequest(await acceptLink(db, { token })))).toMatchObject({ role: "admin" });
    await expect(acceptLink(db, { token })).rejects.toMatchObject({ code: "dead_link" });
    expect((await listEntries(db, {})).rows.map(({ action }) => action)).toEqual([
      "Sign in",
      "Use a one-time link",
      "Make a recovery link",
    ]);
  });
});
