import { sql } from "drizzle-orm";
import { beforeEach, describe, expect, it } from "vitest";
import { ATTEMPTS_IN_ALL, ATTEMPTS_PER_EMAIL, spendAttempt } from "@/auth/attempts";
import { acceptLink, peekLink } from "@/auth/links";
import { changePassword, signIn } from "@/auth/passwords";
import { changePerson, invite, issueRecoveryLink, issueResetLink, removePerson } from "@/auth/people";
import { signedInPerson } from "@/auth/sessions";
import { DEMO_PERSON, demoLink, firstAdminLink, removeDemoPerson } from "@/auth/start-links";
import { listPeople } from "@/db/access/people";
import { listEntries } from "@/db/audit/log";
import { connect, disconnect } from "@/db/client";
import { freshDatabase } from "../support/database";
import { cookieOf, PASSWORD as password } from "../support/people";

const { db, url } = await freshDatabase();
const origin = "http://127.0.0.1:4680";
const tokenOf = (link?: string) => new URL(link ?? "").searchParams.get("token") ?? "";
const asRequest = (headers: Headers) => new Headers({ cookie: cookieOf(new Response(null, { headers })) });
const sessionOf = async (email: string, given = password) => asRequest(await signIn(db, { email, password: given }));

async function join(email: string, role: "viewer" | "admin") {
  await acceptLink(db, { token: tokenOf((await invite(db, { email, role }, { origin })).url), password });
  return (await listPeople(db)).find((person) => person.email === email)?.id ?? "";
}

async function outcomes(attempts: Promise<unknown>[]) {
  const settled = await Promise.allSettled(attempts);
  return settled.map((each) => (each.status === "fulfilled" ? "done" : each.reason.code)).sort();
}

beforeEach(async () => {
  await db.execute(sql`delete from people; delete from sign_in_links; delete from sign_in_attempts`);
});

describe("the first admin", () => {
  it("is made once, even when two starts' links are used at the same moment", async () => {
    const links = [await firstAdminLink(db, origin), await firstAdminLink(db, origin)];
    const uses = links.map((link, i) => acceptLink(db, { token: tokenOf(link), email: `${i}@example.com`, password }));
    expect(await outcomes(uses)).toEqual(["dead_link", "done"]);
    expect(await listPeople(db)).toMatchObject([{ role: "admin" }]);
    expect(await firstAdminLink(db, origin)).toBeUndefined();
  });

  it("keeps the link when the form was incomplete", async () => {
    const token = tokenOf(await firstAdminLink(db, origin));
    await expect(acceptLink(db, { token, password })).rejects.toThrow("email: is required");
    expect(await peekLink(db, token)).toMatchObject({ purpose: "first_admin" });
  });

  it("is not the demo's admin, whom an ordinary start removes", async () => {
    const token = tokenOf(await demoLink(db, origin));
    const session = await sessionOf(DEMO_PERSON.email, token);
    expect(await signedInPerson(db, session)).toEqual(DEMO_PERSON);

    await removeDemoPerson(db);
    expect(await firstAdminLink(db, origin)).toContain("/sign-in/accept");
    expect(await signedInPerson(db, session)).toBeUndefined();
    await expect(sessionOf(DEMO_PERSON.email, token)).rejects.toMatchObject({ status: 401 });
  });
});

describe("an invitation", () => {
  const invited = { email: "new@example.com", role: "viewer" } as const;

  it("works once, for its own address and role", async () => {
    await join("admin@example.com", "admin");
    const token = tokenOf((await invite(db, invited, { origin })).url);
    const use = () => acceptLink(db, { token, password, name: "New", email: "admin@example.com" });
    expect(await outcomes([use(), use()])).toEqual(["dead_link", "done"]);
    expect(await signedInPerson(db, await sessionOf(invited.email))).toMatchObject({ ...invited, name: "New" });
    await expect(invite(db, invited, { origin })).rejects.toMatchObject({ code: "already_a_member" });
  });

  it("ends when it is replaced or expires", async () => {
    const first = tokenOf((await invite(db, invited, { origin })).url);
    const second = tokenOf((await invite(db, invited, { origin })).url);
    expect(await peekLink(db, first)).toBeUndefined();
    expect(await peekLink(db, second)).toBeDefined();
    await db.execute(sql`update sign_in_links set expires_at = now()`);
    await expect(acceptLink(db, { token: second, password })).rejects.toMatchObject({ code: "dead_link" });
  });

  it.each([
    ["removed", (id: string) => removePerson(db, id)],
    ["made a viewer", (id: string) => changePerson(db, id, { role: "viewer" })],
  ])("ends when the admin who made it is %s", async (_, change) => {
    await join("stays@example.com", "admin");
    const createdBy = await join("leaves@example.com", "admin");
    const links = [await invite(db, invited, { origin, createdBy }), await issueResetLink(db, createdBy, { origin })];
    await change(createdBy);
    for (const link of links) expect(await peekLink(db, tokenOf(link.url))).toBeUndefined();
  });
});

