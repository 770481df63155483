import { afterAll, expect, test } from "vitest";
import { evaluateRules } from "@/alerts/evaluate";
import { listIncidents } from "@/alerts/incidents/read";
import { createSilence } from "@/alerts/silences/manage";
import { listEvents } from "@/db/alerts/events";
import { listRules } from "@/db/alerts/rules";
import { setCauseStatus } from "@/db/causes/status";
import { eraseUser } from "@/db/erasure";
import { queryMetrics } from "@/db/metrics/query-metrics";
import { diagnoseQueued } from "@/diagnosis/worker";
import { silenceSchema } from "@/domain/alerts/silence";
import type { ErasureSubject } from "@/domain/erasure";
import { erase } from "@/erasure/erase";
import { markOwnAlerts } from "@/erasure/own-alerts";
import { alertRig, at, BROKEN, calls } from "../alerts/rig";
import { startAgents } from "../support/agents";
import { startIngest } from "../support/events";
import { tablesHolding } from "../support/stored-text";

const { db, store, rule, drops, channel, slack, pager, run, deliver, receiver, sentTo, titles, pagerEvents } =
  await alertRig();
const ingest = await startIngest(db);
afterAll(ingest.close);
const agents = startAgents({ url: ingest.url, key: ingest.key, environment: "production" });

const GONE = { account: "gone-inc" };
const eraseAt = (minute: number, subject: ErasureSubject = GONE) => erase(db, subject, () => at(minute));
const history = async () =>
  (await listEvents(db, { from: at(0), to: at(100), filters: {}, firings: false, limit: 100 })).rows;

async function diagnose() {
  expect((await agents.flush()).dropped).toBe(0);
  await diagnoseQueued(db);
}

test("the account's name is left nowhere, its rules are named, and the others' messages stay whole", async () => {
  await drops({ group_by: ["account"], filters: { account: ["gone-inc", "acme"] } });
  await drops({ name: "Theirs", filters: { account: ["gone-inc"] } });
  await Promise.all([channel(), slack()]);
  await createSilence(db, silenceSchema.parse({ filters: { account: ["gone-inc"] }, minutes: 1 }), at(-5));
  await store(calls(5, 0, 1, BROKEN), calls(5, 0, 1, { ...BROKEN, ...GONE }));
  await evaluateRules(db, at(1));
  expect(await eraseAt(1)).toEqual({
    ...GONE,
    erased_attempts: 5,
    deleted_rules: ["Theirs"],
    changed_rules: ["Drops"],
  });
  await deliver(2);
  expect(await tablesHolding(db, "gone-inc")).toEqual([]);
  expect(sentTo("/")).toMatchObject([{ data: { group: { account: "acme" } } }]);
  expect(titles()).toEqual(["Firing: Drops for account acme in agent (production)"]);
  expect(await listIncidents(db, {}, at(2))).toMatchObject([{ impact: { conversations: 5, accounts: 1 } }]);
});

test("a deleted rule's incident is closed in PagerDuty and Slack", async () => {
  await Promise.all([drops({ filters: { account: ["gone-inc"] } }), slack(), pager()]);
  await store(calls(20, 0, 2, { ...BROKEN, ...GONE }));
  await run(1, 2);
  await eraseAt(2.5);
  await run(3);
  expect(pagerEvents()).toEqual(["trigger 0", "resolve 0"]);
  expect(titles().at(-1)).toBe("Closed: an incident of an erased account or user");
  expect(await listIncidents(db, {}, at(3))).toEqual([]);
});

test("a service's alert goes if the account's calls made it, and stays if others share it", async () => {
  await Promise.all([drops(), channel(), pager()]);
  await store(calls(9, 0, 1, { ...BROKEN, ...GONE }), calls(2, 0, 1));
  await store(
    calls(5, 0, 1, { ...BROKEN, ...GONE, service: "shared" }),
    calls(5, 0, 1, { ...BROKEN, service: "shared" }),
  );
  await run(1);
  receiver.requests.length = 0;
  await eraseAt(1.1);
  expect(await run(1.2)).toMatchObject([{ group: { service: "shared" }, state: "firing" }]);
  expect(sentTo("/")).toMatchObject([
    { type: "alert.resolved", data: { group: { service: "agent" }, reason: "erased" } },
  ]);
  expect(pagerEvents()).toEqual(["resolve 0"]);
  expect((await history()).map(({ group, reading }) => [group.service, (reading as any).calls])).toEqual([
    ["agent", 0],
    ["shared", 10],
  ]);
});

test("a rule shared with another account keeps none of its figures", async () => {
  await drops({ filters: { account: ["gone-inc", "acme"] } });
  await store(
    calls(7, 0, 1, BROKEN),
    calls(10, 1, 2),
    calls(5, 9, 10, BROKEN),
    calls(6, 9, 10, { ...BROKEN, ...GONE }),
  );
  await run(1, 2, 10);
  await eraseAt(10);
  await run(10.16);
  const firings = (await history()).filter(({ state }) => state === "firing");
  expect(firings.map(({ reading }) => (reading as any).count)).toEqual([4, 7]);
});

