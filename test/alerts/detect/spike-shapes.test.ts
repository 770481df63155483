import { describe, expect, test } from "vitest";
import { DEFAULT_RULES, templateFor } from "@/alerts/rules/templates";
import { insertSilence } from "@/db/alerts/silences";
import { toIso } from "@/domain/time";
import { alertRig, at, BROKEN, calls, usualDay } from "../rig";

const { db, store, rule, run } = await alertRig();

/** Conversations of one length, of which one in `every` breaks at its last call. */
const chats = (name: string, count: number, length: number, every: number, from: number, to: number, fields = {}) =>
  calls(count * length, from, to, (index) => ({
    conversation: `${name}${Math.floor(index / length)}`,
    ...((index + 1) % (length * every) === 0 && BROKEN),
    ...fields,
  }));

test("a rush of short conversations fires only if more of them break", async () => {
  await rule({ group_by: ["service"] });
  const worse = { service: "worse" };
  await store(chats("a", 200, 20, 50, -1440, 0), chats("b", 1000, 2, 50, 0, 5));
  await store(chats("c", 200, 20, 50, -1440, 0, worse), chats("d", 300, 2, 3, 0, 5, worse));
  expect(await run(5)).toMatchObject([{ group: worse, reading: { expected: expect.closeTo(6, 0) } }]);
});

test("a first launch does not become its own baseline", async () => {
  await rule({});
  await store(chats("a", 60, 4, 2, 0, 50).map((call, index) => (index % 8 >= 6 ? { ...call, ...BROKEN } : call)));
  expect(await run(50)).toMatchObject([{ state: "firing", reading: { conversations: 30 } }]);
});

test("in a new environment with no conversations known, what one conversation can do is no spike", async () => {
  await rule({});
  const unknown = { conversation: null };
  await store(calls(600, -60, 0, unknown), calls(25, 0, 5, { ...BROKEN, ...unknown }));
  expect(await run(5)).toEqual([]);
  await store(calls(100, 5, 9, { ...BROKEN, ...unknown }));
  expect(await run(9)).toMatchObject([{ state: "firing" }]);
});

test("a fault that has always been high is a standing ticket until it is fixed, and a rise is not", async () => {
  await rule(DEFAULT_RULES.find(({ name }) => name === "Standing mismatches") ?? {});
  const third = (index: number) => ({ service: "chronic", ...(index % 3 === 0 && BROKEN) });
  await store(calls(1440, -1440, 0, third), calls(120, 0, 60, { service: "chronic" }));
  await store(usualDay(), calls(300, -60, 60, BROKEN));
  await store(calls(1440, -1440, 0, { ...BROKEN, service: "loop", conversation: "one" }));
  expect(await run(0)).toMatchObject([
    { state: "firing", severity: "ticket", group: { service: "chronic" }, reading: { count: 20, calls: 60 } },
  ]);
  expect(await run(60)).toMatchObject([{ state: "resolved" }]);
});

describe("silencing an account", () => {
  const silence = (account: string, rule_id: string | null = null) =>
    insertSilence(db, {
      id: crypto.randomUUID(),
      rule_id,
      filters: { account: [account] },
      comment: "",
      ends_at: toIso(at(6)),
    });

  test("takes its calls out of wider alerts until the silence ends, and its own alert is still shown", async () => {
    await rule({ name: "By service", group_by: ["service"] });
    await rule({ name: "Fixed", kind: "threshold", above: 0.1 });
    await rule({ name: "By account", group_by: ["account"] });
    await store(usualDay(), calls(50, 0, 7), calls(70, 0, 7, { ...BROKEN, account: "noisy" }));
    await silence("noisy");
    expect(await run(5)).toMatchObject([{ rule: { name: "By account" }, silenced: true }]);
    expect(await run(7)).toHaveLength(3);
  });

  test("leaves the others to fire, against their own baseline", async () => {
    await rule({});
    await store(usualDay(), usualDay({ ...BROKEN, account: "noisy" }), calls(20, 0, 4, BROKEN), calls(30, 0, 4));
    await silence("noisy");
    expect(await run(5)).toMatchObject([{ reading: { conversations: 20, calls: 50, expected: expect.closeTo(1, 1) } }]);
  });

  test("for one rule leaves other rules alone, and never makes calls go missing", async () => {
    const quiet = await rule({ name: "Silenced" });
    await rule({ name: "Other" });
    await rule({ kind: "silence", window_minutes: 4, min_calls: 1 });
    await store(usualDay(), calls(40, 0, 5, { ...BROKEN, account: "noisy" }), calls(9, 0, 5, { account: "calm" }));
    await Promise.all([silence("noisy", quiet.id), silence("calm")]);
    expect(await run(5)).toMatchObject([{ rule: { name: "Other" } }]);
  });
});

test("the template for swallowed replies fires on their share of interjections, and is no default rule", async () => {
  const template = templateFor("swallowed_reply_rate");
  expect(DEFAULT_RULES.filter((made) => made.kind !== "cause" && made.metric.startsWith("swallowed"))).toEqual([]);
  await rule(template);
  const content = [{ type: "thinking", chars: 0 }, { type: "thinking", chars: 0 }, { type: "tool_use" }];
  await store(calls(500, 0, 5, { trigger: "tool", content }));
  await store(calls(12, 0, 5, (index) => ({ trigger: "interjection", ...(index < 3 && { content }) })));
  expect(await run(5)).toMatchObject([{ severity: "ticket", reading: { count: 3, calls: 12 } }]);
});
