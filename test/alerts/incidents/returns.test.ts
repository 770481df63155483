import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { acknowledgeIncident } from "@/alerts/incidents/acknowledge";
import { refreshFigures } from "@/alerts/incidents/figures";
import { listIncidents, readIncident } from "@/alerts/incidents/read";
import { DEFAULT_RULES } from "@/alerts/rules/templates";
import { createSilence, removeSilence } from "@/alerts/silences/manage";
import { insertDefaultRules } from "@/db/alerts/rules";
import { rows } from "@/db/client";
import { incidentFacts } from "@/domain/alerts/incident-text";
import { silenceSchema } from "@/domain/alerts/silence";
import { alertRig, at, BROKEN, calls, minutes, usualDay } from "../rig";

const { db, store, rule, drops, channel, slack, pager, run, deliver, receiver, sentTo, titles, pagerEvents } =
  await alertRig();
const incidents = (minute: number) => listIncidents(db, {}, at(minute));
const openings = () => titles().map((title) => title.split(":")[0]);
const serve = (release: string, from: number, to: number, fields = {}) =>
  calls(20 * (to - from), from, to, { release, ...fields });

async function acknowledge(minute: number) {
  const [latest] = await incidents(minute);
  await acknowledgeIncident(db, latest?.id as string, "on call", at(minute));
}

test("a failed fix pages again, though a ticket of the first deploy is still open", async () => {
  await insertDefaultRules(db, DEFAULT_RULES);
  await drops({ name: "Slow ticket", severity: "ticket", above: 0.01, window_minutes: 120 });
  await Promise.all([slack(), pager({ severities: ["page"] })]);
  await store(usualDay({ release: "1", input_transformations: [] }), serve("2.0.0", 0, 6, BROKEN), serve("1", 6, 20));
  await run(4, 5);
  await acknowledge(5);
  await run(...minutes(6, 20, 2));
  expect(await incidents(20)).toMatchObject([{ state: "resolved", reason: null }]);

  await store(serve("2.0.1", 20, 26, BROKEN));
  await run(22, 23, 24);
  expect(openings()).toEqual(["Firing", "Resolved", "Firing"]);
  expect(titles().at(-1)).toContain("release 2.0.1");
  expect(pagerEvents()).toEqual(["trigger 0", "acknowledge 0", "resolve 0", "trigger 1"]);
  const [second] = await incidents(24);
  expect(second).toMatchObject({ state: "open", release: "2.0.1", acknowledged_by: null, last_good_release: "1" });
  expect(second?.since_release).toBe("2.0.1");
  expect(Date.parse(second?.impact?.first_affected_at ?? "")).toBeGreaterThanOrEqual(at(20));
});

test("a spike shows that it is recovering before it resolves, and a channel added then is told nothing", async () => {
  await insertDefaultRules(db, DEFAULT_RULES);
  await store(usualDay(), serve("2", 0, 6, BROKEN), serve("1", 6, 12));
  await run(4, 6);
  expect(await incidents(6)).toMatchObject([{ state: "open", recovering: false }]);
  await run(8);
  expect(await incidents(8)).toMatchObject([{ state: "open", recovering: true }]);
  await Promise.all([slack(), pager(), channel({ severities: ["page"] })]);
  await run(9, 10, 11, 12);
  expect(await incidents(12)).toMatchObject([{ state: "resolved", recovering: false }]);
  expect(receiver.requests).toEqual([]);
});

test.each([
  ["2.0.1", ["Firing", "Closed", "Firing"], [null, "returned", null]],
  ["2.0.0", ["Firing"], [null]],
])("a recovering page that fires again with release %s gives %j", async (release, expected, reasons) => {
  await Promise.all([drops({ above: 0.1, window_minutes: 60 }), slack(), channel()]);
  await store(serve("2.0.0", 0, 10, BROKEN), serve("1", 10, 20), serve(release, 20, 25, BROKEN));
  await run(2, 3);
  await acknowledge(3);
  await run(16, 19);
  expect(await incidents(19)).toMatchObject([{ recovering: true }]);
  await run(22, 23, 24);
  expect(openings()).toEqual(expected);
  expect(sentTo("/").map(({ data }) => data.reason)).toEqual(reasons);
  expect((await incidents(24))[0]).toMatchObject({
    ...{ state: "open", recovering: false, release },
    acknowledged_by: release === "2.0.0" ? "on call" : null,
  });
});

test.each([
  ["2.0.1", 400, ["Firing", "Closed", "Firing"]],
  ["2.0.0", 400, ["Firing"]],
  ["1", 1, ["Firing"]],
])("a stopped service that starts well on %s, and then breaks %i times, gives %j", async (release, count, expected) => {
  await Promise.all([rule({ group_by: ["service"] }), slack()]);
  await store(usualDay({ release: "1" }), serve("2.0.0", 0, 6, BROKEN));
  await run(4, 5);
  await acknowledge(5);
  expect(await run(20, 25)).toMatchObject([{ state: "no_data" }]);
  await store(calls(2, 40, 41, { release }), calls(count, 41, 44, { release, ...BROKEN }));
  await run(41, 43, 44);
  expect(openings()).toEqual(expected);
});

