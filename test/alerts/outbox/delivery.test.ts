import { sql } from "drizzle-orm";
import { describe, expect, test } from "vitest";
import { evaluateRules } from "@/alerts/evaluate";
import { changeRule, removeRule } from "@/alerts/rules/manage";
import { DEFAULT_RULES } from "@/alerts/rules/templates";
import { createSilence } from "@/alerts/silences/manage";
import { listChannels } from "@/db/alerts/channels";
import { claimDelivery } from "@/db/alerts/claims";
import { listDeliveries } from "@/db/alerts/deliveries";
import { listEvents } from "@/db/alerts/events";
import { dropOldHistory } from "@/db/alerts/removal";
import { insertDefaultRules, listRules } from "@/db/alerts/rules";
import { silenceSchema } from "@/domain/alerts/silence";
import { toIso } from "@/domain/time";
import { entry } from "../../support/events";
import { alertRig, at, BROKEN, calls, PUBLIC_URL, usualDay } from "../rig";

const {
  db,
  store,
  drops,
  channel,
  slack,
  pager,
  run,
  deliver,
  types,
  sentTo,
  titles,
  pagerEvents,
  receiver,
  warnings,
} = await alertRig();
const byAccount = (fields: object = {}) => drops({ group_by: ["account"], ...fields });
const history = async (more: object = {}) =>
  (await listEvents(db, { from: at(0), to: at(10_000), filters: {}, firings: false, limit: 100, ...more })).rows;

describe("the outbox", () => {
  test("retries with one id and growing waits, honours Retry-After, and keeps the order", async () => {
    const [, hook] = await Promise.all([byAccount(), channel()]);
    await store(calls(5, 0, 1, BROKEN), calls(5, 1, 2));
    receiver.answers.push({ status: 500 }, { status: 429, headers: { "retry-after": "120" } });
    await run(1, 1.01, 1.1, 2, 3);
    expect(types()).toEqual(["alert.firing", "alert.firing"]);
    expect(await listChannels(db)).toMatchObject([{ error: "The receiver answered 429" }]);
    await deliver(3.2);
    expect(types()).toEqual(["alert.firing", "alert.firing", "alert.firing", "alert.resolved"]);
    expect(new Set(receiver.requests.slice(0, 3).map(({ headers, text }) => headers["webhook-id"] + text)).size).toBe(
      1,
    );
    expect(await listDeliveries(db, hook.id)).toMatchObject([
      { attempts: 1 },
      { attempts: 3, status: "delivered", rule_name: "Drops" },
    ]);

    const window = new URLSearchParams({
      from: toIso(at(0)),
      to: toIso(at(1)),
      account: "acme",
      environment: "production",
      incident: receiver.requests[0]?.body.data.incident_id,
    });
    expect(receiver.requests[0]?.body.data.url).toBe(`${PUBLIC_URL}/?${window}`);
  });

  test("gives a message up in the end, says so, and keeps the channel on", async () => {
    const [, hook] = await Promise.all([byAccount(), channel()]);
    await store(calls(5, 0, 1, BROKEN), calls(5, 2999, 3000));
    receiver.answers.push(...Array.from({ length: 35 }, () => ({ status: 410 })));
    await run(1);
    for (let hour = 1; hour < 40; hour++) await deliver(1 + hour * 60);
    expect(await listDeliveries(db, hook.id)).toMatchObject([
      { status: "failed", attempts: 35, error: "The receiver answered 410" },
    ]);
    expect(warnings).toHaveLength(35);
    await run(3000);
    expect(receiver.requests.at(-1)).toMatchObject({ status: 200, body: { type: "alert.resolved" } });
  });

  test("takes up a message whose sender died", async () => {
    const [, hook] = await Promise.all([byAccount(), channel()]);
    await store(calls(5, 0, 1, BROKEN));
    await evaluateRules(db, at(1));
    const lost = await claimDelivery(db, hook.id, at(1));
    await deliver(1.5);
    expect(types()).toEqual([]);
    await deliver(2);
    expect(receiver.requests.map(({ headers }) => headers["webhook-id"])).toEqual([lost?.id]);
  });

  test("commits with the state, or neither does", async () => {
    await Promise.all([byAccount(), channel()]);
    await store(calls(5, 0, 1, BROKEN));
    await db.execute(sql`alter table alert_deliveries add constraint refuse check (false)`);
    await expect(evaluateRules(db, at(1))).rejects.toThrow('"Drops"');
    await db.execute(sql`alter table alert_deliveries drop constraint refuse`);
    expect(await history()).toEqual([]);
    expect(await listRules(db)).toMatchObject([{ error: expect.stringContaining("refuse") }]);
    await run(1);
    expect(types()).toEqual(["alert.firing"]);
  });

  test("sends each group's webhook once when replicas evaluate and deliver together", async () => {
    await Promise.all([byAccount(), channel()]);
    await store(calls(20, 0, 1, (index) => ({ ...BROKEN, account: `a${index}` })));
    await Promise.all([run(1), run(1), run(1)]);
    expect(types()).toHaveLength(20);
  });
});

