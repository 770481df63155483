import { randomUUID } from "node:crypto";
import { sql } from "drizzle-orm";
import fc from "fast-check";
import { afterAll, expect, onTestFinished, test, vi } from "vitest";
import { createKey } from "@/auth/keys";
import * as holders from "@/db/calls/id-holders";
import { rows } from "@/db/client";
import { diagnoseQueued } from "@/diagnosis/worker";
import type { Limit } from "@/domain/access/limit";
import { asDeltas, buildingOn, tagged } from "../diagnosis/live";
import { Chat, text } from "../diagnosis/support";
import { freshDatabase } from "../support/database";
import { event, startIngest } from "../support/events";

const { db } = await freshDatabase();
const ingest = await startIngest(db);
afterAll(ingest.close);

async function sender(limit: Limit = {}) {
  const { key } = await createKey(db, { name: "test", scope: "ingest", ...limit });
  return async (...events: object[]) => (await ingest.post(events, { authorization: `Bearer ${key}` })).body;
}
const unlimited = await sender();
const own = await sender({ services: ["own"] });
const theirs = await sender({ services: ["theirs"] });

const ACCEPTED = { accepted: 1, duplicates: 0, rejected: [] };
const DUPLICATE = { accepted: 0, duplicates: 1, rejected: [] };
const later = (call: any, fields: object = {}) => ({ ...call, time: Date.parse(call.time) + 5, ...fields });
const servicesOf = async ({ id }: any) =>
  (
    await rows<any>(db, sql`select service from labelled_calls where starts_with(id, ${id.slice(0, 100)}) order by 1`)
  ).map(({ service }) => service);

test.each([
  ["the same time", {}, {}],
  ["an imported call", { imported: true }, {}],
  ["a hook's call, when imported", {}, { imported: true }],
  ["the greatest length", { id: `${randomUUID()}${"😀".repeat(164)}` }, {}],
])("a call is stored once though another team has its id: %s", async (_, foreign, fields) => {
  const first = event({ service: "theirs", ...foreign });
  const mine = { ...first, imported: null, service: "own", ...fields };
  expect(await unlimited(first)).toEqual(ACCEPTED);
  expect(await own(mine)).toEqual(ACCEPTED);
  for (const send of [own, unlimited, await sender({ services: ["own", "other"] })]) {
    expect(await send(mine)).toEqual(DUPLICATE);
    expect(await send(later(mine, { imported: true }))).toEqual(DUPLICATE);
  }
  expect(await theirs(first)).toEqual(DUPLICATE);
  expect(await servicesOf(first)).toEqual(["own", "theirs"]);
});

test("an imported call is not counted again when its team's hook reports it with an unlimited key", async () => {
  const first = event({ service: "theirs" });
  await unlimited(first);
  expect(await own(later(first, { service: "own", imported: true }))).toEqual(ACCEPTED);
  expect(await unlimited(later(first, { service: "own" }))).toEqual(DUPLICATE);
});

test("an id still belongs to its team once its call has expired", async () => {
  const [mine, foreign] = ["own", "theirs"].map((service) => event({ service, time_estimated: true }));
  await unlimited(mine, foreign);
  await db.execute(sql`delete from calls where id in (${mine.id}, ${foreign.id})`);
  expect(await own(mine)).toEqual(DUPLICATE);
  expect(await own({ ...foreign, service: "own" })).toEqual(ACCEPTED);
});

test("teams that send one id at the same moment each keep one call", async () => {
  const services = ["a", "b", "c", "d"];
  const teams = await Promise.all(services.map((service) => sender({ services: [service] })));
  for (const imported of [false, true]) {
    const call = event({ imported });
    const twice = teams.flatMap((send, at) => [1, 2].map(() => send({ ...call, service: services[at] })));
    const answers = await Promise.all(twice);
    expect(answers.map(({ accepted }) => accepted).sort()).toEqual([0, 0, 0, 0, 1, 1, 1, 1]);
    expect(await servicesOf(call)).toEqual(services);
  }
});

