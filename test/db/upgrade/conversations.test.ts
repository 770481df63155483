import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { readOnsets } from "@/db/alerts/read-onsets";
import { rows } from "@/db/client";
import { followQueued, totalAccounts } from "@/db/conversations/follow";
import { countUnderWay } from "@/db/conversations/totals";
import { offTimeSenders } from "@/db/health/off-time";
import { migrate } from "@/db/migrate";
import { sumOf } from "@/domain/conversations/profile";
import { MIGRATIONS } from "../../support/database";
import { storeEvents } from "../../support/events";
import { databaseOf, LONG_RETENTION, recordOf } from "../../support/released";
import { serverForTest } from "../../support/server-for-test";

// The dump has broken, stuck, retried and unlabelled conversations, with costs and silent runs. The answers and the
// onsets are those that its own code gave. The `later` event answers the stuck one.
const { answers, onsets, later } = recordOf("migration-0018");

/** Runs have since lost two fields, and lists of conversations gained one. */
function asOfToday(answer: any) {
  if (answer.counts) return { ...answer, unlinked_calls: 0 };
  if (!answer.runs) return answer;
  return { ...answer, runs: { rows: answer.runs.rows.map(({ last: _, tools: __, ...run }) => run) } };
}

test("conversations, their faults, runs and costs are converted to what their calls would make", async () => {
  const { db, url } = await databaseOf("migration-0018");
  await migrate(db, MIGRATIONS);
  const server = await serverForTest({ databaseUrl: url, env: LONG_RETENTION });
  const get = async (route: string) => (await server.api(route)).json();
  async function expectOldAnswers() {
    for (const [route, answer] of Object.entries(answers)) expect(await get(route)).toEqual(asOfToday(answer));
    for (const { query, buckets } of onsets) {
      const found = await readOnsets(db, query, sql`true`, Date.parse("2027-01-03"));
      expect(found).toEqual(expect.arrayContaining(buckets));
      expect(found).toHaveLength(buckets.length);
    }
    return rows(db, sql`select * from conversation_keys order by key`);
  }
  const keys = await expectOldAnswers();

  await db.execute(sql`insert into conversation_queue (key) select id from conversations`);
  await followQueued(db);
  expect(await expectOldAnswers()).toEqual(keys);

  await storeEvents(db, [later]);
  await followQueued(db);
  expect(await get("/api/v1/conversations?from=2027-01-02&to=2027-01-03&search=stuck")).toMatchObject({
    rows: [{ state: "recovered", attempts: 2 }],
  });
});

test("Health still names a sender whose calls arrived late just before the upgrade", async () => {
  const { db } = await databaseOf("migration-0018");
  await db.execute(sql`update calls set arrived_at = null`);
  await db.execute(sql`update calls set arrived_at = now() where conversation = 'retried'`);
  await migrate(db, MIGRATIONS);
  expect(await offTimeSenders(db, Date.now())).toMatchObject([{ service: "service-1", direction: "late", events: 2 }]);
});

test("an account is counted the same before its totals are filled, and after", async () => {
  const { db } = await databaseOf("migration-0018");
  const stored = await rows<{ account: string; total: number }>(
    db,
    sql`select account, count(*)::int as total from conversations group by 1`,
  );
  await migrate(db, MIGRATIONS);
  expect(stored).not.toEqual([]);
  async function expectCounts() {
    for (const { account, total } of stored) {
      const scope = { from: 0, to: Date.parse("2027-01-03"), filters: { account: [account] } };
      expect(sumOf(await countUnderWay(db, scope))).toBe(total);
    }
  }
  await expectCounts();
  await totalAccounts(db, sql`true`);
  await db.execute(sql`delete from conversations`);
  await expectCounts();
});