test("a deploy that hits 500 accounts is one message for people", async () => {
  await byAccount();
  await Promise.all([slack(), pager()]);
  const accounts = (from: number, to: number, fields: object) =>
    calls(500, from, to, (index) => ({ ...fields, account: `a${index}` }));
  await store(accounts(0.8, 1.2, BROKEN));
  await run(1, 1.2, 1.3);
  expect(titles()).toEqual(["Firing: Drops in agent (production)"]);
  expect(JSON.stringify(sentTo("/slack"))).toMatch(/500 conversations in 500 accounts.*And 495 more alerts/);

  await store(accounts(2.5, 3.5, {}));
  await run(3);
  expect(pagerEvents()).toEqual(["trigger 0"]);
  await run(3.5);
  expect(pagerEvents()).toEqual(["trigger 0", "resolve 0"]);
  expect(titles()).toHaveLength(2);
});

test("channels take the severities they chose, and a rule can name its own", async () => {
  const to = (name: string, fields: object = {}) => channel({ url: `${receiver.url}/${name}`, ...fields });
  const [named] = await Promise.all([to("all"), to("pages", { severities: ["page"] }), to("paused", { paused: true })]);
  await byAccount({ name: "page" });
  await byAccount({ name: "ticket", severity: "ticket" });
  await byAccount({ name: "own", channels: [named.id] });
  await store(calls(5, 0, 1, BROKEN));
  await run(1);
  const heard = receiver.requests.map(({ path, body }) => `${path} ${body.data.rule.name}`);
  expect(heard.sort()).toEqual(["/all own", "/all page", "/all ticket", "/pages page"]);
});

test("a silence holds a message back until it ends, and drops it if the alert ends first", async () => {
  await Promise.all([byAccount(), channel()]);
  await createSilence(db, silenceSchema.parse({ filters: { account: ["acme", "brief"] }, minutes: 5 }), at(0));
  await store(calls(60, 0, 6, BROKEN), calls(5, 0, 1, { ...BROKEN, account: "other" }));
  await store(calls(5, 0, 1, { ...BROKEN, account: "brief" }), calls(5, 1, 2, { account: "brief" }));
  await run(1, 2, 4);
  expect(sentTo("/").map(({ data }) => data.group.account)).toEqual(["other"]);
  await run(5, 6);
  expect(sentTo("/").map(({ data }) => data.group.account)).toEqual(["other", "acme"]);
  expect((await history({ filters: { account: ["brief"] } })).map(({ state }) => state)).toEqual([
    "resolved",
    "firing",
  ]);
  expect(await history({ firings: true })).toHaveLength(3);
});

test("renaming a rule keeps its alerts; pausing, changing or deleting it closes them", async () => {
  const [{ id }] = await Promise.all([byAccount(), channel()]);
  await store(calls(100, 0, 10, BROKEN));
  await run(1);
  for (const [index, changes] of [{ name: "Renamed" }, { paused: true }, { paused: false }, { above: 0.6 }].entries()) {
    await changeRule(db, id, changes, at(index + 1.5));
    await run(index + 2);
  }
  await removeRule(db, id, at(6));
  await deliver(6);
  expect(sentTo("/").map(({ data }) => data.reason ?? "firing")).toEqual([
    "firing",
    "rule_paused",
    "firing",
    "rule_changed",
    "firing",
    "rule_deleted",
  ]);
  expect(await history()).toHaveLength(6);
  await dropOldHistory(db, at(91 * 1440));
  expect(await history()).toEqual([]);
});

describe("the default rules", () => {
  test("are made once, and stay deleted", async () => {
    await Promise.all([insertDefaultRules(db, DEFAULT_RULES), insertDefaultRules(db, DEFAULT_RULES)]);
    const made = await listRules(db);
    expect(made).toHaveLength(DEFAULT_RULES.length);
    for (const { id } of made) await removeRule(db, id);
    await insertDefaultRules(db, DEFAULT_RULES);
    expect(await listRules(db)).toEqual([]);
  });

  test("page for drops, 400s and thinking errors, and for nothing else", async () => {
    await insertDefaultRules(db, DEFAULT_RULES);
    const faults = {
      dropped: BROKEN,
      rejected: { status: 400, error: { kind: "prefix_binding" } },
      signature: { status: 400, error: { kind: "signature" } },
      allowed: { input_transformations: [entry("thinking_mismatch_allowed")] },
      switched: { input_transformations: [entry("thinking_dropped", "model_binding_mismatch")] },
      swallowed: { content: [{ type: "thinking" }, { type: "thinking" }, { type: "tool_use" }] },
      overloaded: { status: 529 },
      development: { ...BROKEN, environment: "development" },
    };
    await store(
      usualDay(),
      ...Object.entries(faults).map(([service, fault]) => calls(40, 0, 4, { service, ...fault })),
    );
    const pages = (await run(5)).filter(({ severity }) => severity === "page");
    expect(pages.map(({ rule, group }) => `${rule.name}: ${group.service}`).sort()).toEqual([
      "Conversations stuck on 400s: rejected",
      "Lost thinking: dropped",
      "Other thinking errors: signature",
    ]);
  });
});
