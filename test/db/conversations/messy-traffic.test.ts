import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { listConversations } from "@/api/conversations/select";
import { listCauses } from "@/db/causes/list-causes";
import { IS_ONE_TIME } from "@/db/causes/recurring";
import { setCauseStatus } from "@/db/causes/status";
import { rows } from "@/db/client";
import { getReadiness } from "@/db/conversations/readiness";
import { diagnoseQueued } from "@/diagnosis/worker";
import { DAY_MS } from "@/domain/time";
import { startCollector } from "../../sdk/support";
import { startAgents } from "../../support/agents";
import { freshDatabase } from "../../support/database";
import { storeEvents } from "../../support/events";
import { seeded } from "../../support/random";
import { DEPLOYS, FAULTS, findingLine, MODES, playService, REFUSING } from "./messy-script";

const SEED = Number(process.env.MESS_SEED ?? 1);
const SERVICES = [...Array.from({ length: 25 }, (_, at) => MODES[at % MODES.length]), ...FAULTS.map(() => REFUSING)];
const environment = "production";
const scope = { from: Date.now() - (DEPLOYS + 2) * DAY_MS, to: Date.now(), filters: {} };

const { db } = await freshDatabase();

async function play() {
  const services: Awaited<ReturnType<typeof playService>>[] = [];
  const random = seeded(SEED);
  const collector = await startCollector();
  for (const [index, mode] of SERVICES.entries()) {
    const agents = startAgents({ url: collector.url, key: collector.key, environment }, `${SEED}/${index}`);
    services.push(await playService(agents, random, index, mode));
    expect((await agents.flush()).dropped).toBe(0);
    const events = collector.events.splice(0);
    // A tenth of the events come late, after the rest has been diagnosed.
    const late = new Set(events.filter(() => random.chance(0.1)));
    for (const batch of [events.filter((event) => !late.has(event)), [...late]]) {
      await storeEvents(db, batch);
      await diagnoseQueued(db);
    }
  }
  return { services, conversations: services.flatMap((service) => service.conversations) };
}
type Played = Awaited<ReturnType<typeof play>>;

function expectEveryMess({ services, conversations }: Played) {
  expect(conversations.length).toBeGreaterThanOrEqual(2000);
  expect(new Set(conversations.map(({ state }) => state))).toEqual(new Set(["intact", "broken", "stuck", "recovered"]));
  expect(services.map(({ status }) => status)).toEqual(expect.arrayContaining(["resolved", "reopened"]));
  expect(services.filter(({ rollbacks }) => rollbacks > 0).length).toBeGreaterThan(2);
  const lines = conversations.flatMap(({ findings }) => findings);
  for (const word of ["one-time", "heir-", ...FAULTS.map(({ cause }) => cause)]) {
    expect(lines.filter((line) => line.includes(word)).length, word).toBeGreaterThan(20);
  }
}

async function expectFindings({ conversations }: Played) {
  const stored = await rows<any>(
    db,
    sql`select first_call_id, service, release, cause, place, ${IS_ONE_TIME} as once from labelled_findings
      join (select id as lineage_id, first_call_id from lineages) as lineage using (lineage_id) order by time`,
  );
  const found: Record<string, string[]> = {};
  for (const { first_call_id: id, service, release, cause, place, once } of stored) {
    found[id] = [...(found[id] ?? []), findingLine(service, release, cause, place, once)];
  }
  const scripted = conversations.filter(({ findings }) => findings.length > 0);
  expect(found).toEqual(Object.fromEntries(scripted.map(({ first_call, findings }) => [first_call, findings])));
}

async function expectStates({ conversations }: Played) {
  const listed = (await listConversations(db, { ...scope, limit: 10_000 })).rows;
  expect(Object.fromEntries(listed.map(({ first_call, state }) => [first_call.id, state]))).toMatchObject(
    Object.fromEntries(conversations.map(({ first_call, state }) => [first_call, state])),
  );
}

async function expectReleasesAndStatuses({ services }: Played) {
  for (const { key, fix } of services) {
    if (fix) await setCauseStatus(db, { key: { environment, ...key }, status: "resolved", ...fix });
  }
  const causes = (await listCauses(db, scope)).rows;
  for (const { key, since_release, status } of services) {
    const row = causes.find(
      ({ service, cause, path }) => service === key.service && cause === key.cause && path === key.path,
    );
    expect(row, key.service).toMatchObject({ since_release, status });
  }
  const scripted = new Set(services.map(({ key }) => `${key.service} ${key.cause}`));
  for (const { service, cause, since_release } of causes) {
    if (cause === "thinking_stripped" || scripted.has(`${service} ${cause}`)) continue;
    // What is left is a reworded prompt, which comes once, or a hand-over to another prompt, which recurs.
    expect([service, since_release]).toEqual([service, service.startsWith("heir") ? "9.0" : null]);
  }
}

async function expectVerdicts({ conversations }: Played) {
  const scripted: Record<string, number> = {};
  for (const [service, verdict] of conversations.flatMap(({ verdicts }) => Object.entries(verdicts))) {
    scripted[`${service} ${verdict}`] = (scripted[`${service} ${verdict}`] ?? 0) + 1;
  }
  const counted = (await getReadiness(db, scope)).rows.flatMap(({ service, verdicts }) =>
    Object.entries(verdicts).flatMap(([verdict, count]) => (count > 0 ? [[`${service} ${verdict}`, count]] : [])),
  );
  expect(Object.fromEntries(counted)).toEqual(scripted);
}

test("over 2,000 messy conversations, no cause, release, state or verdict differs from the script", async () => {
  const played = await play();
  expectEveryMess(played);
  await expectFindings(played);
  await expectStates(played);
  await expectReleasesAndStatuses(played);
  await expectVerdicts(played);
}, 600_000);
