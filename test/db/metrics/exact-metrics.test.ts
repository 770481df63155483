import fc from "fast-check";
import { afterAll, beforeAll, expect, test } from "vitest";
import { listCalls } from "@/db/calls/list-calls";
import { connect, disconnect } from "@/db/client";
import { queryMetrics } from "@/db/metrics/query-metrics";
import { callsQuerySchema } from "@/domain/calls/record";
import { DIMENSIONS } from "@/domain/metrics/dimensions";
import { queryParams } from "@/domain/metrics/query";
import { DAY_MS, floorTo, HOUR_MS, INTERVAL_MS, INTERVALS } from "@/domain/time";
import { freshDatabase } from "../../support/database";
import { startIngest } from "../../support/events";
import { plainCount } from "../../support/plain-count";
import { seeded } from "../../support/random";
import { LABEL_VALUES, randomEvent } from "../../support/random-events";

const START = floorTo(Date.now(), DAY_MS) - 5 * DAY_MS;
const random = seeded(7);
// Many fall on a bucket's edge, or a millisecond to either side of it.
const randomTime = () =>
  START + (random.chance(0.3) ? random.below(16) * 6 * HOUR_MS + random.below(3) - 1 : random.below(4 * DAY_MS));
const events: any[] = Array.from({ length: 3000 }, (_, index) => randomEvent(random, `msg_${index}`, randomTime()));

let db;
let answers;
const closers: (() => unknown)[] = [];

beforeAll(async () => {
  const fresh = await freshDatabase();
  db = fresh.db;
  const otherPool = connect(fresh.url, { prepare: true });
  const replicas = [await startIngest(db), await startIngest(otherPool)];
  closers.push(...replicas.map(({ close }) => close), () => disconnect(otherPool));

  const repeats = Array.from({ length: 2000 }, () => random.pick(events));
  const deliveries = [...events, ...repeats].map((event) => ({ event, batch: random.below(40) }));
  const batches = Array.from({ length: 40 }, (_, batch) =>
    deliveries.filter((d) => d.batch === batch).map((d) => d.event),
  );
  answers = await Promise.all(batches.map((batch) => random.pick(replicas).post({ events: batch })));
});
afterAll(async () => {
  for (const close of closers) await close();
});

test("late, repeated and concurrent batches on two replicas accept each event once", () => {
  expect(answers.map(({ status }) => status)).toEqual(Array(40).fill(200));
  expect(answers.reduce((sum, { body }) => sum + body.accepted, 0)).toBe(3000);
  expect(answers.reduce((sum, { body }) => sum + body.duplicates, 0)).toBe(2000);
});

const anyTime = fc.oneof(
  fc.integer({ min: -4, max: 20 }).map((quarter) => START + quarter * 6 * HOUR_MS),
  fc.integer({ min: 0, max: 4 * DAY_MS - 1 }).map((offset) => START + 4 * DAY_MS - offset),
  fc.integer({ min: 0, max: 2999 }).map((index) => Date.parse(events[index].time)),
);
const anyScope = fc
  .tuple(anyTime, anyTime, fc.subarray(Object.keys(LABEL_VALUES), { maxLength: 2 }), fc.nat())
  .map(([a, b, labels, seed]) => {
    const { pick } = seeded(seed);
    const filters = Object.fromEntries(
      labels.map((name) => [name, [pick(LABEL_VALUES[name]), pick(LABEL_VALUES[name])]]),
    );
    return { from: Math.min(a, b), to: Math.max(a, b), filters };
  });

function within({ from, to, filters }) {
  return events.filter(
    (event) =>
      Date.parse(event.time) >= from &&
      Date.parse(event.time) < to &&
      Object.entries<string[]>(filters).every(([name, values]) => values.includes(event[name])),
  );
}

test("any range, filter, grouping and interval equals a plain count of the events", async () => {
  const anyInterval = fc.constantFrom(undefined, ...INTERVALS);
  const property = fc.asyncProperty(
    anyScope,
    fc.subarray([...DIMENSIONS], { maxLength: 3 }),
    anyInterval,
    async (scope, groupBy, interval) => {
      const keyOf = (row) =>
        JSON.stringify([
          interval && floorTo(Date.parse(row.time), INTERVAL_MS[interval]),
          ...groupBy.map((name) => row[name]),
        ]);
      const groups = new Map<string, object[]>();
      for (const event of within(scope)) groups.set(keyOf(event), [...(groups.get(keyOf(event)) ?? []), event]);

      const { rows } = await queryMetrics(db, { ...scope, groupBy, interval, limit: 5000 });
      expect(rows.map(keyOf).sort()).toEqual([...groups.keys()].sort());
      for (const row of rows) {
        const expected = plainCount(groups.get(keyOf(row)) ?? []);
        expect(
          Object.keys(expected)
            .map((name) => `${name} ${row[name]}`)
            .join(),
        ).toBe(
          Object.entries(expected)
            .map(([name, value]) => `${name} ${value}`)
            .join(),
        );
      }
      const order = rows.map(({ time = "", calls }) => ({ time, calls }));
      expect(order).toEqual(order.toSorted((a, b) => a.time.localeCompare(b.time) || b.calls - a.calls));
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 120 });
});

test("the calls behind a number are as many as the number, page after page", async () => {
  const anyMetric = fc.constantFrom(
    "calls",
    "prefix_mismatch_calls",
    "thinking_error_calls",
    "swallowed_responses" as const,
  );
  const property = fc.asyncProperty(anyScope, anyMetric, async (scope, metric) => {
    const ids: string[] = [];
    for (let after, more = true; more; ) {
      const page = await listCalls(db, { ...scope, metric, after, limit: 170 });
      ids.push(...page.rows.map(({ id }) => id));
      after = page.rows.at(-1);
      more = page.next_cursor !== null;
    }
    const expected = within(scope).filter((event) => plainCount([event])[metric] === 1);
    expect(ids.sort()).toEqual(expected.map(({ id }) => id).sort());
  });
  await fc.assert(property, { seed: 2, numRuns: 20 });
});

test("calls can be narrowed to those that add nothing to several metrics", async () => {
  const search = `from=${START - DAY_MS}&to=${START + 5 * DAY_MS}&limit=1000&without=reporting_calls&without=failed_calls`;
  const { rows } = await listCalls(db, callsQuerySchema.parse(queryParams(new URLSearchParams(search))));
  const { calls, reporting_calls } = plainCount(events);
  expect(rows).toHaveLength(calls - reporting_calls);
});

test("a limit keeps the highest rows of the chosen metric, and says that it cut", async () => {
  const scope = { from: START - DAY_MS, to: START + 5 * DAY_MS, filters: {} };
  const rates = LABEL_VALUES.account
    .map((account) => ({
      account,
      swallowed_rate: plainCount(events.filter((e) => e.account === account)).swallowed_rate,
    }))
    .sort((a: any, b: any) => b.swallowed_rate - a.swallowed_rate);
  const result = await queryMetrics(db, {
    ...scope,
    groupBy: ["account"],
    sort: "swallowed_rate",
    metrics: ["swallowed_rate"],
    limit: 2,
  });
  expect(result).toMatchObject({ truncated: true });
  expect(result.rows).toEqual(rates.slice(0, 2));
});
