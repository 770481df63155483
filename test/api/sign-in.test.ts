import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { afterAll, describe, expect, it } from "vitest";
import { ATTEMPTS_PER_EMAIL } from "@/auth/attempts";
import { demoLink } from "@/auth/start-links";
import { freshDatabase } from "../support/database";
import { firstSteps } from "../support/first-steps";
import { cookieOf, PASSWORD as password, signedInPerson } from "../support/people";
import { BIN, cleanEnv, type Server, startServer } from "../support/server";

const PUBLIC_URL = "https://bindwatch.example";
const { db, url: databaseUrl } = await freshDatabase();
const plain = await startServer({ databaseUrl });
const proxied = await startServer({ databaseUrl, env: { BINDWATCH_PUBLIC_URL: PUBLIC_URL } });
afterAll(() => Promise.all([plain.stop(), proxied.stop()]));

const tokenIn = (text: string) => /\/sign-in\/accept\?token=(\w+)/.exec(text)?.[1];

function post(server: Server, route: string, body: unknown, headers: object = {}) {
  return fetch(server.url + route, { method: "POST", body: JSON.stringify(body), headers: { ...headers } });
}

function recover(...args: string[]) {
  const env = { ...cleanEnv(), DATABASE_URL: databaseUrl };
  return promisify(execFile)(process.execPath, [BIN, "admin", "recover", ...args], { env });
}

it("makes the first admin from the printed link, which voids the other replica's", async () => {
  const [printed, otherPrinted] = [await firstSteps(plain, databaseUrl), await firstSteps(proxied, databaseUrl)];
  const first = { email: " First@Example.com ", name: "First", password };
  const short = await post(plain, "/api/auth/accept", {
    ...first,
    token: tokenIn(printed),
    password: "short",
  });
  expect((await short.json()).error.message).toBe("password: must be at least 12 characters");

  const accepted = await post(plain, "/api/auth/accept", { ...first, token: tokenIn(printed) });
  const people = await fetch(`${plain.url}/api/v1/people`, { headers: { cookie: cookieOf(accepted) } });
  expect((await people.json()).people).toMatchObject([{ email: "first@example.com", name: "First", role: "admin" }]);
  expect(accepted.headers.get("set-cookie")).toMatch(/^bindwatch\.session_token=.*HttpOnly; SameSite=Lax$/);

  expect(otherPrinted).toContain(`${PUBLIC_URL}/sign-in/accept?token=`);
  expect((await post(proxied, "/api/auth/accept", { ...first, token: tokenIn(otherPrinted) })).status).toBe(410);
});

it("limits attempts across replicas, whatever address the client claims", async () => {
  const { email } = await signedInPerson(plain, "viewer");
  for (let i = 0; i < ATTEMPTS_PER_EMAIL.max; i++) {
    const guess = { email: i % 2 ? email : email.toUpperCase(), password: "a guess" };
    const refused = await post(i % 2 ? plain : proxied, "/api/auth/sign-in", guess, {
      "x-forwarded-for": `192.0.2.${i}`,
    });
    expect(refused.status).toBe(401);
  }
  const locked = await post(plain, "/api/auth/sign-in", { email, password }, { "x-forwarded-for": "192.0.2.99" });
  expect([locked.status, (await locked.json()).error.code]).toEqual([429, "too_many_attempts"]);
  expect(Number(locked.headers.get("retry-after"))).toBeGreaterThan(0);
});

it("answers an unknown address as it does a wrong password", async () => {
  const { email } = await signedInPerson(plain, "viewer");
  const answers = [email, "nobody@example.com"].map(async (address) =>
    (await post(plain, "/api/auth/sign-in", { email: address, password: "\0wrong" })).json(),
  );
  expect(await Promise.all(answers)).toEqual(
    Array(2).fill({ error: { code: "wrong_password", message: "Wrong email or password." } }),
  );
});

it("ends the session on the server at sign-out", async () => {
  const { cookie } = await signedInPerson(plain, "viewer");
  expect((await post(plain, "/api/auth/sign-out", {}, { cookie })).status).toBe(204);
  expect((await fetch(`${plain.url}/api/v1/environments`, { headers: { cookie } })).status).toBe(401);
});

