import { hash } from "node:crypto";
import { sql } from "drizzle-orm";
import { beforeEach, expect, it, onTestFinished, vi } from "vitest";
import { z } from "zod";
import { getAudit, getAuditExport, postDownload } from "@/api/access/audit";
import { deleteKey, getKeys, postKey } from "@/api/access/keys";
import { postInvitation } from "@/api/access/people";
import * as sessions from "@/api/access/sessions";
import * as sso from "@/api/access/sso";
import { patchChannel, postChannel, postChannelTest } from "@/api/alerts/channels";
import { deleteRule, patchRule, postRule } from "@/api/alerts/rules";
import { postSilence } from "@/api/alerts/silences";
import { getCallsExport } from "@/api/calls/calls";
import { auditModeOf } from "@/api/core/audit-trail";
import type { Caller } from "@/api/core/caller";
import { operation } from "@/api/core/operation";
import { type Runnable, runOperation } from "@/api/core/run";
import { postErasure } from "@/api/erasure/erasures";
import { OPERATIONS } from "@/api/table";
import { createKey } from "@/auth/keys";
import { dropOldEntries, listEntries, recordEntry } from "@/db/audit/log";
import { COLLECTIONS } from "@/db/audit/targets";
import { readHealth } from "@/db/health/read-health";
import { addRefusals, storeSenderTotals } from "@/db/health/senders";
import { migrate } from "@/db/migrate";
import { DAY_MS } from "@/domain/time";
import { startReceiver } from "../alerts/receivers";
import { freshDatabase, MIGRATIONS } from "../support/database";
import { event, storeEvents } from "../support/events";
import { databaseOf, recordOf } from "../support/released";
import { tablesHolding } from "../support/stored-text";

const { db, url: databaseUrl } = await freshDatabase();
vi.stubEnv("DATABASE_URL", databaseUrl);
vi.stubEnv("BINDWATCH_WEBHOOK_ALLOW", "127.0.0.1");
const ADMIN: Caller = { kind: "person", id: "p", name: "Admin", email: "admin@example.com", role: "admin" };
const ADMIN_KEY: Caller = { kind: "key", id: "BINDWATCH_ADMIN_KEY", scope: "admin", environment: null };

function run(declared: Runnable, { body, caller = ADMIN, ...input }: any = {}): Promise<any> {
  return runOperation(declared, { db, caller, origin: "http://localhost" }, { ...input, readBody: () => body });
}
const entries = async (query = {}) => (await run(getAudit, { query })).rows;

beforeEach(async () => void (await db.execute(sql`delete from audit_log`)));

it("names who changed what, also once the target is gone", async () => {
  const { id } = await run(postRule, { body: { name: "Drops", kind: "threshold", above: 0.1 } });
  await run(patchRule, { id, body: { above: 0.2 }, caller: ADMIN_KEY });
  await run(postSilence, { body: { rule_id: id, minutes: 5 } });
  await run(deleteRule, { id });
  expect(await entries()).toMatchObject([
    { actor: "admin@example.com", action: "Delete a rule", target: "rule Drops", outcome: "done" },
    { route: "POST /api/v1/silences", target: "silence of rule Drops" },
    { actor: "key BINDWATCH_ADMIN_KEY", target: "rule Drops", details: "above: 0.1 → 0.2" },
    { action: "Create a rule", target: "rule Drops", details: expect.stringContaining("above: 0.1") },
  ]);
});

it("holds no secret, whether it was sent or answered", async () => {
  const { id: keyId, key } = await run(postKey, { body: { name: "CI", scope: "admin" } });
  const caller = { ...ADMIN_KEY, id: keyId };
  const hook = await run(postChannel, {
    caller,
    body: { name: "Hook", type: "webhook", url: "https://hooks.example/first-token" },
  });
  await run(patchChannel, { caller, id: hook.id, body: { url: "https://hooks.example/second-token" } });
  const { url } = await run(postInvitation, { caller, body: { email: "new@example.com", role: "responder" } });
  await run(deleteKey, { id: keyId });
  const log = await entries();
  expect(log.slice(1, 3)).toMatchObject([
    { actor: `key CI (${key.slice(0, 9)})`, target: "person new@example.com", details: 'role: "responder"' },
    { target: "channel Hook", details: "given: url" },
  ]);
  for (const secret of [key, hook.secret, "-token", url.split("=")[1]])
    expect(JSON.stringify(log)).not.toContain(secret);
});

const unheardOf = {
  route: "PUT /api/v1/widgets/{id}",
  scope: "admin",
  summary: "Set a widget",
  body: z.any(),
} as const;

