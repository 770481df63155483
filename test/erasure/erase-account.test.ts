import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { rows } from "@/db/client";
import { eraseAccount, eraseUser } from "@/db/erasure";
import { queryMetrics } from "@/db/metrics/query-metrics";
import { ROLLUPS } from "@/db/metrics/rollups";
import { applyRetention } from "@/db/retention/apply";
import { DAY_MS, floorTo } from "@/domain/time";
import { freshDatabase } from "../support/database";
import { event, storeEvents } from "../support/events";
import { plainCount } from "../support/plain-count";
import { seeded } from "../support/random";
import { randomEvent } from "../support/random-events";
import { tablesHolding } from "../support/stored-text";

test("an erased account is in no table and no total, while others keep sending", async () => {
  const { db } = await freshDatabase();
  const random = seeded(11);
  const today = floorTo(Date.now(), DAY_MS);
  const events: any[] = Array.from({ length: 900 }, (_, n) =>
    randomEvent(random, `m${n}`, today - 1 - random.below(8 * DAY_MS)),
  );
  const own = event({ account: "acme", route: "acme-gateway", organization_id: "org-acme", time_estimated: true });
  await storeEvents(db, [...events, own]);
  await applyRetention(db, { calls: 4, outlines: 4, rollups: 30 });

  const late: any[] = Array.from({ length: 100 }, (_, n) => ({
    ...randomEvent(random, `late${n}`, today - 1),
    account: "globex",
  }));
  const [erased] = await Promise.all([
    eraseAccount(db, "acme"),
    ...[0, 25, 50, 75].map((start) => storeEvents(db, late.slice(start, start + 25))),
  ]);

  const others = [...events, ...late].filter(({ account }) => account !== "acme");
  expect(erased).toBe(1001 - others.length);
  expect(await tablesHolding(db, "acme")).toEqual([]);
  const scope = { from: today - 9 * DAY_MS, to: today + DAY_MS, filters: {} };
  expect((await queryMetrics(db, scope)).rows).toMatchObject([plainCount(others)]);
  for (const shape of [
    { interval: "hour" },
    { interval: "minute" },
    { groupBy: ["account"] },
    { groupBy: ["account", "route"] },
  ] as const) {
    const { rows } = await queryMetrics(db, { ...scope, ...shape, limit: 5000 });
    expect(rows.reduce((sum, row) => sum + row.dropped_blocks, 0)).toBe(plainCount(others).dropped_blocks);
  }
});

test("erasing a user leaves every total as if they had never called", async () => {
  const [{ db }, { db: without }] = await Promise.all([freshDatabase(), freshDatabase()]);
  const random = seeded(12);
  const events: any[] = Array.from({ length: 400 }, (_, n) => ({
    ...randomEvent(random, `m${n}`, Date.now() - random.below(3 * DAY_MS)),
    user: ["leaver", "leaver-2", undefined][n % 3],
  }));
  events.push(event({ account: "acme", user: "leaver", route: "only-theirs", time_estimated: true }));
  const inAcme = events.filter(({ user, account }) => user === "leaver" && account === "acme");
  const others = events.filter(({ user }) => user !== "leaver");
  await Promise.all([storeEvents(db, events), storeEvents(without, others)]);

  expect(await eraseUser(db, "leaver", "acme")).toBe(inAcme.length);
  expect(await eraseUser(db, "leaver")).toBe(events.length - others.length - inAcme.length);
  for (const table of ["calls", "estimated_ids", ...ROLLUPS.map(({ table }) => table)]) {
    // A sum of tokens that comes to 0 is stored as null after an erasure.
    const dump = sql.raw(`select regexp_replace(t::text, ',0(?=[,)])', ',', 'g') from ${table} as t order by 1`);
    expect(await rows(db, dump)).toEqual(await rows(without, dump));
  }
  expect(await tablesHolding(db, "only-theirs")).toEqual([]);
});
