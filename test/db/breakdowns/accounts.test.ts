import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { readBreakdown } from "@/db/breakdowns/read";
import { storeBreakdowns } from "@/db/breakdowns/store";
import { rows } from "@/db/client";
import { DAY_MS, floorTo, HOUR_MS } from "@/domain/time";
import { freshDatabase } from "../../support/database";
import { event, storeEvents } from "../../support/events";

const START = floorTo(Date.now(), DAY_MS) - 4 * DAY_MS;

function callsOf(account: string, day: number, count: number, conversation?: string) {
  const time = (at: number) => START + day * DAY_MS + Math.floor((at * DAY_MS) / count);
  return Array.from({ length: count }, (_, at) => event({ account, conversation, time: time(at) }));
}

test("any set of busy and quiet accounts gets a plain count, also after a late call", async () => {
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
  await send(callsOf("early", 0, 2_000), callsOf("late", 0, 7), callsOf("quiet", 0, 5));
  await send(callsOf("early", 1, 3, "a"), callsOf("late", 1, 2_000, "b"), callsOf("quiet", 1, 4, "c"));
  await send(callsOf("quiet", 2, 6));
  await storeBreakdowns(db, Date.now());
  const busy = await rows(db, sql`select distinct account from breakdowns where account <> '' order by 1`);
  expect(busy).toEqual([{ account: "early" }, { account: "late" }]);
  await expectCounts();

  await send(callsOf("early", 0, 2), callsOf("quiet", 1, 2), callsOf("late", 1, 1));
  await expectCounts();
  await storeBreakdowns(db, Date.now());
  await expectCounts();
});