test("the name of its tool is in no table and no later message", async () => {
  await Promise.all([drops({ above: 0.1, window_minutes: 5 }), rule({ kind: "cause" }), channel(), slack()]);
  agents.clock.now = at(0);
  const chat = await agents.chat(GONE, { tools: [{ name: "secret_tool", input_schema: { type: "object" } }] }).turns(1);
  chat.request.tools[0].description = "Changed";
  await chat.say();
  await diagnose();
  await store(calls(3, 0, 1, { ...BROKEN, service: "support-agent" }), calls(99, 6, 8, { service: "support-agent" }));
  const [alert] = await run(1, 2);
  expect(JSON.stringify(sentTo("/slack"))).toContain("secret_tool");
  await setCauseStatus(db, { key: alert?.cause as any, status: "intended" });

  receiver.requests.length = 0;
  await eraseAt(2.5);
  await run(3, 7, 8);
  expect(titles().at(-1)).toMatch(/^Resolved: Drops/);
  expect(JSON.stringify(receiver.requests)).not.toContain("secret_tool");
  expect(await tablesHolding(db, "secret_tool")).toEqual([]);
});

test("a user's incident is closed as erased, and keeps none of their figures", async () => {
  await Promise.all([drops({ window_minutes: 5 }), channel(), slack(), pager()]);
  await store(calls(20, 0, 2, { ...BROKEN, user: "leaver" }), calls(12, 0, 6));
  await run(1, 2);
  await eraseAt(2.5, { user: "leaver" });
  await run(3, 4);
  expect(await listIncidents(db, {}, at(4))).toMatchObject([
    { state: "resolved", reason: "erased", impact: null, alerts: [{ reading: { calls: 0 } }] },
  ]);
  expect(titles().map((title) => title.split(":")[0])).toEqual(["Firing", "Closed"]);
  expect(pagerEvents()).toEqual(["trigger 0", "resolve 0"]);
  expect(sentTo("/").map(({ data }) => data.reason)).toEqual([null, "erased"]);
});

test.each([
  ["after the erasure", false],
  ["by an evaluation in the middle of it", true],
])("an alert that a user's few faults kept over its threshold is closed %s, and is no recovery", async (_, races) => {
  await Promise.all([drops({ window_minutes: 5, above: 0.55 }), channel()]);
  await store(calls(8, 0, 2, { ...BROKEN, user: "leaver" }), calls(10, 0, 2, BROKEN), calls(14, 0, 2.5));
  await store(calls(2, 0, 2, { ...BROKEN, user: "leaver" }));
  await run(2);
  if (races) {
    await markOwnAlerts(db, { user: "leaver" });
    await eraseUser(db, "leaver");
  } else await eraseAt(2.5, { user: "leaver" });
  await run(3);
  expect(sentTo("/").map(({ data }) => data.reason)).toEqual([null, "erased"]);
});

test("a webhook hears the end of an account's own alert, and no name or comment keeps the account", async () => {
  await Promise.all([drops({ name: "Drops at Gone-Inc", group_by: ["account"] }), channel()]);
  await createSilence(
    db,
    silenceSchema.parse({ filters: { model: ["x"] }, minutes: 9, comment: "gone-inc asked" }),
    at(0),
  );
  await store(calls(5, 0, 1, { ...BROKEN, ...GONE }));
  const [alert] = await run(1);
  await eraseAt(1.5);
  for (const name of ["gone-inc", "Gone-Inc"]) expect(await tablesHolding(db, name)).toEqual([]);
  await run(2);
  expect(sentTo("/").at(-1)).toMatchObject({
    type: "alert.resolved",
    data: { reason: "erased", group: { account: "[erased]" }, incident_id: alert?.incident_id },
  });
});

test("a rule that is named after an account with a longer name keeps it", async () => {
  await drops({ name: "Drops at gone-inc Europe" });
  await store(calls(1, 0, 1, GONE), calls(1, 0, 1, { account: "gone-inc Europe" }));
  await eraseAt(1);
  expect(await listRules(db)).toMatchObject([{ name: "Drops at gone-inc Europe" }]);
});

test("one user is erased from a conversation that others go on with", async () => {
  agents.clock.now = at(0);
  const shared = await agents.chat({ user: "stays" } as object).turns(1);
  for (const user of ["leaver", "stays"]) await Object.assign(shared, { labels: { ...shared.labels, user } }).say();
  const own = await agents.brokenChat({ user: "leaver" } as object);
  await agents.brokenChat({ user: "stays" } as object);
  await diagnose();

  expect(await eraseAt(1, { user: "leaver" })).toMatchObject({ user: "leaver", erased_attempts: 4 });
  for (const trace of ["leaver", shared.answers[1].id, ...own.answers.map(({ id }) => id)]) {
    expect(await tablesHolding(db, trace)).toEqual([]);
  }
  await (await shared.say()).redate();
  await diagnose();
  const { rows } = await queryMetrics(db, { from: at(0), to: at(5), filters: {} });
  expect(rows).toMatchObject([{ calls: 7, breaks: 2 }]);
});
