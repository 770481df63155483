import { expect, it } from "vitest";
import { acknowledgeIncident } from "@/alerts/incidents/acknowledge";
import { listIncidents, readIncident } from "@/alerts/incidents/read";
import { changeRule } from "@/alerts/rules/manage";
import { createSilence, removeSilence } from "@/alerts/silences/manage";
import { limitSilence } from "@/alerts/silences/within";
import { listConversations } from "@/api/conversations/select";
import { listDeliveries } from "@/db/alerts/deliveries";
import { removeFromFilters } from "@/db/alerts/removal";
import { type Limit, narrow } from "@/domain/access/limit";
import { toIso } from "@/domain/time";
import { alertRig, at, BROKEN, calls, minutes } from "../../alerts/rig";
import { tablesHolding } from "../../support/stored-text";

const rig = await alertRig();
const broken = (account: string) => calls(10, 0, 5, { ...BROKEN, account });
const ACME = { accounts: ["acme"] };

it("names and counts only a reader's own alerts in the log of deliveries", async () => {
  await rig.drops({ name: "Globex drops", filters: { account: ["globex"] } });
  await rig.store(broken("globex"), broken("acme"));
  await rig.run(1);
  await rig.drops({ name: "Acme drops", filters: { account: ["acme"] } });
  const { id } = await rig.slack(ACME);
  await rig.run(2, 3, 4);
  const [whole] = await listDeliveries(rig.db, id);
  const [own] = await listDeliveries(rig.db, id, ACME);
  expect([whole.rule_name, own.rule_name]).toEqual(["Globex drops", "Acme drops"]);
  expect(own.alerts).toBeLessThan(whole.alerts);
});

it("tells a reader of one account who silenced it, and not who silenced another", async () => {
  await rig.drops({ group_by: ["account"] });
  await rig.store(broken("globex"), broken("acme"));
  await rig.run(1, 2);
  for (const account of ["globex", "acme"]) {
    const silence = { filters: { account: [account] }, minutes: 60, comment: "" };
    const { id } = await createSilence(rig.db, silence, at(2), `${account}-desk`);
    await removeSilence(rig.db, id, at(2.5), `${account}-desk`);
  }
  const [{ id }] = await listIncidents(rig.db, { within: ACME }, at(3));
  const actions = async (within?: Limit) =>
    (await readIncident(rig.db, id, at(3), within)).timeline.filter(({ kind }) => kind === "action");
  expect(await actions()).toHaveLength(4);
  expect(await actions(ACME)).toMatchObject([
    { action: "silence_ended", actor: "acme-desk" },
    { action: "silenced", actor: "acme-desk" },
  ]);
});

it("gives a reader of one account the times, state and figures of their own alerts", async () => {
  await rig.drops({ group_by: ["account"] });
  await rig.slack(ACME);
  const named = (index: number) => ({ ...BROKEN, account: "acme", conversation: `chat-${index % 4}` });
  await rig.store(calls(60, 0, 12, { ...BROKEN, account: "globex", conversation: "theirs" }));
  await rig.store(calls(20, 4, 6, named), calls(60, 6, 12, { account: "acme" }));
  const own = (minute: number, query = {}) => listIncidents(rig.db, { within: ACME, ...query }, at(minute));
  await rig.run(...minutes(1, 6));
  const [[whole], [open]] = [await listIncidents(rig.db, {}, at(6)), await own(6)];
  expect(whole).toMatchObject({ opened_at: toIso(at(1)), impact: { conversations: 5, accounts: 2 } });
  expect(open).toMatchObject({ id: whole.id, opened_at: toIso(at(5)), impact: { conversations: 4, accounts: 1 } });
  expect(Date.parse(open.began_at)).toBeGreaterThan(at(1));
  expect(await own(6, { to: at(1) })).toEqual([]);
  const listed = async (within?: Limit) =>
    (await listConversations(rig.db, { from: 0, to: 1, filters: narrow({}, within), within, incident: whole.id })).rows;
  expect([(await listed()).length, (await listed(ACME)).length]).toEqual([5, 4]);

  await rig.run(...minutes(7, 12));
  expect(await listIncidents(rig.db, {}, at(12))).toMatchObject([{ state: "open" }]);
  const [ended] = await own(12, { state: "resolved" });
  expect(ended).toMatchObject({ state: "resolved", resolved_at: ended.alerts[0].since });
  expect([await own(12, { state: "open" }), await own(12, { from: at(12) })]).toEqual([[], []]);
  expect(rig.titles().map((title) => title.split(":")[0])).toEqual(["Firing", "Resolved"]);
});

