import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { rows } from "@/db/client";
import { queryMetrics } from "@/db/metrics/query-metrics";
import { applyRetention } from "@/db/retention/apply";
import { retentionFromEnv } from "@/db/retention/periods";
import { DAY_MS, floorTo, HOUR_MS, toIso } from "@/domain/time";
import { freshDatabase } from "../../support/database";
import { entry, event, startIngest, storeEvents } from "../../support/events";

const TODAY = floorTo(Date.now(), DAY_MS);
const at = (daysAgo: number, hour = 0) => TODAY - daysAgo * DAY_MS + hour * HOUR_MS;

test("old calls go by partition, their days stay, and the answer shows the widened range", async () => {
  const { db } = await freshDatabase();
  const times = [at(200, 3), at(20, 3), at(20, 15), at(2, 3), at(2, 15)];
  const events = times.map((time) => event({ time, account: "acme", input_transformations: [entry()] }));
  await storeEvents(db, events);
  await applyRetention(db, { calls: 10, outlines: 10, rollups: 100 });

  expect(await rows(db, sql`select count(*)::int from calls`)).toEqual([{ count: 2 }]);
  expect(await rows(db, sql`select count(*)::int from pg_inherits where inhparent = 'calls'::regclass`)).toEqual([
    { count: 1 },
  ]);
  const query = (from, to, more = {}) => queryMetrics(db, { from, to, filters: {}, ...more });
  expect(await query(at(20, 10), at(20, 11), { groupBy: ["account", "route"] })).toMatchObject({
    from: toIso(at(20)),
    to: toIso(at(19)),
    rows: [{ account: "acme", calls: 2, dropped_blocks: 2 }],
  });
  expect(await query(at(300, 10), at(2, 11), { interval: "hour" })).toMatchObject({
    to: toIso(at(2, 11)),
    rows: [
      { time: toIso(at(20)), calls: 2 },
      { time: toIso(at(2, 3)), calls: 1 },
    ],
  });

  // With the retention raised again, a dropped call could be counted a second time.
  const ingest = await startIngest(db, retentionFromEnv({}));
  expect((await ingest.post(events[1])).body.rejected[0].error).toMatch(/older than the retention/);
  ingest.close();
});

test("where nothing was dropped, raising the retention lets older history in", async () => {
  const { db } = await freshDatabase();
  await applyRetention(db, retentionFromEnv({}));
  const ingest = await startIngest(db, retentionFromEnv({ BINDWATCH_RETAIN_CALLS_DAYS: "365" }));
  expect((await ingest.post(event({ time: at(200) }))).body.accepted).toBe(1);
  ingest.close();
});

test("retention comes from the environment, and a wrong value is named", () => {
  expect(retentionFromEnv({})).toEqual({ calls: 90, outlines: 30, rollups: 730 });
  expect(retentionFromEnv({ BINDWATCH_RETAIN_CALLS_DAYS: "7" })).toEqual({ calls: 7, outlines: 7, rollups: 730 });
  expect(() => retentionFromEnv({ BINDWATCH_RETAIN_CALLS_DAYS: "a week" })).toThrow(
    /BINDWATCH_RETAIN_CALLS_DAYS is "a week"/,
  );
  expect(() => retentionFromEnv({ BINDWATCH_RETAIN_ROLLUPS_DAYS: "30" })).toThrow(/from 90 to 3650/);
});
