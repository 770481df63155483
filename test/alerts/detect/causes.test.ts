import { afterAll, expect, test } from "vitest";
import { listIncidents } from "@/alerts/incidents/read";
import { setCauseStatus } from "@/db/causes/status";
import { diagnoseQueued } from "@/diagnosis/worker";
import { CAUSE_DESCRIPTIONS } from "@/domain/causes/causes";
import { startAgents } from "../../support/agents";
import { startIngest } from "../../support/events";
import { alertRig, at, usualDay } from "../rig";

const { db, store, rule, channel, run, receiver, types } = await alertRig();
const ingest = await startIngest(db);
afterAll(ingest.close);
const agents = startAgents({ url: ingest.url, key: ingest.key, environment: "production" });
const key = {
  environment: "production",
  service: "support-agent",
  cause: "system_rerendered",
  path: "system.1",
} as const;

/** Runs real clients from a given minute, with no conversation labels, and stores their calls. */
async function from(minute: number, act: () => Promise<unknown>, times = 1) {
  agents.clock.now = at(minute);
  for (let time = 0; time < times; time++) await act();
  expect((await agents.flush()).dropped).toBe(0);
}

test("a spike waits for linked conversations, and its message gives the leading cause and the fix", async () => {
  await Promise.all([rule({ group_by: ["service"] }), channel({ type: "slack" })]);
  await store(usualDay());
  await from(0, async () => (await agents.brokenChat()).turns(1), 15);
  expect(await run(2)).toEqual([]);
  await diagnoseQueued(db);
  expect(await run(3, 4)).toMatchObject([
    { reading: { conversations: 15, unlinked_calls: 0, affected_calls: 30 }, cause: key },
  ]);
  expect(receiver.requests[0]?.text).toContain(`${CAUSE_DESCRIPTIONS.system_rerendered.title}, at system.1`);
  expect(receiver.requests[0]?.text).toContain(JSON.stringify(CAUSE_DESCRIPTIONS.system_rerendered.fix).slice(1, 40));
});

test("an incident's advice suits the framework, and a thread", async () => {
  await Promise.all([rule({ group_by: ["service"] }), channel({ type: "slack" })]);
  await store(usualDay());
  const fields = { model: "claude-fable-5-2", thinking: { type: "adaptive" }, thread: { type: "create" } };
  const breakOne = async () => {
    const chat = agents.chat({}, fields);
    chat.headers = { "user-agent": "litellm/1.82.6" };
    await (await chat.turns(2)).redate();
  };
  await from(0, breakOne, 15);
  await diagnoseQueued(db);
  await run(3, 4);
  const [incident] = await listIncidents(db, {}, at(4));
  expect(incident?.now).toContain("Rescue cannot mend a thread");
  expect(incident?.cause?.fix).toMatch(/^LiteLLM made these calls\. Look for a second/);
  expect(receiver.requests[0]?.text).toContain("LiteLLM made these calls");
});

test("an incident warns against a rollback until its cause recurs within one release", async () => {
  await Promise.all([rule({ group_by: ["service"] }), channel({ type: "slack" })]);
  await store(usualDay());
  const running = Array.from({ length: 15 }, () => agents.chat({ service: "reworded" }));
  await from(-10, () => Promise.all(running.map((chat) => chat.turns(2))));
  for (const chat of running) chat.labels.release = "1.1";
  await from(0, () => Promise.all(running.map((chat) => chat.redate())));
  await diagnoseQueued(db);
  await run(3, 4);
  expect(await listIncidents(db, {}, at(4))).toMatchObject([{ last_good_release: "1.0", one_time: true }]);
  expect(receiver.requests[0]?.text).toContain("a rollback may break them again");

  await from(5, () => agents.brokenChat({ service: "reworded", release: "1.1" }));
  await diagnoseQueued(db);
  expect(await listIncidents(db, {}, at(6))).toMatchObject([{ last_good_release: "1.0", one_time: false }]);
});

test("calls that wait for their diagnosis are no recovery", async () => {
  await rule({});
  await store(usualDay());
  await from(0, agents.brokenChat, 15);
  await diagnoseQueued(db);
  expect(await run(3)).toMatchObject([{ state: "firing" }]);
  await from(6, agents.brokenChat, 40);
  expect(await run(10)).toMatchObject([{ state: "firing" }]);
});