function brokenChat(service: string) {
  const chat = new Chat();
  chat.labels = { service };
  chat.say();
  chat.say();
  chat.request.system = [text("Another prompt.")];
  chat.say();
  return chat.events;
}

test("an outline outside the limit is no base, even for one who knows its tag", async () => {
  const [first, second] = brokenChat("theirs");
  await unlimited(tagged(first));
  const delta = buildingOn(second, first);
  expect(await own({ ...delta, service: "own" })).toEqual({ accepted: 0, duplicates: 0, rejected: [], resend: [0] });
  expect(await unlimited(delta)).toEqual(ACCEPTED);
});

test("calls whose ids are taken are diagnosed, and the ordinary ones need no look-up", async () => {
  const lookUps = vi.spyOn(holders, "readHolders");
  onTestFinished(() => lookUps.mockRestore());
  const events = brokenChat("own");
  await unlimited(...events.map(({ id, time }) => event({ id, time, service: "theirs" })));
  await unlimited(events[0]);
  expect(await own(...asDeltas(brokenChat("own")))).toMatchObject({ accepted: 3 });
  expect(lookUps).not.toHaveBeenCalled();

  const sent = asDeltas(events);
  expect(await own(...sent.slice(0, 2))).toEqual({ ...ACCEPTED, accepted: 2 });
  expect(await own(sent[2])).toEqual(ACCEPTED);
  expect(lookUps).toHaveBeenCalled();
  await diagnoseQueued(db);
  const found = sql`select service, cause from labelled_findings where starts_with(call_id, ${events[2].id})`;
  expect(await rows(db, found)).toEqual([{ service: "own", cause: "system_rerendered" }]);
});

// Few ids and times, so that most calls meet another.
const name = fc.record({ id: fc.nat(2), time: fc.nat(1) });
const report = fc.record({ name, imported: fc.boolean(), base: fc.option(name, { freq: 2 }), team: fc.nat(1) });
const steps = fc.array(fc.record({ by: fc.nat(3), reports: fc.array(report, { minLength: 1, maxLength: 4 }) }), {
  minLength: 3,
  maxLength: 8,
});

test.each([
  ["service", { services: ["own", "other"] }, { services: ["theirs"] }],
  ["account", { accounts: ["own", "other"] }, { accounts: ["theirs"] }],
])("a key limited by %s gets the answers, and keeps the calls, of one that is alone", async (label, limit, foreign) => {
  const [limited, limitedForeign] = [await sender(limit), await sender(foreign)];
  const now = Date.now();
  for (const script of fc.sample(steps, { seed: 1, numRuns: 60 })) {
    async function play(send: typeof own, foreigners: (typeof own)[]) {
      const world = randomUUID();
      const named = ({ id, time }) => ({ id: `${world}-${id}`, time: now + time, tag: "a".repeat(11) });
      const answers: object[] = [];
      for (const { by, reports } of script) {
        const events = reports.map(({ name, imported, base, team }) => {
          const { tag, ...key } = named(name);
          const outline = { version: base ? 2 : 1, tag, base: base && named(base), messages: [] };
          return event({
            ...key,
            imported,
            outline,
            trace_id: world,
            [label]: by < 2 ? "theirs" : ["own", "other"][team],
          });
        });
        if (by < 2) await foreigners[by]?.(...events);
        else answers.push(await send(...events));
      }
      const kept = await rows(
        db,
        sql`select substr(id, 38, 1) as id, time, service, account from labelled_calls
          where trace_id = ${world} and 'theirs' not in (service, account) order by 1, 2, 3, 4`,
      );
      return { answers, kept };
    }
    const [shared, alone] = await Promise.all([play(limited, [unlimited, limitedForeign]), play(unlimited, [])]);
    expect(shared, JSON.stringify(script)).toEqual(alone);
  }
});
