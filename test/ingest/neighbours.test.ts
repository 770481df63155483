import { sql } from "drizzle-orm";
import { expect, onTestFinished, test } from "vitest";
import { connect, disconnect, rows } from "@/db/client";
import { isMissingPartition } from "@/db/errors";
import { applyRetention } from "@/db/retention/apply";
import { DAY_MS } from "@/domain/time";
import { freshDatabase } from "../support/database";
import { event, startIngest, storeEvents } from "../support/events";

async function ingestForTest() {
  const { db, url } = await freshDatabase();
  const ingest = await startIngest(db);
  onTestFinished(ingest.close);
  const stored = async () => (await rows<{ count: number }>(db, sql`select count(*)::int from calls`))[0]?.count;
  return { db, url, stored, post: ingest.post };
}

test("when another replica drops a day, its events are refused as too old and every other event is stored", async () => {
  const { url, post, stored } = await ingestForTest();
  const other = connect(url);
  onTestFinished(() => disconnect(other));
  const old = () => event({ time: Date.now() - 20 * DAY_MS });
  expect((await post(old())).body.accepted).toBe(1);

  let dropped = false;
  const dropping = applyRetention(other, { calls: 10, outlines: 10, rollups: 100 }).finally(() => {
    dropped = true;
  });
  let fresh = 0;
  const keepSending = async (): Promise<void> => {
    const wasDropped = dropped;
    const { status, body } = await post([old(), event()]);
    fresh += 1;
    expect(status).toBe(200);
    if (!wasDropped) return keepSending();
    expect(body).toMatchObject({ accepted: 1, rejected: [{ index: 0, error: expect.stringMatching(/older than/) }] });
  };
  await Promise.all([dropping, ...Array.from({ length: 20 }, keepSending)]);
  expect(await stored()).toBe(fresh);
});

test("a call that was admitted just before its day was dropped does not bring the day back", async () => {
  const { db, stored } = await ingestForTest();
  const old = event({ time: Date.now() - 20 * DAY_MS });
  await storeEvents(db, [old]);
  await applyRetention(db, { calls: 10, outlines: 10, rollups: 100 });
  await expect(storeEvents(db, [old])).rejects.toSatisfy(isMissingPartition);
  expect(await stored()).toBe(0);
});

test("retention that ran on a clock two days ahead does not stop today's calls", async () => {
  const { db, stored } = await ingestForTest();
  await storeEvents(db, [event({ time: Date.now() })]);
  await applyRetention(db, { calls: 1, outlines: 1, rollups: 100 }, Date.now() + 2 * DAY_MS);
  await storeEvents(db, [event({ time: Date.now() })]);
  expect(await stored()).toBe(1);
});

test("a request that the database refuses fails alone, though it shared a commit", async () => {
  const { db, post, stored } = await ingestForTest();
  await db.execute(sql`alter table calls add constraint refuses_x check (1 / (length(account) - 1) is not null)`);
  const accounts = Array.from({ length: 60 }, (_, index) => (index % 15 === 7 ? "x" : "acme"));
  const answers = await Promise.all(accounts.map((account) => post(event({ account }))));
  expect(answers.map(({ status }) => status)).toEqual(accounts.map((account) => (account === "x" ? 503 : 200)));
  expect(await stored()).toBe(56);
});
