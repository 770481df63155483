import { describe, expect, onTestFinished, test } from "vitest";
import { changeChannel } from "@/alerts/channels/manage";
import { evaluateRules } from "@/alerts/evaluate";
import { listIncidents, readIncident } from "@/alerts/incidents/read";
import { changeRule } from "@/alerts/rules/manage";
import { DEFAULT_RULES } from "@/alerts/rules/templates";
import { createSilence } from "@/alerts/silences/manage";
import { listDeliveries } from "@/db/alerts/deliveries";
import { insertDefaultRules } from "@/db/alerts/rules";
import { ruleSchema } from "@/domain/alerts/rule";
import { ruleWarnings } from "@/domain/alerts/rule-warnings";
import { silenceSchema } from "@/domain/alerts/silence";
import { startMailServer } from "../receivers";
import { alertRig, at, BROKEN, calls, usualDay } from "../rig";

const { db, guard, store, drops, channel, slack, pager, mailChannel, run, deliver, titles, pagerEvents, sentTo } =
  await alertRig();
const silenceAcme = (minute: number, minutes = 60) =>
  createSilence(db, silenceSchema.parse({ filters: { account: ["acme"] }, minutes }), at(minute));
const hooks = () => sentTo("/").map(({ type }) => type);

describe("a silence", () => {
  test("stops mail that is already queued, and its recovery", async () => {
    const { settings, mails, close } = await startMailServer();
    onTestFinished(close);
    const [, inbox] = await Promise.all([drops({ group_by: ["account"] }), mailChannel(settings)]);
    await store(calls(20, 0, 2, BROKEN), calls(20, 2, 4));
    await run(1);
    await silenceAcme(1.1);
    expect(await run(2, 3, 4)).toMatchObject([{ state: "resolved" }]);
    expect(mails).toEqual([]);
    expect(await listDeliveries(db, inbox.id)).toMatchObject([{ status: "skipped", attempts: 0 }]);
  });

  test("keeps a recovery from people, but not from PagerDuty or a webhook", async () => {
    await Promise.all([drops({ group_by: ["account"] }), slack(), pager(), channel()]);
    await store(calls(20, 0, 2, BROKEN), calls(20, 2, 4));
    await run(1, 2);
    await silenceAcme(2.1);
    await run(3, 4);
    expect(titles()).toEqual(["Firing: Drops for account acme in agent (production)"]);
    expect(pagerEvents()).toEqual(["trigger 0", "resolve 0"]);
    expect(hooks()).toEqual(["alert.firing", "alert.resolved"]);
  });

  test("lets out what it stopped in the queue, if that still fires when it ends", async () => {
    await Promise.all([drops({ group_by: ["account"] }), slack(), pager(), channel()]);
    await store(calls(60, 0, 6, BROKEN));
    await evaluateRules(db, at(1));
    await silenceAcme(1, 2);
    await deliver(1.5);
    await run(2);
    expect([titles(), pagerEvents(), hooks()]).toEqual([[], [], []]);
    await run(4, 5);
    expect([titles().length, pagerEvents(), hooks()]).toEqual([1, ["trigger 0"], ["alert.firing"]]);
  });
});

