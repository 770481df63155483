import { expect, it } from "vitest";
import { listIncidents, readIncident } from "@/alerts/incidents/read";
import { createSilence, removeSilence } from "@/alerts/silences/manage";
import { limitSilence } from "@/alerts/silences/within";
import { listDeliveries } from "@/db/alerts/deliveries";
import type { Limit } from "@/domain/access/limit";
import { alertRig, at, BROKEN, calls } from "../../alerts/rig";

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
