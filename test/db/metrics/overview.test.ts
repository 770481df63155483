import { expect, test } from "vitest";
import { listEnvironments, listLosses, listReleases } from "@/db/metrics/overview";
import { HOUR_MS, toIso } from "@/domain/time";
import { freshDatabase } from "../../support/database";
import { event, startIngest, storeEvents } from "../../support/events";

const NOW = Date.now();
const ago = (hours: number) => toIso(NOW - hours * HOUR_MS);
const lastHours = (hours: number, filters = {}) => ({ from: NOW - hours * HOUR_MS, to: NOW + HOUR_MS, filters });

test("a release is dated by its earliest call on any model, whichever arrives first", async () => {
  const { db } = await freshDatabase();
  const call = (hours: number, fields: object) =>
    event({ time: ago(hours), environment: "production", service: "agent", ...fields });
  await storeEvents(db, [
    call(9, { release: "1" }),
    call(2, { release: "2" }),
    call(3, { release: "2", model: "other" }),
    call(1, {}),
  ]);
  await storeEvents(db, [call(5, { release: "2" }), call(8, { release: "2", environment: "staging" })]);

  const second = { environment: "production", service: "agent", release: "2", first_seen: ago(5) };
  expect(await listReleases(db, lastHours(24))).toEqual([second]);
  expect(await listReleases(db, lastHours(24, { account: ["acme"], model: ["other"] }))).toEqual([second]);
  expect(await listReleases(db, lastHours(24, { service: ["another"] }))).toEqual([]);
  expect(await listReleases(db, lastHours(4))).toEqual([]);
  expect(await listEnvironments(db)).toEqual(["production", "staging"]);
});

test("losses add up over a service's hooks, each at its latest total", async () => {
  const { db } = await freshDatabase();
  const ingest = await startIngest(db);
  const report = (id: string, environment: string, queue_full: number) =>
    ingest.post({ events: [], sender: { id, service: "agent", environment, losses: { queue_full } } });
  await report("a", "production", 3);
  await report("a", "production", 5);
  await report("b", "production", 2);
  await report("c", "staging", 100);
  ingest.close();

  expect(await listLosses(db, lastHours(1, { environment: ["production"] }))).toMatchObject([
    { service: "agent", reason: "queue_full", count: 7 },
  ]);
  expect(await listLosses(db, { from: 0, to: NOW - HOUR_MS, filters: {} })).toEqual([]);
});