describe("silencing an account whose service is already firing", () => {
  const others = { account: "globex" };
  const pageOf = <Alert extends { severity: string }>(alerts: Alert[]) =>
    alerts.filter(({ severity }) => severity === "page");

  test.each([
    ["few", 12],
    ["many", 1200],
  ])("stops the waiting page and claims no recovery, with %s other calls", async (_, healthy) => {
    await insertDefaultRules(db, DEFAULT_RULES);
    await Promise.all([slack(), pager({ severities: ["page"] }), channel({ severities: ["page"] })]);
    await store(usualDay(others), calls(240, 0, 12, BROKEN), calls(healthy, 0, 12, others));
    expect(pageOf(await run(5))).toMatchObject([{ state: "firing" }]);
    await silenceAcme(5.1, 5);
    expect(pageOf(await run(5.2, 6, 7))).toEqual([]);
    expect(titles()).toEqual([]);
    expect(pagerEvents()).toEqual(["trigger 0", "resolve 0"]);
    expect(sentTo("/").map(({ data }) => data.reason)).toEqual([null, "silenced"]);

    await run(11, 12);
    expect(titles()).toEqual(["Firing: Lost thinking in agent (production)"]);
    expect(pagerEvents()).toEqual(["trigger 0", "resolve 0", "trigger 1"]);
  });

  test("is in the incident's timeline, and its figures stay", async () => {
    await drops();
    await store(calls(20, 0, 2, BROKEN));
    const [alert] = await run(1);
    await silenceAcme(1.1);
    const { state, impact, timeline } = await readIncident(db, alert?.incident_id as string, at(1.1));
    expect([state, impact?.conversations]).toEqual(["resolved", 11]);
    expect(timeline).toContainEqual(expect.objectContaining({ action: "silenced" }));
  });

  test("leaves the page to the other broken accounts, and counts only those", async () => {
    await Promise.all([drops(), drops({ group_by: ["account"], severity: "ticket" }), slack(), pager()]);
    await store(calls(90, 0, 1, BROKEN), calls(10, 0, 1, { ...BROKEN, ...others }));
    await run(1);
    await silenceAcme(1.1);
    await run(1.3);
    expect(pagerEvents()).toEqual(["trigger 0"]);
    expect(JSON.stringify(sentTo("/slack"))).toMatch(
      /Affected: A total of 10 conversations in 1 account, since [^"]* This leaves out 90 silenced calls\./,
    );
  });

  test("keeps an alert that the account had no part in", async () => {
    await drops({ window_minutes: 5 });
    await store(calls(10, 0, 1, { ...BROKEN, ...others }), calls(2, 0, 1));
    await run(1, 7);
    await silenceAcme(7.1);
    expect(await run(7.2)).toMatchObject([{ state: "no_data" }]);
  });
});

test("a silenced account that was always broken does not hide the last good release", async () => {
  await Promise.all([drops(), silenceAcme(-1)]);
  await store(calls(80, -300, -100, { ...BROKEN, release: "1" }), calls(9, 0, 1, { ...BROKEN, release: "2" }));
  await store(calls(40, -300, -100, { account: "globex", release: "1" }));
  await store(calls(20, 0, 1, { ...BROKEN, account: "globex", release: "2" }));
  await run(1);
  expect(await listIncidents(db, {}, at(1))).toMatchObject([
    { since_release: "2", last_good_release: "1", impact: { conversations: 20, accounts: 1, silenced_calls: 9 } },
  ]);
});

test.each(["added", "resumed", "chosen"])("a channel that is %s later hears of what is firing, once", async (how) => {
  const first = await channel({ paused: true });
  const { id } = await drops({ channels: how === "chosen" ? [first.id] : [] });
  const add = (fields = {}) => Promise.all([slack(fields), pager(fields), channel(fields)]);
  const early = how === "added" ? [] : await add({ paused: how === "resumed" });
  await store(calls(50, 0, 5, BROKEN), calls(20, 5, 7));
  await run(1, 2);
  expect([titles(), pagerEvents(), hooks()]).toEqual([[], [], []]);

  if (how === "added") await add();
  if (how === "resumed") for (const { id } of early) await changeChannel(db, id, { paused: false }, guard);
  if (how === "chosen") await changeRule(db, id, { channels: early.map(({ id }) => id) }, at(2.5));
  await run(3, 4, 5, 6, 7);
  expect(titles().map((title) => title.split(":")[0])).toEqual(["Firing", "Resolved"]);
  expect(pagerEvents()).toEqual(["trigger 0", "resolve 0"]);
  expect(hooks()).toEqual(["alert.firing", "alert.resolved"]);
});

test("a paused channel hears of no recovery, unless it would keep the firing open", async () => {
  const [, ...channels] = await Promise.all([drops(), slack(), pager(), channel()]);
  await store(calls(20, 0, 2, BROKEN), calls(20, 2, 4));
  await run(1, 2);
  for (const { id } of channels) await changeChannel(db, id, { paused: true }, guard, at(2.5));
  await run(3, 4);
  expect([titles().length, pagerEvents(), hooks()]).toEqual([
    1,
    ["trigger 0", "resolve 0"],
    ["alert.firing", "alert.resolved"],
  ]);
});

test("a channel needs a name of its own, and must take something", async () => {
  const [{ id }] = await Promise.all([channel({ name: "One" }), channel({ name: "Two" })]);
  await expect(channel({ name: " One " })).rejects.toThrow('already named "One"');
  await expect(changeChannel(db, id, { name: "Two" }, guard)).rejects.toThrow('already named "Two"');
  await expect(changeChannel(db, id, { severities: [] }, guard)).rejects.toThrow("choose pages, tickets or both");
});

test("a rule that cannot fire, or reaches nobody, has a warning", async () => {
  const tickets = await channel({ severities: ["ticket"] });
  const warnings = (fields: object) => ruleWarnings(ruleSchema.parse({ kind: "threshold", ...fields }), [tickets]);
  const quiet = { metric: "calls", below: 10 };
  expect(warnings({ above: 0.1, channels: [tickets.id] })).toEqual([expect.stringContaining("reaches nobody")]);
  expect(warnings({ above: 0.1, channels: [tickets.id], severity: "ticket" })).toEqual([]);
  expect(warnings(quiet)).toEqual([expect.stringContaining("cannot fire")]);
  expect(warnings({ ...quiet, min_calls: 1 })).toEqual([]);
  expect(warnings({ above: 1 })).toEqual([expect.stringContaining("never fire")]);
});
