import { expect, it } from "vitest";
import { changeChannel } from "@/alerts/channels/manage";
import { applyConfig } from "@/api/config/apply";
import { exportConfig } from "@/api/config/export";
import { readHealth } from "@/db/health/read-health";
import { alertRig, at, BROKEN, calls } from "../../alerts/rig";

const rig = await alertRig();
const broken = (service: string, account = `of-${service}`) => calls(10, 0, 5, { ...BROKEN, service, account });
const heardAt = (path: string) => JSON.stringify(rig.sentTo(path));

it("pages each team about its own services, from one rule", async () => {
  await rig.drops();
  await rig.drops({ name: "Everything at once", group_by: [] });
  await rig.slack({ services: ["billing"] });
  await rig.pager({ services: ["search"] });
  await rig.channel({ url: `${rig.receiver.url}/hook`, services: ["search"] });
  await rig.channel({ url: `${rig.receiver.url}/all` });
  await rig.store(broken("billing"), broken("search"));
  await rig.run(1, 2, 3);
  expect(rig.titles()).toEqual([expect.stringMatching(/^Firing.*billing/)]);
  expect(rig.pagerEvents()).toEqual(["trigger 0"]);
  expect(rig.sentTo("/hook").map(({ data }) => data.group.service)).toEqual(["search"]);
  expect(rig.sentTo("/all")).toHaveLength(3);
  expect(heardAt("/slack")).not.toMatch(/search|Everything/);
  expect(heardAt("/pagerduty") + heardAt("/hook")).not.toMatch(/billing|Everything/);
});

it("tells a channel of one account nothing of the others in the same incident", async () => {
  await rig.drops({ group_by: ["account"] });
  await rig.slack({ accounts: ["acme"] });
  await rig.store(broken("agent", "acme"), broken("agent", "globex"), broken("agent", "globex"));
  await rig.run(1, 2, 3);
  expect(rig.titles()).toEqual([expect.stringContaining("acme")]);
  expect(heardAt("/slack")).not.toMatch(/globex|2 accounts/);
});

it("closes what a channel was told, once its limit has moved away", async () => {
  await rig.drops();
  const pager = await rig.pager({ services: ["billing"] });
  const slack = await rig.slack({ services: ["billing"] });
  await rig.store(broken("billing"));
  await rig.run(1, 2);
  for (const { id } of [pager, slack]) await changeChannel(rig.db, id, { services: ["search"] }, rig.guard, at(2));
  await rig.run(3, 4);
  expect(rig.pagerEvents()).toEqual(["trigger 0", "resolve 0"]);
  expect(rig.titles()).toEqual([
    expect.stringMatching(/^Firing/),
    expect.stringContaining("outside this channel's limit"),
  ]);
});

it("carries a limit through export and apply, and lifts one that the file leaves out", async () => {
  await rig.slack({ services: ["billing"], accounts: ["acme"] });
  const { channels } = await exportConfig(rig.db);
  expect(channels).toMatchObject([{ services: ["billing"], accounts: ["acme"] }]);
  const apply = async (entry: any) =>
    (await applyConfig(rig.db, { channels: [entry], prune: false }, rig.guard)).changes;
  expect(await apply(channels[0])).toEqual([]);
  const { accounts: _, ...wider } = channels[0];
  expect(await apply(wider)).toMatchObject([{ fields: ['accounts: ["acme"] → none'] }]);
});

it("names a service whose pages reach nobody", async () => {
  await rig.drops();
  await rig.slack({ services: ["billing"] });
  await rig.slack({ services: ["search"], severities: ["ticket"] });
  await rig.slack({ accounts: ["of-search"] });
  await rig.store(broken("billing"), broken("search"), calls(1, 0, 1, { service: "trial", environment: "staging" }));
  const problems = async () =>
    (await readHealth(rig.db, at(10))).problems.filter(({ kind }) => kind === "pages_reach_nobody");
  expect(await problems()).toMatchObject([{ message: "Pages about search reach nobody." }]);
  await rig.pager();
  expect(await problems()).toEqual([]);
});

it("names a channel that its limit keeps every rule from", async () => {
  await rig.drops({ group_by: ["service"] });
  await rig.slack({ name: "Team", services: ["billing"] });
  await rig.slack({ name: "Customer", accounts: ["acme"] });
  const named = async () => (await readHealth(rig.db, at(10))).unreached_channels;
  expect(await named()).toEqual(["Customer"]);
  await rig.drops({ name: "By account", group_by: ["account"] });
  expect(await named()).toEqual([]);
});
