import { expect, test } from "vitest";
import { storeBreakdowns } from "@/db/breakdowns/store";
import { countCalls } from "@/db/calls/count-calls";
import { listCalls } from "@/db/calls/list-calls";
import { UNREPORTED_REASONS } from "@/domain/metrics/counters";
import { DAY_MS, toIso } from "@/domain/time";
import { freshDatabase } from "../../support/database";
import { entry, event, storeEvents } from "../../support/events";
import { seeded } from "../../support/random";

const { db } = await freshDatabase();
const now = Date.now();
const scope = (environment: string) => ({ from: now - 2.5 * DAY_MS, to: now, filters: { environment: [environment] } });
const updateOf = (chars: number) => [
  { type: "thinking", chars: 9 },
  { type: "thinking", chars },
  { type: "tool_use", name: "search" },
];

test("a list's total is its length, whatever it leaves out", async () => {
  const random = seeded(1);
  const drawn = () => ({
    time: toIso(now - random.below(3 * DAY_MS)),
    environment: "mixed",
    status: random.pick([200, 200, 200, 500]),
    content: random.pick([undefined, updateOf(0), updateOf(9)]),
    reporting_beta: random.pick([undefined, "sent", "off", "thread"]),
    input_transformations: random.pick([
      undefined,
      undefined,
      [],
      [entry()],
      [entry(), entry(), entry(undefined, "model_binding_mismatch")],
    ]),
    usage: random.pick([undefined, { input_tokens: 0, output_tokens: 7 }, { input_tokens: 5, output_tokens: 7 }]),
    trigger: random.pick([undefined, "user", "tool_result"]),
  });
  await storeEvents(
    db,
    Array.from({ length: 400 }, () => event(drawn())),
  );
  await storeBreakdowns(db, now);
  for (const [metric, ...without] of [
    ...["dropped_blocks", "model_dropped_blocks", "input_tokens", "trigger_known_calls"].map((name) => [name]),
    ["dropped_blocks", "model_mismatch_calls"],
    ["swallowed_responses", "swallowed_hidden_responses"],
    ["calls", "reporting_calls", "reporting_calls"],
    ["calls", "reporting_calls", ...UNREPORTED_REASONS.map((reason) => `unreported_${reason}_calls`)],
    [undefined, "reporting_calls"],
    ["calls", "reporting_calls", "swallowed_responses"],
    ["swallowed_responses", "reporting_calls"],
  ]) {
    const query: any = { ...scope("mixed"), metric, without };
    const { rows } = await listCalls(db, { ...query, limit: 500 });
    expect(rows.length).toBeGreaterThan(0);
    expect(await countCalls(db, query)).toEqual({ count: rows.length });
  }
});

test("a list has an exact total, however long it is", async () => {
  const count = 10_005;
  const time = toIso(now - 1);
  await storeEvents(
    db,
    Array.from({ length: count }, () => event({ environment: "many", time })),
  );
  const query = { ...scope("many"), metric: "calls" } as const;
  expect(await countCalls(db, { ...query, without: ["reporting_calls"] })).toEqual({ count });
  expect(await countCalls(db, { ...query, without: ["empty_responses"] })).toEqual({ count });
});

test("a release's list has its first and its last call, and an unknown release has none", async () => {
  const times = [now - 2.4 * DAY_MS, now - 1.5 * DAY_MS, now - 1.1 * DAY_MS].map(toIso);
  const calls = times.map((time, at) => event({ environment: "spans", release: "old", model: `model-${at}`, time }));
  await storeEvents(db, [...calls, event({ environment: "spans", release: "new", time: toIso(now - 1) })]);
  const listed = async (release: string) =>
    (await listCalls(db, { ...scope("spans"), filters: { release: [release] } })).rows.map(({ time }) => time);
  expect(await listed("old")).toEqual(times.toReversed());
  expect(await listed("none")).toEqual([]);
});

test("a call past its retention is neither counted nor listed while it waits to be dropped", async () => {
  await storeEvents(
    db,
    [100, 1].map((days) => event({ environment: "expired", time: toIso(now - days * DAY_MS) })),
  );
  const query = { ...scope("expired"), from: 0 };
  expect((await listCalls(db, query)).rows).toHaveLength(1);
  expect(await countCalls(db, query)).toEqual({ count: 1 });
});
