import { afterAll, expect, test } from "vitest";
import { listIncidents } from "@/alerts/incidents/read";
import { compareWithOrigin } from "@/api/conversations/comparison";
import { listCalls } from "@/db/calls/list-calls";
import { getCause } from "@/db/causes/get-cause";
import { listCauses } from "@/db/causes/list-causes";
import { diagnoseQueued } from "@/diagnosis/worker";
import { startAgents } from "../../support/agents";
import { startIngest } from "../../support/events";
import { seeded } from "../../support/random";
import { alertRig, at, calls } from "../rig";

const { db, store, drops, run } = await alertRig();
const ingest = await startIngest(db);
afterAll(ingest.close);
const agents = startAgents({ url: ingest.url, key: ingest.key, environment: "production" });

test("an alert over several services takes no cause from one that has none of its faults", async () => {
  const everyService = { group_by: [], window_minutes: 5, above: 0 };
  await Promise.all([drops(everyService), drops({ ...everyService, name: "Errors", metric: "thinking_error_calls" })]);
  agents.clock.now = at(0);
  await agents.brokenChat({});
  await agents.flush();
  await store(calls(1, 0, 1, { service: "other-agent", status: 400, error: { kind: "signature" } }));
  await diagnoseQueued(db);
  await run(4);
  const found = (await listIncidents(db, {}, at(4))).map(({ service, cause }) => [service, cause?.cause]);
  expect(found.sort()).toEqual([
    ["other-agent", undefined],
    ["support-agent", "system_rerendered"],
  ]);
});

test("an alert over several services keeps its service when another overtakes it", async () => {
  await drops({ group_by: ["account"], window_minutes: 5, above: 0 });
  await drops({ name: "By service", group_by: ["service"], window_minutes: 5, above: 0 });
  const breakIn = async (service: string, minute: number, times: number) => {
    agents.clock.now = at(minute);
    for (let time = 0; time < times; time++) await agents.brokenChat({ service });
    await agents.flush();
    await diagnoseQueued(db);
    await run(minute + 1);
  };
  await breakIn("first", 0, 1);
  await breakIn("second", 1, 3);
  const found = (await listIncidents(db, {}, at(2))).map(({ service, cause, alerts }) => [
    service,
    cause?.service,
    alerts.map((alert) => alert.cause?.service),
  ]);
  expect(found.sort()).toEqual([
    ["first", "first", ["first", "first"]],
    ["second", "second", ["second"]],
  ]);
});

test("a canary that is routed call by call is named, though most affected calls are on the healthy release", async () => {
  await drops({ window_minutes: 30, above: 0.05 });
  const random = seeded(1);
  agents.clock.now = at(-120);
  for (let count = 0; count < 30; count++) await agents.chat({ release: "stable" }).turns(3);
  agents.clock.now = at(0);
  for (let count = 0; count < 100; count++) {
    const chat = agents.chat();
    for (let turn = 0; turn < 8; turn++) {
      chat.labels.release = random.chance(0.1) ? "canary" : "stable";
      await chat.redate(chat.labels.release === "canary" ? `${agents.clock.now}` : "Monday");
    }
  }
  await agents.flush();
  await diagnoseQueued(db);
  await run(15);
  expect(await listIncidents(db, {}, at(15))).toMatchObject([
    { release: "canary", since_release: "canary", last_good_release: "stable" },
  ]);

  const scope = { from: at(0), to: at(15), filters: {} };
  const [key]: any[] = (await listCauses(db, scope)).rows;
  expect(key.since_release).toBe("canary");
  const { examples }: any = await getCause(db, { ...scope, key, interval: "day" });
  expect(new Set(examples.map(({ release }) => release))).toEqual(new Set(["canary"]));
  const [back] = (await listCalls(db, { ...scope, filters: { release: ["stable"] }, finding: { cause: key.cause } }))
    .rows;
  expect(await compareWithOrigin(db, { call: back?.id as string })).toMatchObject({ goes_back: true });
});

test("an incident counts the conversations of its cause, in every account and from before its alert", async () => {
  await drops({ window_minutes: 1, above: 0.2 });
  agents.clock.now = at(0);
  for (let count = 0; count < 120; count++) {
    const chat = await agents
      .chat({ account: `account-${count % 40}`, conversation: count % 2 ? `c-${count}` : null })
      .turns(2);
    if (count % 12 === 5) chat.request.tools.pop();
    await (count % 12 === 5 ? chat.say() : chat.redate());
  }
  await agents.flush();
  await diagnoseQueued(db);
  await run(6.1);
  expect(await listIncidents(db, {}, at(6.1))).toMatchObject([
    { cause: { cause: "system_rerendered" }, impact: { conversations: 110, accounts: 40 } },
  ]);
});
