import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { isAmongCalls } from "@/db/calls/by-key";
import { rows } from "@/db/client";
import { DAY_MS, toIso } from "@/domain/time";
import { CITUS_WORKERS } from "../../support/citus";
import { freshDatabase } from "../../support/database";
import { event, storeEvents } from "../../support/events";

test.skipIf(CITUS_WORKERS.length > 0)("a look-up by key opens only the days of its calls", async () => {
  const { db } = await freshDatabase();
  const calls = [0, 1, 2, 3].map((days) => event({ time: Date.now() - days * DAY_MS }));
  await storeEvents(db, calls);
  const wanted = [calls[3], calls[1]];
  const plan = await rows(db, sql`explain select account from calls where ${isAmongCalls(wanted)}`);
  expect([...new Set(JSON.stringify(plan).match(/calls_\d{4}_\d\d_\d\d/g))]).toEqual(
    wanted.map(({ time }) => `calls_${toIso(time).slice(0, 10).replaceAll("-", "_")}`),
  );
});
