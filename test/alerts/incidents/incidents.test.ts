import { afterAll, describe, expect, test } from "vitest";
import { acknowledgeIncident } from "@/alerts/incidents/acknowledge";
import { listIncidents, readIncident } from "@/alerts/incidents/read";
import { DEFAULT_RULES } from "@/alerts/rules/templates";
import { dropOldHistory } from "@/db/alerts/removal";
import { insertDefaultRules } from "@/db/alerts/rules";
import { AGENTS } from "@/demo/cast";
import { Traffic } from "@/demo/traffic";
import { diagnoseQueued } from "@/diagnosis/worker";
import { CAUSE_DESCRIPTIONS } from "@/domain/causes/causes";
import { MINUTE_MS } from "@/domain/time";
import { entry, startIngest } from "../../support/events";
import { alertRig, at, BROKEN, calls, minutes, PUBLIC_URL } from "../rig";

const { db, store, drops, channel, slack, pager, run, sentTo, titles, pagerEvents } = await alertRig();
const ingest = await startIngest(db);
afterAll(ingest.close);
const incidents = (minute: number) => listIncidents(db, {}, at(minute));
const idOfLatest = async (minute: number) => (await incidents(minute))[0]?.id as string;
const SWITCHED = { input_transformations: [entry("thinking_dropped", "model_binding_mismatch")] };
const TITLE = "Drops in agent (production)";

test("the demo's bad release is one incident, and one Slack message and its recovery", {
  timeout: 300_000,
}, async () => {
  const place = { service: "research-agent", environment: "production" };
  const agent = AGENTS.find(({ service, environment }) => service === place.service && environment === "production");
  AGENTS.splice(0, AGENTS.length, agent as (typeof AGENTS)[number]);
  // As it is twenty minutes after the demo starts, when most accounts have a ticket.
  Object.assign(agent?.releases.at(-1) ?? {}, { age: 40 * MINUTE_MS });
  await new Traffic({ ...ingest, log: console.error }, at(0)).playHistory(new AbortController().signal);
  await diagnoseQueued(db);
  await insertDefaultRules(db, DEFAULT_RULES);
  await Promise.all([slack(), pager({ severities: ["page"] }), channel()]);

  const alerts = await run(...minutes(-40, -26), ...minutes(-25, 0, 5));
  expect(alerts.length).toBeGreaterThan(3);
  const [incident, ...others] = await incidents(0);
  expect(others).toEqual([]);
  expect(incident).toMatchObject({
    ...{ ...place, state: "open", severity: "page" },
    ...{ since_release: "3.2.0", last_good_release: "3.1.0", cause: { cause: "tool_results_rewritten" } },
  });
  expect(sentTo("/slack")).toHaveLength(1);
  const [{ blocks }] = sentTo("/slack");
  expect(blocks.slice(0, 6).map((block: any) => (block.text ?? block.elements[0]).text)).toEqual([
    "Firing: Lost thinking in research-agent (production), since release 3.2.0",
    expect.stringContaining(`What broke: ${CAUSE_DESCRIPTIONS.tool_results_rewritten.title}`),
    "Release: It began with 3.2.0. The last good release was 3.1.0.",
    expect.stringMatching(/^Affected: A total of \d+ conversations in \d+ accounts, since /),
    expect.stringContaining(`Fix: ${CAUSE_DESCRIPTIONS.tool_results_rewritten.fix.slice(0, 20)}`),
    `<${PUBLIC_URL}/alerts/incidents/${incident?.id}|Open in Bindwatch>`,
  ]);
  expect(sentTo("/").map(({ data }) => [data.incident_id, data.release])).toEqual(
    incident?.alerts.map(() => [incident.id, "3.2.0"]),
  );

  await store(calls(1800, 0, 90, { ...place, release: "3.1.0", account: "alder-freight", model: agent?.model }));
  await run(...minutes(10, 90, 10));
  expect(await incidents(90)).toMatchObject([{ state: "resolved", last_good_release: "3.1.0" }]);
  expect(titles()).toEqual([
    "Firing: Lost thinking in research-agent (production), since release 3.2.0",
    "Resolved: Lost thinking in research-agent (production), since release 3.2.0",
  ]);
  expect(pagerEvents()).toEqual(["trigger 0", "resolve 0"]);
});

describe("alerts", () => {
  test("of one release are one incident for each service and environment", async () => {
    await Promise.all([drops(), drops({ name: "Switches", metric: "model_mismatch_rate" })]);
    const both = { release: "2", input_transformations: [entry(), ...SWITCHED.input_transformations] };
    await store(
      ...[{}, { service: "billing" }, { environment: "staging" }].map((at) => calls(5, 0, 1, { ...both, ...at })),
    );
    await run(1);
    const found = (await incidents(1)).map(
      ({ environment, service, severity, alerts }) => `${environment} ${service} ${severity} ${alerts.length}`,
    );
    expect(found.sort()).toEqual(["production agent page 2", "production billing page 2", "staging agent ticket 2"]);
  });

  test("of two troubles with nothing in common are two incidents", async () => {
    await Promise.all([drops({ above: 0.2 }), drops({ name: "Switches", metric: "model_mismatch_rate", above: 0.2 })]);
    await store(calls(5, 0, 1, { ...BROKEN, release: "1" }), calls(5, 0, 1, { ...SWITCHED, release: "2" }));
    await run(1);
    expect((await incidents(1)).map(({ release }) => release).sort()).toEqual(["1", "2"]);
  });
});

