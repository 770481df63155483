import { expect, onTestFinished, test } from "vitest";
import { diagnoseQueued } from "@/diagnosis/worker";
import { createMonitor } from "@/sdk/index";
import { MESSAGES_URL, startCollector } from "../sdk/support";
import { freshDatabase } from "../support/database";
import { startIngest } from "../support/events";
import { seeded } from "../support/random";
import { converse } from "./random-conversation";
import { EDITS, type Random } from "./random-edits";
import { type Chat, conversationsOf, findingsOf, SEEDS, START, storedFindings } from "./support";

const CONVERSATIONS = 30;
const TURNS = 8;

const isRefusal = ({ outcome }: { outcome: string }) => outcome === "refused";

const { db } = await freshDatabase();

/** Replays each exchange through one of three hooks, and gives each conversation's events in the order sent. */
async function throughHooks(chats: Chat[], random: Random) {
  const collector = await startCollector();
  let [time, answer] = [START, new Response()];
  const options = {
    url: collector.url,
    key: collector.key,
    digestSecret: "shared",
    flushTimeoutMs: 60_000,
    reportingBeta: false,
  };
  const hooks = [1, 2, 3].map(() => createMonitor({ ...options, now: () => time, fetch: async () => answer }));
  for (const { request, status, response } of chats.flatMap((chat) => chat.sim.exchanges)) {
    [time, answer] = [time + 1000, Response.json(response, { status })];
    await (await random.pick(hooks).fetch(MESSAGES_URL, { method: "POST", body: JSON.stringify(request) })).text();
  }
  await Promise.all(hooks.map((hook) => hook.flush()));
  const events = collector.events.toSorted((a, b) => a.time.localeCompare(b.time));
  return chats.map((chat) => events.splice(0, chat.events.length));
}

test.each(SEEDS)(
  "breaks equal the simulator's verdict and name the edit, in any order of delivery (seed %i)",
  async (seed) => {
    const random = seeded(seed);
    const cases = Array.from({ length: CONVERSATIONS }, () => converse(random, TURNS));
    const sent = await throughHooks(
      cases.map(({ chat }) => chat),
      random,
    );

    const ingest = await startIngest(db);
    onTestFinished(ingest.close);
    const pending = sent.flat().flatMap((event) => (random.chance(0.1) ? [event, event] : [event]));
    while (pending.length > 0) {
      const size = Math.min(pending.length, 1 + random.below(120));
      const batch = Array.from({ length: size }, () => pending.splice(random.below(pending.length), 1)[0]);
      expect((await ingest.post(batch)).body.rejected).toEqual([]);
      await diagnoseQueued(db);
    }

    expect(cases.filter(({ linked }) => linked).length).toBeGreaterThan(CONVERSATIONS / 3);
    expect(new Set(cases.flatMap(({ breaks }) => breaks.map(({ cause }) => cause))).size).toBeGreaterThan(8);
    for (const [index, { breaks, refused, linked }] of cases.entries()) {
      const events = sent[index] as any[];
      const stored = await storedFindings(db, events);
      expect(
        stored.filter(({ stale }) => stale > 0),
        `conversation ${index}`,
      ).toMatchObject(breaks);
      expect(stored.filter(isRefusal), `conversation ${index}`).toMatchObject(refused);
      expect(stored, `conversation ${index}`).toEqual(await findingsOf(events));
      if (linked) expect(await conversationsOf(db, events), `conversation ${index}`).toEqual([events[0].id]);
    }
  },
);

test.each(SEEDS)("the same holds for many more conversations without the server (seed %i)", async (seed) => {
  const random = seeded(1000 + seed);
  const causes = new Set<unknown>();
  for (let index = 0; index < 4 * CONVERSATIONS; index++) {
    const { chat, breaks, refused } = converse(random, TURNS);
    const findings = await findingsOf(chat.events);
    expect(findings.filter(isRefusal), `conversation ${index}`).toMatchObject(refused);
    expect(
      findings.filter(({ stale }) => stale > 0),
      `conversation ${index}`,
    ).toMatchObject(breaks);
    for (const { cause } of [...breaks, ...refused]) causes.add(cause);
  }
  expect(causes).toEqual(new Set([...Object.keys(EDITS), "signature_changed"]));
});