it("covers a new operation that says nothing of it, and not one that says it writes nothing", async () => {
  await run(operation({ ...unheardOf, handle: async () => {} }), { id: "w1", body: { token: "hidden" } });
  await run(operation({ ...unheardOf, audit: "none", handle: async () => {} }), { id: "w2" });
  await run(getKeys);
  expect(await entries()).toMatchObject([{ action: "Set a widget", target: "widgets w1", details: "given: token" }]);
});

const WRITE_NOTHING = [
  "POST /api/auth/sso",
  "POST /api/v1/alert-rules/backtest",
  "POST /api/v1/config/plan",
  "POST /api/v1/mcp",
];

it("covers every operation that writes or exports, but ingest, and can name its target", () => {
  const audited = (Object.values({ ...OPERATIONS, ...sessions, ...sso }) as Runnable[]).filter(
    ({ route, scope }) =>
      /^(?!GET)|export|config|sign-in/.test(route) && scope !== "ingest" && !WRITE_NOTHING.includes(route),
  );
  const isNamed = ({ route, audit, describe }: Runnable) =>
    audit === "own" || describe || route.split("/")[3] in COLLECTIONS;
  expect(audited.length).toBeGreaterThan(20);
  expect(audited.filter((each) => auditModeOf(each) === "none" || !isNamed(each)).map(({ route }) => route)).toEqual(
    [],
  );
});

it("keeps neither the change nor the entry when either fails", async () => {
  const failing = operation({
    ...unheardOf,
    handle: async ({ db }) => {
      await createKey(db, { name: "Lost", scope: "read" });
      throw new Error("too late");
    },
  });
  await expect(run(failing, { id: "w" })).rejects.toThrow("too late");
  await db.execute(sql`alter table audit_log add constraint broken check (false)`);
  onTestFinished(async () => void (await db.execute(sql`alter table audit_log drop constraint broken`)));
  await expect(run(postKey, { body: { name: "Lost", scope: "read" } })).rejects.toThrow();
  await expect(run(getAuditExport)).rejects.toThrow();
  expect((await run(getKeys)).keys.map(({ name }) => name)).not.toContain("Lost");
  expect(await entries()).toEqual([]);
});

it("records an export with its filters", async () => {
  await run(getCallsExport, {
    query: { from: "2026-01-01T00:00Z", to: "2026-01-02T00:00Z", account: "acme", format: "csv" },
  });
  const [entry] = await entries();
  expect(entry).toMatchObject({ action: "Export calls", target: "calls", outcome: "started" });
  expect(entry.details).toMatch(/from: "2026-01-01T00:00:00.000Z".*"account":\["acme"\]/s);
});

it("records a table that a viewer saved in the browser", async () => {
  const caller = { ...ADMIN, role: "viewer" };
  await run(postDownload, { caller, body: { table: "Causes", rows: 3, page: "/causes?service=a" } });
  expect(await entries()).toMatchObject([
    { action: "Export a table", target: "table Causes", details: 'rows: 3\npage: "/causes?service=a"' },
  ]);
});

it("records that an erasure began and what it came to, without the label", async () => {
  await storeEvents(db, [event({ account: "leaver" }), event({ account: "leaver" })]);
  await run(postErasure, { body: { account: "leaver" } });
  const target = expect.stringMatching(/^account \[erased [0-9a-f]{16}\]$/);
  expect(await entries()).toMatchObject([
    { target, outcome: "done", details: "erased_attempts: 2" },
    { target, outcome: "started", details: "" },
  ]);
});

it.each(["gone-inc", 'Müller & "Söhne"', "4711"])(
  "erases %s from every entry, and finds those by that label",
  async (account) => {
    const [other, search] = [`${account} Holdings`, new URLSearchParams({ account })];
    await storeEvents(db, [event({ account }), event({ account: other })]);
    const silence = (name: string) => run(postSilence, { body: { filters: { account: [name] }, minutes: 5 } });
    await silence(other);
    const [kept] = await entries();
    await silence(account);
    await run(postRule, { body: { name: "Theirs", kind: "spike", filters: { account: [account] } } });
    await run(postDownload, { body: { table: "Causes", rows: 4711, page: `/causes?${search}&service=a` } });
    await run(postErasure, { body: { account } });

    const found = await entries({ target: account });
    const erased = found.filter(({ id }) => id !== kept.id);
    const mark = erased[0].target.replace("account ", "");
    expect(erased).toMatchObject([
      { outcome: "done" },
      { outcome: "started" },
      { details: `rows: 4711\npage: "/causes?account=${mark}&service=a"` },
      { details: expect.stringContaining(`{"account":["${mark}"]}`) },
      { target: `silence of {"account": ["${mark}"]}` },
    ]);
    expect((await entries()).at(-1)).toEqual(kept);
    expect(await entries({ target: hash("sha256", account) })).toEqual(erased);
    expect(await tablesHolding(db, hash("sha256", account).slice(0, 16))).toEqual([]);
  },
);

