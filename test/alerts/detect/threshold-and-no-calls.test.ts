import { describe, expect, test } from "vitest";
import { backtest } from "@/alerts/rules/backtest";
import { METRICS } from "@/domain/metrics/definitions";
import { toIso } from "@/domain/time";
import { alertRig, at, BROKEN, calls, usualDay } from "../rig";

const { db, store, rule, channel, run, types, receiver } = await alertRig();

describe("a threshold", () => {
  const threshold = (fields: object = {}) =>
    rule({ kind: "threshold", above: 0.1, window_minutes: 5, min_calls: 10, ...fields });

  test("fires above its value, not at it, and only with enough calls", async () => {
    await threshold({ group_by: ["account"] });
    const account = (name: string, broken: number, all: number) =>
      calls(all, 0, 5, (index) => ({ account: name, ...(index < broken && BROKEN) }));
    await store(account("at", 10, 100), account("__proto__", 11, 100), account("few", 9, 9));
    expect(await run(5)).toMatchObject([
      { group: { account: "__proto__" }, reading: { value: 0.11, count: 11, calls: 100 } },
    ]);
  });

  test("takes a model in any platform's spelling", async () => {
    await threshold({ filters: { model: ["us.anthropic.claude-fable-5-1-v1:0"] } });
    await store(calls(20, 0, 5, BROKEN), calls(500, 0, 5, { model: "claude-opus-5" }));
    expect(await run(5)).toMatchObject([{ reading: { value: 1, calls: 20 } }]);
  });

  test("is pending for its wait, and a blip tells nobody", async () => {
    await Promise.all([threshold({ for_minutes: 3, window_minutes: 1 }), channel()]);
    await store(calls(40, 0, 2, BROKEN), calls(20, 2, 3), calls(100, 3, 8, BROKEN));
    expect(await run(1, 2)).toMatchObject([{ state: "pending" }]);
    expect(await run(3)).toEqual([]);
    expect(await run(4, 6)).toMatchObject([{ state: "pending" }]);
    expect(await run(7)).toMatchObject([{ state: "firing" }]);
    expect(types()).toEqual(["alert.firing"]);
  });

  test("does not flap around its value", async () => {
    const flapping = await threshold({ window_minutes: 1 });
    const minute = (from: number, broken: number) =>
      calls(100, from, from + 1, (index) => (index < broken ? BROKEN : {}));
    await store(...[11, 9, 12, 10, 11, 9, 9, 9, 9, 9, 9].map((broken, from) => minute(from, broken)));
    expect(await backtest(db, flapping, { from: at(0), to: at(11) })).toMatchObject([
      { time: toIso(at(1)), ended_at: toIso(at(11)) },
    ]);
  });

  test("does not recover by draining, and is closed after a week without data", async () => {
    await Promise.all([threshold({ metric: "prefix_dropped_calls", above: 50 }), channel()]);
    await store(calls(100, 0, 5, BROKEN));
    expect(await run(5, 7, 8, 9, 10, 1440)).toMatchObject([{ state: "no_data" }]);
    expect(types()).toEqual(["alert.firing"]);
    expect(await run(8 * 1440)).toEqual([]);
    expect(receiver.requests[1]?.body.data).toMatchObject({
      reason: "expired",
      summary: expect.stringContaining("No recovery"),
    });
  });

  test("works on every metric, and never on an unknown value", async () => {
    await store(calls(20, 0, 5, { input_transformations: null }));
    const silent = [];
    for (const metric of METRICS) {
      const below = await threshold({ metric, above: undefined, below: 1 });
      if ((await backtest(db, below, { from: at(4), to: at(5) })).length === 0) silent.push(metric);
    }
    const unknown = [
      "breaks",
      "newly_stale_blocks",
      "stripped_blocks",
      "prefix_mismatch_rate",
      "model_mismatch_rate",
      "swallowed_rate",
      "swallowed_hidden_rate",
      "interjections",
      "rescue_known_calls",
      "swallowed_replies",
      "swallowed_reply_rate",
      "empty_responses",
    ];
    expect(silent.sort()).toEqual(["calls", ...unknown].sort());
  });
});

describe("a no-calls rule", () => {
  test("fires when a busy service stops, and resolves when it sends again", async () => {
    await Promise.all([rule({ kind: "silence", group_by: ["service"] }), channel()]);
    await store(calls(200, -30, 0), calls(5, -30, 0, { service: "cron" }), calls(5, 600, 601));
    expect(await run(0, 14)).toEqual([]);
    expect(await run(15, 599)).toMatchObject([
      { state: "firing", group: { service: "agent" }, reading: { previous_calls: 100 } },
    ]);
    await run(601);
    expect(types()).toEqual(["alert.firing", "alert.resolved"]);
  });

  test("fires when coverage falls, but not where there never was any", async () => {
    await rule({ kind: "silence", metric: "coverage", group_by: ["service"] });
    const blind = { input_transformations: null };
    await store(
      usualDay(),
      calls(100, 0, 15, blind),
      calls(100, 15, 30),
      calls(2000, -200, 30, { ...blind, service: "old" }),
    );
    expect(await run(15)).toMatchObject([
      { state: "firing", group: { service: "agent" }, reading: { baseline: 1, calls: 100 } },
    ]);
    expect(await run(30)).toMatchObject([{ state: "resolved" }]);
  });
});
