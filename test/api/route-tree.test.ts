import { readFileSync } from "node:fs";
import { afterAll, describe, expect, it } from "vitest";
import { OPERATIONS } from "@/api/table";
import type { Role } from "@/domain/access/roles";
import { freshDatabase } from "../support/database";
import { signedInPerson } from "../support/people";
import { appFiles, fillAddress, pages, routes } from "../support/route-tree";
import { startServer } from "../support/server";

// Whatever is added under app/ is held to the strictest reading, unless it is named here.
const OPEN = [
  "GET /api/v1/health",
  "GET /api/v1/openapi.json",
  "POST /api/auth/sign-in",
  "POST /api/auth/accept",
  "GET /sign-in/demo",
  "POST /api/auth/sso",
  "GET /sign-in/sso",
];
const OPEN_PAGES = ["/sign-in", "/sign-in/accept"];
const ADMIN_PAGES = ["/alerts/rules/new", "/alerts/rules/{id}", "/settings/audit"];
const VIEWERS_MAY = [
  "POST /api/auth/sign-out",
  "POST /api/auth/password",
  "POST /api/v1/mcp",
  "POST /api/v1/audit/downloads",
];
const RESPONDERS_MAY = [
  "POST /api/v1/silences",
  "DELETE /api/v1/silences/{id}",
  "PUT /api/v1/causes/status",
  "POST /api/v1/incidents/{id}/acknowledge",
];
const ADMINS_READ = [
  "GET /api/v1/keys",
  "GET /api/v1/people",
  "GET /api/v1/invitations",
  "GET /api/v1/group-limits",
  "GET /api/v1/audit",
  "GET /api/v1/audit/export",
  "GET /api/v1/config",
];

function scopeOf(name: string) {
  if (OPEN.includes(name)) return "open";
  if (name === "POST /api/v1/events") return "ingest";
  if (RESPONDERS_MAY.includes(name)) return "respond";
  return VIEWERS_MAY.includes(name) || (name.startsWith("GET") && !ADMINS_READ.includes(name)) ? "read" : "admin";
}

const server = await startServer({ databaseUrl: (await freshDatabase()).url });
afterAll(() => server.stop());

async function keyWith(scope: string, { revoked = false } = {}) {
  const { id, key } = await (await server.api("/api/v1/keys", { json: { name: scope, scope } })).json();
  if (revoked) await server.api(`/api/v1/keys/${id}`, { method: "DELETE" });
  return { authorization: `Bearer ${key}` };
}

async function cookieFor(role: Role, { removed = false } = {}) {
  const { email, cookie } = await signedInPerson(server, role);
  const { people } = await (await server.api("/api/v1/people")).json();
  const { id } = people.find((person: any) => person.email === email);
  if (removed) await server.api(`/api/v1/people/${id}`, { method: "DELETE" });
  return { cookie };
}

const admin = await cookieFor("admin");
const viewer = await cookieFor("viewer");
const responder = await cookieFor("responder");
const strangers = {
  nobody: {},
  "a wrong key": { authorization: "Bearer bw_wrong" },
  "a revoked key": await keyWith("admin", { revoked: true }),
  "a made-up cookie": { cookie: "bindwatch.session_token=made.up" },
  "a removed admin": await cookieFor("admin", { removed: true }),
};
const keys = { ingest: await keyWith("ingest"), read: await keyWith("read"), admin: await keyWith("admin") };

function visit(method: string, address: string, headers: object) {
  const body = method === "GET" || method === "HEAD" ? undefined : "{}";
  return fetch(server.url + fillAddress(address), { method, body, headers: { ...headers }, redirect: "manual" });
}

describe.each(await routes())("$name", ({ name, method, address }) => {
  const scope = scopeOf(name);
  async function answer(headers: object) {
    const { status } = await visit(method, address, headers);
    return status === 401 || status === 403 || status >= 500 ? status : "in";
  }

  it(`lets in only the ${scope} scope`, async () => {
    for (const [who, headers] of Object.entries(strangers)) {
      expect(await answer(headers), who).toBe(scope === "open" ? "in" : 401);
    }
    for (const [held, headers] of Object.entries(keys)) {
      const allowed = scope === "open" || held === "admin" || held === scope;
      expect(await answer(headers), `a key with ${held}`).toBe(allowed ? "in" : 403);
    }
    if (scope === "ingest") {
      expect(await answer(admin), "a cookie").toBe(401);
    } else {
      const leastRole = ["admin", "respond"].includes(scope) ? scope : "read";
      const expected = { admin: [403, 403, "in"], respond: [403, "in", "in"], read: ["in", "in", "in"] }[leastRole];
      const answers = [];
      for (const [role, kept] of Object.entries({ viewer, responder, admin })) {
        answers.push(await answer(name === "POST /api/auth/sign-out" ? await cookieFor(role as Role) : kept));
      }
      expect(answers, "a viewer, a responder and an admin").toEqual(expected);
    }
    // The document tells clients the same.
    expect(OPERATIONS[name as keyof typeof OPERATIONS]?.scope ?? scope).toBe(scope);
  });

  if (method !== "GET" && scope !== "ingest") {
    it("refuses an admin's cookie from another origin", async () => {
      expect(await answer({ ...admin, origin: "http://localhost:1" })).toBe(403);
      expect(await answer({ ...admin, "sec-fetch-site": "same-site" })).toBe(403);
    });
  }
});

describe.each(pages().filter(({ address }) => !OPEN_PAGES.includes(address)))(
  "the page $address",
  ({ file, address }) => {
    it("sends all but a signed-in person to sign in", async () => {
      for (const [who, headers] of Object.entries({ ...strangers, ...keys })) {
        const response = await visit("GET", address, headers);
        expect([response.status, response.headers.get("location")?.split("?")[0]], who).toEqual([307, "/sign-in"]);
      }
    });

    it("lets in the right roles", async () => {
      // With a made-up id, a page can answer 404 or lead to its list.
      async function outcome(headers: object) {
        const response = await visit("GET", address, headers);
        if (response.status >= 500) return response.status;
        return /^\/(sign-in|settings)/.test(response.headers.get("location") ?? "") ? "out" : "in";
      }
      expect(await outcome(admin)).toBe("in");
      for (const person of [viewer, responder]) {
        expect(await outcome(person)).toBe(ADMIN_PAGES.includes(address) ? "out" : "in");
      }
    });

    // The layout's own check would hide a page that has none, and Next skips the layout on navigation.
    it("checks for itself before it awaits anything else", () => {
      expect(readFileSync(file, "utf8").match(/await [\w.]+/)?.[0]).toBe("await requireRole");
    });
  },
);

it("has no server action, which this test could not reach", () => {
  expect(appFiles(/\.tsx?$/).filter((file) => /["']use server["']/.test(readFileSync(file, "utf8")))).toEqual([]);
});

it.each(["sign-up/email", "sign-in/email", "update-user", "get-session", "request-password-reset"])(
  "does not serve better-auth's own /%s",
  async (endpoint) => expect((await visit("POST", `/api/auth/${endpoint}`, admin)).status).toBe(404),
);
