import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { readBreakdown } from "@/db/breakdowns/read";
import { storeBreakdowns } from "@/db/breakdowns/store";
import { DAY_MS, floorTo, HOUR_MS, toIso } from "@/domain/time";
import { freshDatabase } from "../../support/database";
import { event, storeEvents } from "../../support/events";

const START = floorTo(Date.now(), DAY_MS) - 4 * DAY_MS;

function callsOf(account: string, day: number, count: number, conversation?: string) {
  const time = (at: number) => START + day * DAY_MS + Math.floor((at * DAY_MS) / count);
  return Array.from({ length: count }, (_, at) => event({ account, conversation, time: time(at) }));
}

test("any set of accounts gets a plain count, also after a late call", async () => {
  const { db } = await freshDatabase();
  const all: any[] = [];
  const send = async (...lists: any[][]) => {
    all.push(...lists.flat());
    for (const list of lists) await storeEvents(db, list);
  };
  async function expectCounts() {
    for (const account of [["early"], ["quiet"], ["early", "late"], ["late", "quiet", "early", "early", "nobody"]]) {
      for (const from of [START, START + 5 * HOUR_MS]) {
        const scope = { from, to: Date.now(), filters: { account } };
        const own = all.filter((call) => account.includes(call.account) && call.time >= from);
        const counted = async (topic) => (await readBreakdown(db, scope, topic)).map(({ counts }) => counts.calls);
        expect(await counted("displays")).toEqual([own.length]);
        expect(await counted("unlinked")).toEqual([own.filter(({ conversation }) => !conversation).length]);
      }
    }
  }

  // Every call of day 1 has a conversation, so that day is empty of unlinked calls.
  await send(callsOf("early", 0, 200), callsOf("late", 0, 7), callsOf("quiet", 0, 5));
  await send(callsOf("early", 1, 3, "a"), callsOf("late", 1, 200, "b"), callsOf("quiet", 1, 4, "c"));
  await send(callsOf("quiet", 2, 6));
  await storeBreakdowns(db, Date.now());
  await expectCounts();
  expect(await readBreakdown(db, { from: START + 1, to: Date.now(), filters: { account: [""] } }, "displays")).toEqual(
    [],
  );

  await send(callsOf("early", 0, 2), callsOf("quiet", 1, 2), callsOf("late", 1, 1));
  await expectCounts();
  await storeBreakdowns(db, Date.now());
  await expectCounts();

  // Only a ragged edge is read from the calls.
  await db.execute(sql`delete from calls where time >= ${toIso(START + DAY_MS)}`);
  await expectCounts();
});

test("the hints of an account's stored days keep their latest call", async () => {
  const { db } = await freshDatabase();
  const refusal = (time: number) =>
    event({ account: "acme", time, status: 400, error: { kind: "prefix_binding", hint_path: "system.0" } });
  const [first, latest] = [refusal(START + HOUR_MS), refusal(START + DAY_MS)];
  await storeEvents(db, [first, latest]);
  const read = () => readBreakdown(db, { from: START, to: Date.now(), filters: { account: ["acme"] } }, "hints");
  const fromCalls = await read();
  expect(fromCalls).toMatchObject([{ counts: { calls: 2 }, latest: { id: latest.id } }]);
  await storeBreakdowns(db, Date.now());
  await db.execute(sql`delete from calls`);
  expect(await read()).toEqual(fromCalls);
});