test("a rule for one account names it in the title and in the alert", async () => {
  await Promise.all([drops({ filters: { account: ["acme"] } }), slack()]);
  await store(calls(5, 0, 1, BROKEN));
  await run(1, 1.3);
  expect(titles()).toEqual(["Firing: Drops for account acme in agent (production)"]);
  expect(JSON.stringify(sentTo("/slack"))).toContain("Drops (account acme, service agent, environment production)");
});

describe("the release to go back to", () => {
  const served = (release: string, from: number, to: number, fields = {}) =>
    calls(40, from, to, { release, ...fields });

  test("is the last one without the fault, past a failed fix", async () => {
    await drops();
    await store(served("1", -300, -200), served("2", -200, -100, BROKEN), served("3", 0, 1, BROKEN));
    await run(1);
    expect(await incidents(1)).toMatchObject([
      { release: "3", since_release: "2", last_good_release: "1", impact: { conversations: 80, accounts: 1 } },
    ]);
  });

  test("is the one that was rolled back to, and not the newest before", async () => {
    await drops();
    await store(served("1", -400, -300), served("2", -300, -200, BROKEN), served("1", -200, 0));
    await store(served("3", 0, 1, BROKEN));
    await run(1);
    expect(await incidents(1)).toMatchObject([{ since_release: "3", last_good_release: "1" }]);
  });

  test("is the newer one, when a rollback brings the fault back", async () => {
    await drops();
    await store(served("1", -900, -700), served("2", -700, -600, BROKEN), served("3", -600, 0));
    await store(served("2", 0, 1, BROKEN));
    await run(1);
    expect(await incidents(1)).toMatchObject([{ since_release: "2", last_good_release: "3" }]);
  });

  test("is never an old straggler that had a quiet hour to itself", async () => {
    await drops();
    await store(served("0", -1200, -900), served("1", -900, -600), calls(2, -600, -500, { release: "2" }));
    await store(served("0", -400, -100), served("2", 0, 1, BROKEN));
    await run(1);
    expect(await incidents(1)).toMatchObject([{ since_release: "2", last_good_release: "1" }]);
  });

  test("is none when the serving release ran well before", async () => {
    await Promise.all([drops(), slack()]);
    await store(served("1", -900, -600), served("2", -600, 0), served("2", 0, 1, BROKEN));
    await run(1, 1.5);
    expect(await incidents(2)).toMatchObject([{ last_good_release: null, release_ran_well: true }]);
    expect(JSON.stringify(sentTo("/slack"))).toContain("A rollback is unlikely to help");
  });
});

describe("follow-ups", () => {
  const bad = { ...BROKEN, release: "2" };
  const worse = { release: "2", input_transformations: [entry(), ...SWITCHED.input_transformations] };

  test("a ticket that becomes a page wakes someone, even if the ticket was acknowledged", async () => {
    await Promise.all([drops({ severity: "ticket" }), drops({ name: "Switches", metric: "model_mismatch_rate" })]);
    await Promise.all([slack(), pager()]);
    await store(calls(20, 0, 2, bad), calls(20, 2, 4, worse));
    await run(1, 2);
    await acknowledgeIncident(db, await idOfLatest(2), "on-call@example.com", at(2));
    await run(2.1, 3, 4);
    expect(titles()).toEqual([`Firing: ${TITLE}, release 2`, "Now paging: Switches in agent (production), release 2"]);
    expect(pagerEvents()).toEqual(["trigger 0", "acknowledge 0", "trigger 1", "resolve 0"]);
    expect(await incidents(4)).toMatchObject([{ acknowledged_by: null }]);
  });

  test.each([
    [false, ["Firing", "Update", "Resolved"]],
    [true, ["Firing", "Resolved"]],
  ])("acknowledged %s, a second page gives %j", async (acknowledged, expected) => {
    await Promise.all([drops(), drops({ name: "Switches", metric: "model_mismatch_rate" }), slack()]);
    await store(calls(20, 0, 2, bad), calls(20, 2, 4, worse), calls(20, 4, 6, { release: "1" }));
    await run(1, 2);
    const id = await idOfLatest(2);
    if (acknowledged) await acknowledgeIncident(db, id, "on-call@example.com", at(2));
    await run(3, 4, 5, 6);
    expect(titles().map((title) => title.split(":")[0])).toEqual(expected);

    const { timeline } = await readIncident(db, id, at(6));
    const kinds = (kind: string) => timeline.filter((entry) => entry.kind === kind).length;
    expect([kinds("alert"), kinds("message"), kinds("action")]).toEqual([4, expected.length, Number(acknowledged)]);
    await dropOldHistory(db, at(91 * 1440));
    expect(await incidents(6)).toEqual([]);
  });

  test("a ticket that never ends does not swallow the next page", async () => {
    await Promise.all([drops(), drops({ name: "Some drops", severity: "ticket", above: 0.1 }), slack()]);
    const some = (index: number) => (index % 4 === 0 ? BROKEN : {});
    await store(calls(16, 0, 2, BROKEN), calls(8 * 98, 2, 100, some), calls(16, 100, 102, BROKEN));
    await run(1, 2, 3, 64, 65, 66, 67, 101, 102);
    expect(titles()).toEqual([
      `Firing: ${TITLE}`,
      `Resolved: ${TITLE}`,
      "Firing: Some drops in agent (production)",
      `Now paging: ${TITLE}`,
    ]);
  });
});
