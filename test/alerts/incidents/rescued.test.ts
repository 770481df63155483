import { afterAll, expect, test } from "vitest";
import { refreshFigures } from "@/alerts/incidents/figures";
import { listIncidents } from "@/alerts/incidents/read";
import { DEFAULT_RULES } from "@/alerts/rules/templates";
import { insertDefaultRules } from "@/db/alerts/rules";
import { latestOccurrence } from "@/db/causes/advice";
import { setCauseStatus } from "@/db/causes/status";
import { diagnoseQueued } from "@/diagnosis/worker";
import { incidentFacts, incidentTitle } from "@/domain/alerts/incident-text";
import { startAgents } from "../../support/agents";
import { startIngest } from "../../support/events";
import { alertRig, at, BROKEN, calls, usualDay } from "../rig";

const { db, store, drops, slack, run, titles } = await alertRig();
const ingest = await startIngest(db);
afterAll(ingest.close);

const key = {
  environment: "production",
  service: "support-agent",
  cause: "system_rerendered",
  path: "system.1",
} as const;

/** Real clients break on a model that enforces the check, from minute 0. */
async function breakChats(count: number, options: object) {
  const agents = startAgents({ url: ingest.url, key: ingest.key, environment: "production", log() {}, ...options });
  agents.clock.now = at(0);
  for (let made = 0; made < count; made++) {
    await agents.brokenChat({}, { model: "claude-fable-5-2", thinking: { type: "adaptive" } });
  }
  await agents.flush();
  await diagnoseQueued(db);
}

async function rescueChats(reportingBeta: boolean) {
  await Promise.all([insertDefaultRules(db, DEFAULT_RULES), slack({ severities: ["page"] }), store(usualDay())]);
  await breakChats(15, { rescue: true, reportingBeta });
}

test.each([
  ["drop_block", true, "Lost thinking"],
  ["stripping", false, "Rescued conversations"],
])("a fault that is rescued by %s pages once, with its cause", async (_, reportingBeta, rule) => {
  await rescueChats(reportingBeta);
  await run(3, 4);
  expect(titles()).toEqual([expect.stringContaining(`Firing: ${rule} in support-agent`)]);
  expect(await listIncidents(db, {}, at(4))).toMatchObject([
    { severity: "page", cause: key, now: expect.stringMatching(/^Leave rescue on/), impact: { conversations: 15 } },
  ]);
});

test("an incident stops calling its conversations stuck once rescue mends them, and keeps its names as code", async () => {
  await Promise.all([insertDefaultRules(db, DEFAULT_RULES), store(usualDay())]);
  await breakChats(15, { rescue: false });
  await run(3, 4);
  const [stuck] = await listIncidents(db, {}, at(4));
  expect(stuck && incidentTitle(stuck)).toMatch(/^Conversations stuck on 400s in support-agent/);
  expect(stuck && Object.fromEntries(incidentFacts(stuck))["What broke"]).toContain(". `system` was rebuilt");

  await store(calls(2, 4, 4.2, { service: key.service, rescue: "stripped" }));
  await refreshFigures(db, at(4.5));
  const [mended] = await listIncidents(db, {}, at(4.5));
  expect(mended && incidentTitle(mended)).toMatch(/^Conversations rescued from 400s in support-agent/);
});

test("an open incident is named after the page that still fires", async () => {
  await drops({ name: "Refused", metric: "prefix_rejected_calls", above: 0, window_minutes: 2 });
  await drops({ name: "Dropped", metric: "prefix_dropped_calls", above: 0, window_minutes: 2 });
  await store(calls(20, 0, 1, REFUSED), calls(140, 1, 8, BROKEN));
  const titleAt = async (minute: number) => (await listIncidents(db, {}, at(minute))).map(incidentTitle);
  await run(1, 2);
  expect(await titleAt(2)).toEqual([expect.stringMatching(/^Refused/)]);
  await run(4, 6, 8);
  expect(await titleAt(8)).toEqual([expect.stringMatching(/^Dropped/)]);
});

test("the rescue of an intended cause pages nobody", async () => {
  await rescueChats(false);
  await setCauseStatus(db, { key, status: "intended" });
  await run(3, 4);
  expect(titles()).toEqual([]);
});

const REFUSED = { status: 400, error: { kind: "prefix_binding" } };

test("an incident knows that rescue is on while retries are under way, and after a cancelled call", async () => {
  await drops({ above: 0.1, window_minutes: 5 });
  await store(
    calls(10, 0, 3, REFUSED),
    calls(10, 0.01, 3.01, { rescue: "stripped" }),
    calls(1, 0, 0.1, { ...REFUSED, not_rescued: "cancelled" }),
    calls(3, 3.5, 4, REFUSED),
  );
  await run(4);
  expect((await listIncidents(db, {}, at(4)))[0]?.now).toMatch(/^Leave rescue on/);
});

test.each([
  [-0.5, "all"],
  [-10, undefined],
])("a rescue %d minutes from a cause's latest refusal gives %s", async (minute, rescued) => {
  await store(calls(1, minute, minute, { service: key.service, rescue: "stripped" }));
  await breakChats(1, { rescue: false });
  const scope = { from: at(-60), to: at(1), filters: { service: [key.service] } };
  expect((await latestOccurrence(db, { ...scope, key }))?.rescued).toBe(rescued);
});

test.each([
  [{ kind: "beta_refused" }, null],
  [{ kind: "thinking_other" }, null],
  [{ kind: "thinking_other", hint_path: "messages.1.content.0" }, expect.stringMatching(/^Turn on rescue/)],
])("an incident over %j offers rescue only if it could help", async (error, now) => {
  await drops({ metric: "thinking_error_calls", above: 0, window_minutes: 5 });
  await store(calls(20, 0, 3, { status: 400, error }));
  await run(4);
  expect(await listIncidents(db, {}, at(4))).toMatchObject([{ now }]);
});