test("a retry that got through is known by its outline, with no label", async () => {
  await rule({ metric: "prefix_rejected_calls", stuck_only: true, group_by: ["service"] });
  await store(usualDay());
  const strict = { model: "claude-opus-5-6", thinking: { type: "adaptive" } };
  await from(0, async () => (await agents.brokenChat({ service: "stuck" }, strict)).send(), 15);
  await from(0, async () => (await agents.brokenChat({ service: "retries" }, strict)).stripThinking().send(), 15);
  await diagnoseQueued(db);
  expect(await run(3)).toMatchObject([{ group: { service: "stuck" }, reading: { conversations: 15 } }]);
});

test("a helper call under the same label does not free a stuck conversation, and a retry does", async () => {
  await rule({ metric: "prefix_rejected_calls", stuck_only: true, group_by: ["service"] });
  await store(usualDay());
  const strict = { model: "claude-opus-5-6", thinking: { type: "adaptive" } };
  const refused = async (service: string) =>
    (await agents.brokenChat({ service, conversation: crypto.randomUUID() }, strict)).send();
  await from(0, async () => agents.chat((await refused("titled")).labels, { system: "Write a title." }).say(), 15);
  await from(0, async () => (await refused("retries")).stripThinking().send(), 15);
  expect(await run(2.5)).toEqual([]);
  await diagnoseQueued(db);
  expect(await run(3)).toMatchObject([{ group: { service: "titled" }, reading: { conversations: 15 } }]);
});

test("a refusal that broke no binding fires a cause alert", async () => {
  await rule({ kind: "cause" });
  await from(0, async () => {
    const chat = await agents.chat().turns(1);
    chat.request.messages[1].content[0].signature = "cut";
    expect((await chat.say()).answers.at(-1).status).toBe(400);
  });
  await diagnoseQueued(db);
  expect(await run(1)).toMatchObject([
    { state: "firing", group: { cause: "signature_changed" }, reading: { returned: false, breaks: 1 } },
  ]);
});

test("a new cause whose calls arrive late fires only while it is still going on", async () => {
  await rule({ kind: "cause" });
  await from(0, () => Promise.all(["over", "going"].map((service) => agents.brokenChat({ service }))));
  await from(35, () => agents.brokenChat({ service: "going" }));
  await diagnoseQueued(db);
  expect(await run(40)).toMatchObject([{ group: { service: "going" }, reading: { returned: false } }]);
});

test("breaks marked as intended fire only a rule that asks for them", async () => {
  await Promise.all([rule({}), rule({ kind: "cause" }), rule({ name: "All", include_intended: true })]);
  await store(usualDay());
  await setCauseStatus(db, { key, status: "intended" });
  await from(0, agents.brokenChat, 15);
  await diagnoseQueued(db);
  expect(await run(3)).toMatchObject([{ rule: { name: "All" } }]);
});

test("a new cause fires once, ends when it is fixed, and returns only with a conversation begun after the fix", async () => {
  await Promise.all([rule({ kind: "cause" }), channel()]);
  const running = agents.chat();
  await from(0, () => Promise.all([agents.brokenChat(), running.turns(2)]));
  await from(30, agents.brokenChat);
  await diagnoseQueued(db);
  expect(await run(1, 20, 31)).toMatchObject([
    { state: "firing", group: key, reading: { returned: false, breaks: 1 } },
  ]);

  await setCauseStatus(db, { key, status: "resolved", since: at(40) });
  await from(41, () => running.redate());
  await diagnoseQueued(db);
  expect(await run(42, 43)).toMatchObject([{ state: "resolved" }]);
  expect(receiver.requests[1]?.text).toContain("The cause was marked as resolved or intended");

  await from(50, agents.brokenChat);
  await diagnoseQueued(db);
  expect(await run(51)).toMatchObject([{ state: "firing", reading: { returned: true } }]);
  expect(types()).toEqual(["alert.firing", "alert.resolved", "alert.firing"]);
});

test("a cause from imported history is not new, until it has been away for a week", async () => {
  await rule({ kind: "cause" });
  for (const minute of [-120, 0, 8 * 1440]) await from(minute, agents.brokenChat);
  await diagnoseQueued(db);
  expect(await run(1)).toEqual([]);
  expect(await run(8 * 1440 + 1)).toMatchObject([{ reading: { returned: true } }]);
});

test("a threshold counts breaks", async () => {
  await rule({ kind: "threshold", metric: "breaks", above: 2, min_calls: 1 });
  await from(0, async () => (await agents.brokenChat()).turns(2), 3);
  await diagnoseQueued(db);
  expect(await run(1)).toMatchObject([{ reading: { value: 3, calls: 15 } }]);
});