it("signs straight in with the demo's latest link, and explains an older one", async () => {
  const [older, latest] = [await demoLink(db, plain.url), await demoLink(db, plain.url)];
  const opened = await fetch(latest, { redirect: "manual" });
  expect([opened.status, opened.headers.get("location")]).toEqual([303, "/"]);
  expect((await plain.api("/api/v1/keys", { headers: { authorization: "", cookie: cookieOf(opened) } })).status).toBe(
    200,
  );
  expect(await (await fetch(older)).text()).toContain("That demo link is from an earlier start");
});

describe("behind a TLS proxy", () => {
  it("sets a secure cookie, takes changes from the public address, and links to it", async () => {
    const { email } = await signedInPerson(proxied, "admin");
    const signedIn = await post(proxied, "/api/auth/sign-in", { email, password }, { origin: PUBLIC_URL });
    expect(signedIn.headers.get("set-cookie")).toMatch(/^__Secure-bindwatch\.session_token=.*; Secure/);
    expect(signedIn.headers.get("strict-transport-security")).toBe("max-age=31536000");

    const headers = { origin: PUBLIC_URL, cookie: cookieOf(signedIn), authorization: "Basic cHJveHk6cHJveHk=" };
    const invited = await post(proxied, "/api/v1/invitations", { email: "new@example.com", role: "viewer" }, headers);
    expect((await invited.json()).url).toContain(`${PUBLIC_URL}/sign-in/accept?token=`);
  });

  it("redirects without naming the address behind the proxy", async () => {
    const response = await fetch(`${proxied.url}/calls?account=a%26b`, { redirect: "manual" });
    expect(response.headers.get("location")).toBe("/sign-in?next=%2Fcalls%3Faccount%3Da%2526b");
  });
});

it("gives each page a new nonce, which every script carries", async () => {
  const [page, again] = await Promise.all([fetch(`${plain.url}/sign-in`), fetch(`${plain.url}/sign-in`)]);
  const policy = page.headers.get("content-security-policy") ?? "";
  const nonce = /script-src 'self' 'nonce-([^']+)';/.exec(policy)?.[1];
  const scripts = (await page.text()).match(/<script[^>]*>/g) ?? [];
  expect(scripts.length).toBeGreaterThan(0);
  expect(scripts.filter((script) => !script.includes(`nonce="${nonce}"`))).toEqual([]);
  expect(again.headers.get("content-security-policy")).not.toBe(policy);
  expect(policy).toContain("frame-ancestors 'none'");
  expect(page.headers.get("x-content-type-options")).toBe("nosniff");
  expect(page.headers.has("strict-transport-security")).toBe(false);
});

describe("bindwatch admin recover", () => {
  it("prints a link that makes an admin", async () => {
    const { stdout } = await recover("Operator@example.com");
    const accepted = await post(plain, "/api/auth/accept", { token: tokenIn(stdout), password });
    const people = await fetch(`${plain.url}/api/v1/people`, { headers: { cookie: cookieOf(accepted) } });
    expect((await people.json()).people).toContainEqual(
      expect.objectContaining({ email: "operator@example.com", role: "admin" }),
    );
  });

  it("refuses what is no email address", async () => {
    const stderr = expect.stringContaining('"operator" is not an email address');
    await expect(recover("operator")).rejects.toMatchObject({ code: 2, stderr });
  });
});

it.each([
  [{ name: " ", scope: "read" }, "name: must not be empty"],
  [{ name: "a", scope: "read", environment: "staging" }, "environment: only an ingest key can be bound to one"],
  [{ name: "a", scope: "ingest", enviroment: "staging" }, "enviroment"],
])("refuses to make the key %j", async (json, message) => {
  const response = await plain.api("/api/v1/keys", { json });
  expect([response.status, (await response.json()).error.message]).toEqual([400, expect.stringContaining(message)]);
});

it.each(["keys", "people", "invitations"])("answers 404 for %s with an id that is none", async (kind) => {
  expect((await plain.api(`/api/v1/${kind}/no%00id`, { method: "DELETE" })).status).toBe(404);
});

it("writes no password or session to its log", () => {
  for (const { output } of [plain, proxied])
    expect(output.stdout + output.stderr).not.toMatch(/long enough|session_token/);
});