it.each([
  ["page", { acknowledged_by: null, severity: "page" }],
  ["ticket", { severity: "ticket" }],
])(
  "a %s that comes after a reader's part has ended is a new incident, though others keep the old one open",
  async (severity, expected) => {
    const within = { accounts: ["acme", "initech"] };
    await rig.drops({ group_by: ["account"], filters: { account: ["acme", "globex"] } });
    await rig.drops({ name: "Initech", severity, filters: { account: ["initech"] } });
    await rig.slack(within);
    await rig.store(
      calls(100, 0, 20, { ...BROKEN, account: "globex" }),
      calls(10, 0, 2, { ...BROKEN, account: "acme" }),
    );
    await rig.store(calls(90, 2, 20, { account: "acme" }), calls(40, 12, 20, { ...BROKEN, account: "initech" }));
    await rig.run(1, 2);
    const [{ id }] = await listIncidents(rig.db, { within }, at(2));
    await acknowledgeIncident(rig.db, id, "desk", at(2), within);
    await rig.run(...minutes(3, 16));
    expect(await listIncidents(rig.db, { within }, at(16))).toMatchObject([
      { state: "open", opened_at: toIso(at(13)), ...expected },
      { id, state: "resolved", acknowledged_by: "desk" },
    ]);
    expect(rig.titles().map((title) => title.split(":")[0])).toEqual(["Firing", "Resolved", "Firing"]);
  },
);

it("a ticket that outlives a reader's part of an incident starts a new one on later faults", async () => {
  await rig.drops({ group_by: ["account"] });
  await rig.drops({ name: "Some drops", severity: "ticket", above: 0.1, filters: { account: ["acme"] } });
  await rig.slack(ACME);
  const some = (index: number) => ({ account: "acme", ...(index % 4 === 0 && BROKEN) });
  await rig.store(calls(80, 0, 16, { ...BROKEN, account: "globex" }), calls(16, 0, 2, { ...BROKEN, account: "acme" }));
  await rig.store(calls(8 * 14, 2, 16, some));
  await rig.run(...minutes(1, 16));
  expect(rig.titles().map((title) => title.split(" ", 2).join(" "))).toEqual([
    "Firing: Drops",
    "Resolved: Drops",
    "Firing: Some",
  ]);
});

it("gives a team the same incident as an admin, if all its alerts are theirs", async () => {
  const within = { services: ["agent"] };
  await rig.drops({ group_by: ["service"] });
  await rig.drops({ name: "Slow", group_by: ["service"], window_minutes: 60, above: 0.8 });
  const named = (prefix: string) => (index: number) => ({ ...BROKEN, conversation: `${prefix}-${index}` });
  await rig.store(calls(7, -50, -40, named("earlier")), calls(10, -30, -20), calls(80, 0, 8, named("now")));
  await rig.run(...minutes(1, 8));
  const [whole] = await listIncidents(rig.db, {}, at(8));
  expect(whole).toMatchObject({ impact: { conversations: 80 }, alerts: [{}, {}] });
  expect(await listIncidents(rig.db, { within }, at(8))).toEqual([whole]);
  const query = { from: 0, to: 1, filters: narrow({}, within), within, incident: whole.id };
  expect(await listConversations(rig.db, query)).toMatchObject({ total: 80 });
});

