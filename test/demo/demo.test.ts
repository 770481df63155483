import { afterAll, beforeAll, expect, test } from "vitest";
import { DAY_MS, HOUR_MS } from "@/domain/time";
import { PATIENTLY } from "../support/processes";
import { type Server, startServer } from "../support/server";

let server: Server;
let started: number;
beforeAll(async () => {
  server = await startServer({ args: ["--demo"] });
  started = Date.now();
}, 400_000);
afterAll(() => server?.stop());

async function rows(route: string, query: string, from = started - 15 * DAY_MS): Promise<any[]> {
  const response = await server.api(`/api/v1/${route}?${query}&from=${from}&to=${started + HOUR_MS}`);
  return ((await response.json()) as any).rows;
}

async function byLabel(label: string, filter = ""): Promise<Record<string, any>> {
  const found = await rows("metrics", `environment=production&group_by=${label}&${filter}`);
  return Object.fromEntries(found.map((row) => [row[label], row]));
}

test("opens on two weeks of history for a dozen accounts, with staging apart", async () => {
  expect((await rows("metrics", "interval=day")).length).toBeGreaterThanOrEqual(14);
  expect(Object.keys(await byLabel("account"))).toHaveLength(12);
  const environments = await rows("metrics", "group_by=environment");
  expect(environments.map(({ environment }) => environment)).toEqual(["production", "staging"]);
  expect(await rows("losses", "")).toEqual([]);
});

test("each service shows its own trouble", async () => {
  const services = await byLabel("service");
  expect(services["ticket-triage"]).toMatchObject({ coverage: 1, prefix_mismatch_rate: 0, swallowed_rate: 0 });
  expect(services["billing-agent"]).toMatchObject({ coverage: 0, prefix_mismatch_rate: null });
  expect(services["chat-router"]).toMatchObject({ prefix_mismatch_rate: 0 });
  expect(services["chat-router"].model_mismatch_rate).toBeGreaterThan(0.05);
  expect(services["code-review"].swallowed_hidden_rate).toBeGreaterThan(0.2);
  expect(services["code-review"].swallowed_replies).toBeGreaterThan(10);
  expect(services["sales-assistant"].prefix_allowed_calls).toBeGreaterThan(0);
  expect(services["onboarding-agent"].prefix_rejected_calls).toBeGreaterThan(0);
  expect(services["onboarding-agent"].thinking_error_calls).toBeGreaterThan(0);
});

test("one release dates the prompt, and a later one fixes it", async () => {
  const releases = await byLabel("release", "service=support-agent");
  expect(releases["1.3.1"].prefix_mismatch_rate).toBe(0);
  expect(releases["1.4.0"].prefix_mismatch_rate).toBeGreaterThan(0.1);
  const lastTwoDays = await rows("metrics", "service=support-agent", started - 2 * DAY_MS);
  expect(lastTwoDays).toMatchObject([{ prefix_mismatch_rate: 0 }]);
});

test("the diagnosis names each scripted edit", async () => {
  const causes = async () =>
    (await rows("causes", "environment=production"))
      .filter(({ breaks }) => breaks > 0)
      .map(({ service, cause, first_release }) => `${service} ${first_release} ${cause}`)
      .sort();
  await expect
    .poll(causes, PATIENTLY)
    .toEqual([
      "billing-agent 7.2.0 compaction_summary",
      "claims-reader 1.0.6 media_stripped",
      "code-review 2.0.5 tool_schema_changed",
      "escalation-agent 1.2.0 system_rerendered",
      "onboarding-agent 0.7.0 history_block_stripped",
      "research-agent 3.1.0 rolling_truncation",
      "research-agent 3.2.0 tool_results_rewritten",
      "sales-assistant 0.9.0 tool_set_changed",
      "support-agent 1.4.0 system_rerendered",
    ]);
});

test("damaged thinking is named, and a title call recovers no conversation", async () => {
  const causes = await rows("causes", "service=onboarding-agent");
  const refused = causes.filter(({ outcomes }) => outcomes.refused > 0).map(({ cause }) => cause);
  expect(refused.sort()).toEqual(["signature_changed", "turn_rebuilt"]);
  const stuck = await rows("conversations", "service=onboarding-agent&show=stuck");
  expect(stuck.length).toBeGreaterThan(5);
  for (const { helper_calls } of stuck) expect(helper_calls).toBeGreaterThan(0);
});

test("rescue lets stuck conversations go on", async () => {
  const rescued = await rows("calls", "metric=rescued_calls");
  expect(new Set(rescued.map(({ service }) => service))).toEqual(new Set(["onboarding-agent"]));
  const refusedBefore = await rows("calls", "service=onboarding-agent&metric=prefix_rejected_calls&limit=1000");
  const wasStuck = ({ conversation, time }) =>
    refusedBefore.some(
      (call) => call.conversation === conversation && Date.parse(time) - Date.parse(call.time) > HOUR_MS,
    );
  const { conversation } = rescued.find(wasStuck);
  await expect
    .poll(() => rows("conversations", `search=${conversation}`), PATIENTLY)
    .toMatchObject([{ state: "recovered" }]);
});

test("a fix holds through its rollout, and so does a rollback", async () => {
  for (const [service, cause, path, release] of [
    ["support-agent", "system_rerendered", "system.1", "1.4.1"],
    ["code-review", "tool_schema_changed", "tools.read_file", "2.0.4"],
  ]) {
    const json = { environment: "production", service, cause, path, release, status: "resolved" };
    const marked = await server.api("/api/v1/causes/status", { method: "PUT", json });
    expect(await marked.json()).toMatchObject({ status: "resolved", fixed_release: release });
  }
});

test("staging showed the bad release a day before production got it", async () => {
  const causes = await rows("causes", "environment=staging&service=research-agent");
  const { since_release, first_seen } = causes.find(({ cause }) => cause === "tool_results_rewritten");
  expect(since_release).toBe("3.2.0");
  expect(Date.parse(first_seen)).toBeLessThan(started - 12 * HOUR_MS);
});

test.each([
  ["support-agent", "1.4.0"],
  ["research-agent", "3.2.0"],
])("the gate would have stopped %s %s in staging", async (service, release) => {
  const response = await server.api(`/api/v1/releases/compare?${new URLSearchParams({ service, release })}`);
  expect(await response.json()).toMatchObject({ environment: "production", worse_in: ["staging"] });
});

test("a service that continues broken histories is not ready", async () => {
  const [{ verdicts, leading_cause }] = await rows("readiness", "service=claims-approver");
  expect(verdicts.would_fail).toBeGreaterThan(0);
  expect(leading_cause).toMatchObject({ service: "claims-reader", cause: "media_stripped" });
});

test("live traffic keeps coming", async () => {
  await expect.poll(async () => (await rows("metrics", "", started))[0]?.calls ?? 0, PATIENTLY).toBeGreaterThan(0);
});

test("the incident under way fires a default alert", async () => {
  const alerts = async () => ((await (await server.api("/api/v1/alerts")).json()) as any).alerts;
  const firing = { state: "firing", group: { environment: "production", service: "research-agent" } };
  await expect.poll(alerts, PATIENTLY).toContainEqual(expect.objectContaining(firing));
});
