import { afterAll, expect, it } from "vitest";
import { identifyCaller } from "@/api/core/caller";
import { type Runnable, runOperation } from "@/api/core/run";
import { OPERATIONS } from "@/api/table";
import { acceptLink } from "@/auth/links";
import { admit } from "@/auth/sso/admit";
import type { SsoSettings } from "@/auth/sso/settings";
import { limitOf, limitOfGroups } from "@/domain/access/limit";
import { freshDatabase } from "../../support/database";
import { event, startIngest } from "../../support/events";
import { cookieOf, PASSWORD } from "../../support/people";

const { db } = await freshDatabase();
const ingest = await startIngest(db);
afterAll(ingest.close);

const caller = { kind: "key", id: "BINDWATCH_ADMIN_KEY", scope: "admin", environment: null } as const;
const run = (route: string, body?: object, id?: string): Promise<any> =>
  runOperation(OPERATIONS[route] as Runnable, { db, caller, origin: "http://localhost" }, { id, readBody: () => body });
const lastEntry = async () => (await run("GET /api/v1/audit")).rows[0];

async function limitWith(headers: Record<string, string>) {
  const found = await identifyCaller(db, new Request("http://localhost/", { headers }), "read");
  if (found.kind === "anonymous") throw new Error("Not signed in");
  return limitOf(found);
}
const session = (headers: Headers) => ({ cookie: cookieOf(new Response(null, { headers })) });

it("stores, lists and logs a key's limit, and refuses one that would not hold", async () => {
  const { key } = await run("POST /api/v1/keys", { name: "Support", scope: "read", accounts: [" acme "] });
  expect(await limitWith({ authorization: `Bearer ${key}` })).toEqual({ services: null, accounts: ["acme"] });
  expect((await lastEntry()).details).toContain('accounts: ["acme"]');
  expect((await run("GET /api/v1/keys")).keys[0]).toMatchObject({ services: null, accounts: ["acme"] });
  await expect(run("POST /api/v1/keys", { name: "A", scope: "admin", services: ["a"] })).rejects.toThrow(
    "cannot be limited",
  );
  await expect(run("POST /api/v1/keys", { name: "A", scope: "read", services: [] })).rejects.toThrow("at least one");
});

it("rejects a limited ingest key's other events one by one", async () => {
  const { key } = await run("POST /api/v1/keys", {
    name: "Agent",
    scope: "ingest",
    services: ["support"],
    accounts: ["acme"],
  });
  const labels = [
    { service: "support", account: "acme" },
    { service: "billing", account: "acme" },
    { service: "support" },
  ];
  const sender = { id: "process", service: "billing", losses: { queue_full: 5 } };
  const { body } = await ingest.post({ events: labels.map(event), sender }, { authorization: `Bearer ${key}` });
  expect(body).toEqual({
    accepted: 1,
    duplicates: 0,
    rejected: [
      { index: 1, error: 'service: "billing" is outside this key\'s limit' },
      { index: 2, error: 'account: "unknown" is outside this key\'s limit' },
    ],
  });
  expect((await run("GET /api/v1/health/details")).losses).toEqual([]);
  await ingest.post({ events: [], sender });
  expect((await run("GET /api/v1/health/details")).losses).toHaveLength(1);
});

it.each([
  [["own"], "own"],
  [["one", "two"], "unknown"],
])("counts the refusals of a key for %j under %s, whatever service they name", async (services, service) => {
  const { key } = await run("POST /api/v1/keys", { name: service, scope: "ingest", services });
  const events = [event({ service: "theirs" }), { service: "theirs" }];
  await ingest.post({ events }, { authorization: `Bearer ${key}` });
  const counted = async () => (await run("GET /api/v1/health/refusals")).rows;
  const both = ["invalid_event", "outside_limit"].map((reason) => expect.objectContaining({ service, reason }));
  await expect.poll(counted, { timeout: 20_000 }).toEqual(expect.arrayContaining(both));
  expect(JSON.stringify(await counted())).not.toContain("theirs");
});

it("limits an invited person from their first request, through a reset, until an admin changes it", async () => {
  const accept = async ({ url }) =>
    session(await acceptLink(db, { token: new URL(url).searchParams.get("token"), password: PASSWORD }));
  const first = await accept(
    await run("POST /api/v1/invitations", { email: "a@example.com", role: "viewer", services: ["support"] }),
  );
  expect(await limitWith(first)).toEqual({ services: ["support"], accounts: null });
  const [{ id }] = (await run("GET /api/v1/people")).people;
  const headers = await accept(await run("POST /api/v1/people/{id}/reset-link", undefined, id));
  const change = (body: object) => run("PATCH /api/v1/people/{id}", body, id);
  await change({ role: "responder" });
  await change({ accounts: ["acme"] });
  expect(await lastEntry()).toMatchObject({ target: "person a@example.com", details: 'accounts: none → ["acme"]' });
  expect(await limitWith(headers)).toEqual({ services: ["support"], accounts: ["acme"] });
  await expect(change({ role: "admin", services: ["support"] })).rejects.toThrow("cannot be limited");
  await change({ services: null, accounts: null });
  expect(await limitWith(headers)).toBeUndefined();
}, 60_000);

it("limits the members of a single sign-on group, also those who are signed in", async () => {
  const settings = { issuer: "https://id.example.com", domains: ["example.com"], groupsClaim: "groups" } as SsoSettings;
  const signOn = (sub: string, claims: object) =>
    admit(db, settings, { sub, email: `${sub}@example.com`, email_verified: true, ...claims });
  const member = session((await signOn("member", { groups: ["staff", "Team A"] })) as Headers);
  const other = session((await signOn("other", {})) as Headers);
  const { id } = await run("PUT /api/v1/group-limits", { group: "Team A", services: ["a"] });
  expect(await lastEntry()).toMatchObject({ target: "group Team A", details: 'services: ["a"]' });
  expect([await limitWith(member), await limitWith(other)]).toEqual([{ services: ["a"], accounts: null }, undefined]);
  await run("PUT /api/v1/group-limits", { group: "*", services: ["sandbox"] });
  expect([(await limitWith(member)).services, (await limitWith(other)).services]).toEqual([["a"], ["sandbox"]]);
  expect(await signOn("many", { _claim_names: { groups: "source" } })).toBe("too_many_groups");
  await run("DELETE /api/v1/group-limits/{id}", undefined, id);
  expect((await limitWith(member)).services).toEqual(["sandbox"]);
});

it.each([
  [[["a"], null], [["b"], null], { services: ["a", "b"], accounts: undefined }],
  [[null, ["x"]], [null, ["y"]], { services: null, accounts: ["x", "y"] }],
  [[["a"], null], [null, ["x"]], { services: null, accounts: ["x"] }],
  [[["a"], ["x", "y"]], [["b"], ["y", "z"]], { services: ["a", "b"], accounts: ["y"] }],
  [[["a"], ["x"]], [["b"], ["y"]], { services: ["a", "b"], accounts: [] }],
])("gives someone in the groups %j and %j nothing that neither has", (one, two, expected) => {
  const groups = [one, two].map(([services, accounts], at) => ({ id: "", group: `${at}`, services, accounts }));
  expect(limitOfGroups(["0", "1"], groups)).toEqual(expected);
});