it("lets a responder for one account acknowledge their own alerts, and nobody else's", async () => {
  await rig.drops({ group_by: ["account"] });
  await rig.store(broken("acme"), calls(10, 2, 5, { ...BROKEN, account: "globex" }));
  await rig.run(1);
  const [{ id }] = await listIncidents(rig.db, {}, at(1));
  const GLOBEX = { accounts: ["globex"] };
  const seenBy = async (within?: Limit) => {
    const { acknowledged_by, timeline } = await readIncident(rig.db, id, at(4), within);
    return [acknowledged_by, ...timeline.flatMap((entry) => (entry.kind === "action" ? entry.actor : []))];
  };
  await acknowledgeIncident(rig.db, id, "north desk", at(1), ACME);
  expect(await seenBy()).toEqual(["north desk", "north desk"]);

  await rig.run(2, 3, 4);
  expect(await seenBy()).toEqual([null, "north desk"]);
  expect(await seenBy(GLOBEX)).toEqual([null]);
  await acknowledgeIncident(rig.db, id, "south desk", at(4), GLOBEX);
  expect(await seenBy(ACME)).toEqual(["north desk", "north desk"]);
  expect(await seenBy(GLOBEX)).toEqual(["south desk", "south desk"]);

  await removeFromFilters(rig.db, "acme");
  expect(await tablesHolding(rig.db, "acme")).not.toContain("incidents");
  expect(await seenBy(GLOBEX)).toEqual(["south desk", "south desk"]);
});

it("keeps an acknowledgement from a reader whose first alert came after it", async () => {
  await rig.drops({ group_by: ["account"] });
  await rig.store(broken("globex"), calls(10, 2, 5, { ...BROKEN, account: "acme" }));
  await rig.run(1);
  const [{ id }] = await listIncidents(rig.db, {}, at(1));
  await acknowledgeIncident(rig.db, id, "on call", at(1));
  await rig.run(2, 3);
  expect(JSON.stringify(await readIncident(rig.db, id, at(3), ACME))).not.toContain("on call");
  await acknowledgeIncident(rig.db, id, "desk", at(3), ACME);
  expect(await readIncident(rig.db, id, at(3), ACME)).toMatchObject({ acknowledged_by: "desk" });
  expect(await readIncident(rig.db, id, at(3))).toMatchObject({ acknowledged_by: "on call" });
});

it("counts and lists no later conversation for an incident that has ended, though its ticket fires on", async () => {
  const page = await rig.drops();
  await rig.drops({ name: "Ticket", severity: "ticket" });
  await rig.store(calls(60, 0, 6, (index) => ({ ...BROKEN, conversation: `chat-${index}` })));
  await rig.run(1, 2);
  await changeRule(rig.db, page.id, { paused: true }, at(2));
  await rig.run(3, 4, 5, 6);
  const [{ id, impact }] = await listIncidents(rig.db, { state: "resolved" }, at(6));
  const { total } = await listConversations(rig.db, { from: 0, to: 1, filters: {}, incident: id });
  expect([impact.conversations, total]).toEqual([20, 20]);
});

it.each([
  [undefined, []],
  [{ services: ["agent"] }, ["Everything"]],
  [ACME, ["Drops", "Everything"]],
])("a silence under the limit %j closes only the wider alerts inside it", async (within, left) => {
  await rig.drops();
  await rig.drops({ name: "Everything", group_by: [] });
  await rig.store(broken("acme"), calls(5, 0, 5, { account: "globex" }));
  await rig.run(1, 2);
  const silence = { filters: { account: ["acme"] }, minutes: 60, comment: "" };
  await createSilence(rig.db, await limitSilence(rig.db, within, silence), at(2));
  const open = (await rig.run(3, 4)).filter(({ state, recovering }) => state === "firing" && !recovering);
  expect(open.map(({ rule }) => rule.name).sort()).toEqual(left);
});

it("tells a team of an alert over its two services, though neither is to blame", async () => {
  const services = ["billing", "search"];
  await rig.drops({ metric: "calls", above: undefined, below: 100, group_by: [], filters: { service: services } });
  await rig.slack({ services });
  await rig.store(...services.map((service) => calls(10, 0, 5, { service })));
  await rig.run(1, 2, 3);
  expect(rig.titles()).toEqual([expect.stringMatching(/^Firing/)]);
  expect(await listIncidents(rig.db, { within: { services } }, at(3))).toMatchObject([{ service: null }]);
  expect(await listIncidents(rig.db, { within: { services: ["billing"] } }, at(3))).toEqual([]);
});
