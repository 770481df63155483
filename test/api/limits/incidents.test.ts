import { expect, it } from "vitest";
import { listIncidents, readIncident } from "@/alerts/incidents/read";
import { createSilence } from "@/alerts/silences/manage";
import { listDeliveries } from "@/db/alerts/deliveries";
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

it("does not tell a reader of one account who silenced another", async () => {
  await rig.drops({ group_by: ["account"] });
  await rig.store(broken("globex"), broken("acme"));
  await rig.run(1, 2);
  await createSilence(rig.db, { filters: { account: ["globex"] }, minutes: 60, comment: "" }, at(2), "globex-desk");
  const [{ id }] = await listIncidents(rig.db, { within: ACME }, at(2));
  expect(JSON.stringify(await readIncident(rig.db, id, at(2)))).toContain("globex-desk");
  expect(JSON.stringify(await readIncident(rig.db, id, at(2), ACME))).not.toContain("globex");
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