it("keeps an erasure findable through another, and does not write its label back when that search is exported", async () => {
  for (const account of ["first-gone", "erased"]) await run(postErasure, { body: { account } });
  await (await run(getAuditExport, { query: { target: "first-gone" } })).text();
  expect(await entries({ target: "first-gone" })).toHaveLength(3);
  expect(await tablesHolding(db, "first-gone")).toEqual([]);
});

it("does not let an erasure reword who was let in", async () => {
  await run(postInvitation, { caller: ADMIN_KEY, body: { email: "other@example.com", role: "admin" } });
  await run(postErasure, { body: { account: "admin" } });
  expect((await entries()).at(-1)).toMatchObject({ actor: "key BINDWATCH_ADMIN_KEY", details: 'role: "admin"' });
});

it("keys the erasures that 0.2.1 logged, and takes their labels out of its other entries", async () => {
  const { db: old } = await databaseOf("0.2.1");
  const label = recordOf("0.2.1").erased_account;
  await recordEntry(old, { actor: "a", action: "Create a silence", target: `silence of {"account": ["${label}"]}` });
  await migrate(old, MIGRATIONS);
  expect((await listEntries(old, { target: label })).rows).toHaveLength(3);
  for (const trace of [label, hash("sha256", label)]) expect(await tablesHolding(old, trace)).toEqual([]);
});

it("takes the services that served only an erased account out of Health", async () => {
  const calls = [
    ["tenant", "own-agent"],
    ["tenant", "shared-agent"],
    ["stays", "shared-agent"],
  ];
  await storeEvents(
    db,
    calls.map(([account, service]) => event({ account, service, environment: "production" })),
  );
  for (const service of ["own-agent", "shared-agent"]) {
    await storeSenderTotals(db, [{ id: service, reason: "queue_full", service, environment: "production", count: 1 }]);
    await addRefusals(db, [{ hour: new Date(), reason: "time_too_old", service, count: 1 }]);
  }
  await run(postErasure, { body: { account: "tenant" } });
  const shared = [{ service: "shared-agent" }];
  expect(await readHealth(db)).toMatchObject({ losses: shared, refusals: shared });
});

it("records whether a test message arrived, and work that failed after it began", async () => {
  const receiver = await startReceiver();
  onTestFinished(() => receiver.close());
  const { id } = await run(postChannel, { body: { name: "Tested", type: "webhook", url: receiver.url } });
  await run(postChannelTest, { id });
  const failing = operation({ ...unheardOf, audit: "ahead", handle: () => Promise.reject(new Error("half done")) });
  await expect(run(failing, { id: "w" })).rejects.toThrow("half done");
  expect((await entries()).slice(0, 4)).toMatchObject([
    { target: "widgets w", outcome: "failed" },
    { target: "widgets w", outcome: "started" },
    { target: "channel Tested", outcome: "done", details: "delivered: true" },
    { target: "channel Tested", outcome: "started" },
  ]);
});

it("filters, turns pages, and exports every page as inert text", async () => {
  await db.execute(sql`insert into audit_log (actor, action, target, details, outcome)
    select 'a@example.com', 'Sign in', '=1+' || n, '', 'done' from generate_series(1, 1500) as n`);
  await recordEntry(db, { actor: "B@example.com", action: "Delete a rule", target: "rule 100%" });
  for (const filter of [{ actor: "b@" }, { action: "Delete a rule" }, { target: "%" }]) {
    expect(await entries(filter)).toMatchObject([{ target: "rule 100%" }]);
  }
  expect(await entries({ to: "2020-01-01T00:00Z" })).toEqual([]);
  const { next_cursor: cursor } = await run(getAudit, { query: { limit: "2" } });
  expect(await entries({ limit: "1", cursor })).toMatchObject([{ target: "=1+1499" }]);
  const lines = (await (await run(getAuditExport, { query: { action: "Sign in" } })).text()).trim().split("\n");
  expect([lines.length, lines[0]]).toEqual([1501, "time,actor,action,target,outcome,details,route"]);
  expect(lines[1500]).toContain(",'=1+1,");
});

it("drops entries past the retention, and no others", async () => {
  await recordEntry(db, { actor: "a", action: "b", target: "c" });
  await dropOldEntries(db, 30, Date.now() + 29 * DAY_MS);
  expect(await entries()).toHaveLength(1);
  await dropOldEntries(db, 30, Date.now() + 31 * DAY_MS);
  expect(await entries()).toEqual([]);
});
