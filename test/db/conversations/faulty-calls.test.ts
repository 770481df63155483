import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { rows } from "@/db/client";
import { faultyCalls } from "@/db/conversations/faulty-calls";
import { followQueued } from "@/db/conversations/follow";
import { epochMs } from "@/db/sql/time";
import { floorTo, HOUR_MS, MINUTE_MS } from "@/domain/time";
import { freshDatabase } from "../../support/database";
import { entry, event, storeEvents } from "../../support/events";
import { seeded } from "../../support/random";

const { db } = await freshDatabase();
const START = floorTo(Date.now(), HOUR_MS) - 5 * HOUR_MS - 3 * MINUTE_MS;

test.each([1, 2, 3])("each mismatch keeps its time, its labels and whether it was answered (seed %i)", async (seed) => {
  const random = seeded(seed);
  const service = `service-${seed}`;
  let time = START;
  const calls = Array.from({ length: 150 }, (_, at) => {
    time += 1 + random.below(random.chance(0.1) ? 2 * MINUTE_MS : 3_000);
    const release = at > 70 && random.chance(0.3) ? "canary" : "stable";
    const outcome = random.chance(0.4)
      ? { status: 400, error: { kind: "prefix_binding" } }
      : { input_transformations: [entry()] };
    return event({ service, release, conversation: service, time, ...outcome });
  });
  for (let sent = 0; sent < calls.length; ) {
    const batch = calls.slice(sent, sent + 1 + random.below(12));
    sent += batch.length;
    await storeEvents(db, batch);
    await followQueued(db);
  }

  const firstCanary = calls.findIndex(({ release }) => release === "canary");
  const expected = calls.map(({ time, release }, at) => ({
    ...{ time, release, on_first_release: at < firstCanary },
    answered: calls.slice(at).some((later) => !later.status && later.time - time <= MINUTE_MS),
  }));
  const [from, to] = [calls[5].time, calls[140].time];
  const stored = faultyCalls(["prefix_mismatch_calls"], { from, to, filters: { service: [service] } });
  expect(
    await rows(
      db,
      sql`select ${epochMs("time")} as time, release, on_first_release, answered from ${stored} order by 1`,
    ),
  ).toEqual(expected.slice(5, 140));
});