describe("a session", () => {
  it("is good on another replica, which sees a new role and a removal at once", async () => {
    await join("admin@example.com", "admin");
    const id = await join("other@example.com", "admin");
    const session = await sessionOf("other@example.com");
    const replica = connect(url);
    expect((await signedInPerson(replica, session))?.role).toBe("admin");
    await changePerson(db, id, { role: "viewer" });
    expect((await signedInPerson(replica, session))?.role).toBe("viewer");
    await removePerson(db, id);
    expect(await signedInPerson(replica, session)).toBeUndefined();

    await disconnect(replica);
    await expect(signedInPerson(replica, session)).rejects.toMatchObject({ cause: { code: "CONNECTION_ENDED" } });
  });

  it("ends when the password is changed elsewhere", async () => {
    await join("a@example.com", "viewer");
    const elsewhere = await sessionOf("a@example.com");
    const [here] = await listPeople(db);
    const newPassword = "another long password";
    await expect(changePassword(db, here, { currentPassword: "wrong", newPassword })).rejects.toThrow("is wrong");
    const renewed = asRequest(await changePassword(db, here, { currentPassword: password, newPassword }));
    expect(await signedInPerson(db, renewed)).toBeDefined();
    expect(await signedInPerson(db, elsewhere)).toBeUndefined();
    await expect(sessionOf("a@example.com")).rejects.toMatchObject({ status: 401 });
    expect(await signedInPerson(db, await sessionOf("a@example.com", newPassword))).toBeDefined();
  });
});

it("keeps one admin when two leave at the same moment", async () => {
  const [a, b] = [await join("a@example.com", "admin"), await join("b@example.com", "admin")];
  expect(await outcomes([removePerson(db, a), changePerson(db, b, { role: "viewer" })])).toEqual([
    "done",
    "last_admin",
  ]);
});

it("recovers an admin who is locked out, and ends their old sessions", async () => {
  await join("lost@example.com", "viewer");
  const old = await sessionOf("lost@example.com");
  for (let i = 0; i < ATTEMPTS_PER_EMAIL.max; i++) await spendAttempt(db, "lost@example.com");
  const link = await issueRecoveryLink(db, "lost@example.com", origin);
  await acceptLink(db, { token: tokenOf(link.url), password: "a recovered password" });
  expect(await signedInPerson(db, old)).toBeUndefined();
  expect((await signedInPerson(db, await sessionOf("lost@example.com", "a recovered password")))?.role).toBe("admin");
});

describe("attempts", () => {
  it("are limited for one address even in parallel, without costing anyone else theirs", async () => {
    await join("a@example.com", "viewer");
    await join("b@example.com", "viewer");
    const tries = await outcomes(Array.from({ length: 150 }, () => sessionOf("a@example.com", "wrong")));
    expect(tries).toEqual([...Array(140).fill("too_many_attempts"), ...Array(10).fill("wrong_password")]);
    await expect(sessionOf("a@example.com")).rejects.toMatchObject({ status: 429 });
    expect(await signedInPerson(db, await sessionOf("b@example.com"))).toBeDefined();

    await db.execute(sql`update sign_in_attempts set resets_at = now()`);
    expect(await signedInPerson(db, await sessionOf("a@example.com"))).toBeDefined();
  });

  it("of strangers shut out neither a browser that has signed in before nor a change of password", async () => {
    await join("a@example.com", "viewer");
    await join("b@example.com", "viewer");
    const [own, others] = [await sessionOf("a@example.com"), await sessionOf("b@example.com")];
    const from = (browser: Headers, given = password) =>
      signIn(db, { email: "a@example.com", password: given }, browser);
    for (let i = 0; i < ATTEMPTS_PER_EMAIL.max; i++) await spendAttempt(db, "a@example.com");
    await db.execute(sql`update sign_in_attempts set attempts = ${ATTEMPTS_IN_ALL.max} where subject = 'all'`);

    expect(await signedInPerson(db, asRequest(await from(own)))).toBeDefined();
    const tokenIn = (headers: Headers) => /browser\.\w+=(\w+)/.exec(headers.get("cookie"))[1];
    const borrowed = new Headers({ cookie: own.get("cookie").replace(tokenIn(own), tokenIn(others)) });
    for (const browser of [new Headers(), others, borrowed])
      await expect(from(browser)).rejects.toMatchObject({ status: 429 });
    const [person] = await listPeople(db);
    await changePassword(db, person, { currentPassword: password, newPassword: "another long password" });

    // A known browser guesses no faster than a stranger.
    const tries = await outcomes(Array.from({ length: 12 }, () => from(own, "wrong")));
    expect(tries).toEqual([...Array(3).fill("too_many_attempts"), ...Array(9).fill("wrong_password")]);
  });

  it("are in the audit log, without what a stranger typed", async () => {
    await join("a@example.com", "viewer");
    await outcomes([sessionOf("a@example.com", "wrong")]);
    await outcomes([sessionOf("my@password.typed", "wrong")]);
    await sessionOf("a@example.com");
    expect((await listEntries(db, { action: "Sign in", limit: 3 })).rows).toMatchObject([
      { actor: "a@example.com", outcome: "done", details: "with a password" },
      { actor: "anonymous", outcome: "refused", target: "an address with no password" },
      { actor: "anonymous", outcome: "refused", target: "person a@example.com" },
    ]);
  });

  it("are limited across addresses", async () => {
    const tries = Array.from({ length: ATTEMPTS_IN_ALL.max + 1 }, (_, i) => spendAttempt(db, `${i}@example.com`));
    expect((await outcomes(tries)).slice(-2)).toEqual(["done", "too_many_attempts"]);
  });
});