test("a page that returns while another holds the incident open is a new incident", async () => {
  await Promise.all([drops(), drops({ name: "Slow", above: 0.1, window_minutes: 60 }), pager()]);
  await store(serve("2", 0, 2, BROKEN), serve("1", 2, 4), serve("2", 4, 6, BROKEN));
  await run(1);
  await acknowledge(1);
  await run(2, 3, 4, 5);
  expect(pagerEvents()).toEqual(["trigger 0", "acknowledge 0", "trigger 1"]);
});

test.each([10, 2000])("the end of a silence pages again after %i minutes of the same fault", async (end) => {
  await insertDefaultRules(db, DEFAULT_RULES);
  await Promise.all([slack(), pager({ severities: ["page"] })]);
  await store(
    usualDay({ account: "globex" }),
    serve("2", 0, 6, BROKEN),
    calls(end, 6, end - 3, { ...BROKEN, release: "2" }),
  );
  await store(serve("2", end - 3, end + 3, BROKEN));
  await run(4, 5);
  await acknowledge(5);
  const input = silenceSchema.parse({ filters: { account: ["acme"] }, minutes: 3000 });
  const { id } = await createSilence(db, input, at(5.5));
  await run(6, end);
  await removeSilence(db, id, at(end), "on call");
  await run(end + 1, end + 2);
  expect(titles().filter((title) => title.includes("Lost thinking"))).toEqual([
    expect.stringMatching(/^Firing/),
    expect.stringMatching(/^Firing/),
  ]);
  expect(pagerEvents().slice(-2)).toEqual(["resolve 0", "trigger 1"]);
});

test("a recovery that is being retried does not overtake the next firing, or hold it up", async () => {
  await Promise.all([drops(), slack()]);
  await store(serve("2", 0, 2, BROKEN), serve("1", 2, 30), serve("3", 30, 32, BROKEN));
  await run(1, 2);
  receiver.answers.push(...Array.from({ length: 11 }, () => ({ status: 503 })));
  await run(3, 4, 5, 6, 7, 8, 10, 13, 18, 27);
  await run(31, 31.1, 31.3);
  const heard = receiver.requests.filter(({ status }) => status === 200).map(({ body }) => body.text.split(":")[0]);
  expect(heard).toEqual(["Firing", "Resolved", "Firing"]);
});

test("an incident about 400s opens with what to do now, and its recovery does not", async () => {
  await Promise.all([drops(), slack()]);
  const refused = { status: 400, error: { kind: "prefix_binding" } };
  await store(serve("1", -100, -70), serve("2", 0, 2, refused), serve("1", 2, 4));
  await run(1);
  await deliver(1.5);
  expect(sentTo("/slack")[0].blocks[1].text.text).toMatch(/^What to do now: Roll back to 1, or turn on rescue/);
  expect((await incidents(2))[0]?.now).toMatch(/^Roll back to 1/);
  await run(3);
  expect(JSON.stringify(sentTo("/slack")[1])).not.toContain("What to do now");
});

test.each([
  ["is done", [], /^Turn on rescue/, "It began with 2. The service is back on 1, the last good release."],
  ["leaves a canary", [calls(3, 2, 5, { release: "2" })], /^Roll back to 1/, "The last good release was 1."],
])("a rollback that %s, while conversations stay stuck", async (_, canary, step, release) => {
  await drops();
  const refused = { status: 400, error: { kind: "prefix_binding" } };
  await store(serve("1", -100, -70), serve("2", 0, 2, refused), serve("1", 2, 5, refused), ...canary);
  await run(1);
  await refreshFigures(db, at(1));
  expect((await incidents(1))[0]?.now).toMatch(/^Roll back to 1/);
  await run(5);
  await refreshFigures(db, at(5));
  const [incident] = await incidents(5);
  expect(incident?.now).toMatch(step);
  expect(incident && Object.fromEntries(incidentFacts(incident)).Release).toContain(release);
});

test("reading an incident writes nothing, and the background keeps its figures up to date", async () => {
  await drops();
  await store(serve("2", 0, 3, BROKEN));
  const [alert] = await run(1);
  const versions = () => rows(db, sql`select xmin::text from incidents`);
  const before = await versions();
  expect((await readIncident(db, alert?.incident_id as string, at(2))).impact?.conversations).toBe(40);
  expect(await versions()).toEqual(before);
  await refreshFigures(db, at(2));
  await refreshFigures(db, at(3));
  expect(await incidents(3)).toMatchObject([{ impact: { conversations: 60 } }]);
});
