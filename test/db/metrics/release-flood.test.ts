import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { rows } from "@/db/client";
import { listEnvironments, listReleases } from "@/db/metrics/overview";
import { listServiceReleases } from "@/db/releases/list-releases";
import { applyRetention } from "@/db/retention/apply";
import { DAY_MS, HOUR_MS, toIso } from "@/domain/time";
import { freshDatabase } from "../../support/database";
import { event, storeEvents } from "../../support/events";

const NOW = Date.now();
const call = (daysAgo: number, release: string, fields: object = {}) =>
  event({ time: toIso(NOW - daysAgo * DAY_MS), environment: "production", service: "agent", release, ...fields });

test("a release on every call is not read by the lists of another range", async () => {
  const { db } = await freshDatabase();
  await storeEvents(db, [call(9, "1"), call(0, "2"), call(0, "2", { environment: "staging" })]);
  await db.execute(sql`insert into sources
    select n, 'production', 'flood', n, 'api', 'claude', now() - interval '5 days' + n * interval '1 s'
    from generate_series(1, 20000) as n`);
  await db.execute(sql`analyze sources`);

  await db.transaction(async (tx) => {
    const counted = sql`select (seq_tup_read + idx_tup_fetch)::int as read from pg_stat_xact_user_tables where relname = 'sources'`;
    const read = async () => (await rows<{ read: number }>(tx, counted))[0]?.read ?? Number.NaN;
    const before = await read();
    const lastHour = { from: NOW - HOUR_MS, to: NOW + HOUR_MS, filters: {} };
    expect(await listReleases(tx, lastHour)).toMatchObject([{ service: "agent", release: "2" }]);
    expect(await listEnvironments(tx)).toEqual(["production", "staging"]);
    expect(await listServiceReleases(tx, { service: ["agent"], environment: ["production"] })).toHaveLength(2);
    expect((await read()) - before).toBeLessThan(200);
  });
});

test("a source goes with its last rollup, but a release that still serves keeps its date", async () => {
  const { db } = await freshDatabase();
  await storeEvents(db, [
    call(300, "gone"),
    call(200, "serving", { model: "first" }),
    call(190, "serving", { model: "second" }),
    call(1, "serving", { model: "third" }),
  ]);
  await applyRetention(db, { calls: 10, outlines: 10, rollups: 100 });
  expect(await rows(db, sql`select model from sources order by 1`)).toEqual([{ model: "first" }, { model: "third" }]);
  expect(await listServiceReleases(db, {})).toMatchObject([
    { release: "serving", first_seen: toIso(NOW - 200 * DAY_MS), calls: 1 },
  ]);
});
