import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { compareReleases } from "@/db/releases/compare-releases";
import { diagnoseQueued } from "@/diagnosis/worker";
import { comparisonQuerySchema } from "@/domain/releases/comparison";
import { HOUR_MS } from "@/domain/time";
import { freshDatabase } from "../../support/database";
import { entry, event, storeEvents } from "../../support/events";

const { db } = await freshDatabase();
const DROPPED = { input_transformations: [entry()] };
const REFUSED = { status: 400, error: { kind: "prefix_binding" } };
const GAP_MS = 10_000;

/** A service without outlines, whose conversations run side by side with a call every ten seconds. */
function newService() {
  const service = randomUUID();
  async function play(
    release: string,
    start: number,
    lengths: number[],
    fields = (_call: number): object => ({}),
    from = 0,
  ) {
    const events = lengths.flatMap((length, index) =>
      Array.from({ length: Math.max(0, length - from) }, (_, at) => {
        const labels = { service, release, environment: "production", conversation: `${service} ${release} ${index}` };
        return event({
          ...labels,
          time: start + index + (from + at) * GAP_MS,
          input_transformations: [],
          ...fields(from + at + 1),
        });
      }),
    );
    await storeEvents(db, events);
    await diagnoseQueued(db);
  }
  const judge = (release: string, query = {}) =>
    compareReleases(db, comparisonQuerySchema.parse({ service, release, ...query }), "");
  return { play, judge };
}

const all = (count: number, length: number) => Array(count).fill(length);
const earlier = (hours: number) => Date.now() - hours * HOUR_MS;

test.each([
  ["just now", 3 * GAP_MS],
  ["long ago, as when the sender is cut off", 3 * HOUR_MS],
])("a canary whose conversations break at call 9 is undecided at call 3, made %s", async (_, ago) => {
  const { play, judge } = newService();
  await play("old", earlier(5), all(200, 12));
  const start = Date.now() - ago;
  await play("canary", start, all(200, 3));
  expect(await judge("canary")).toMatchObject({ verdict: "undecided", release: { conversations: 200, affected: 0 } });
  await play("canary", start, all(200, 12), (call) => (call >= 9 ? DROPPED : {}), 3);
  expect((await judge("canary")).verdict).toBe("worse");
});

test("a healthy canary passes as soon as its conversations have run their length", async () => {
  const { play, judge } = newService();
  await play("old", earlier(5), all(200, 12));
  const start = Date.now() - 11 * GAP_MS;
  await play("canary", start, all(200, 12));
  expect(await judge("canary")).toMatchObject({ verdict: "no_worse", release: { running: 0 } });
});

test("the short conversations, which end first, do not pass a canary whose long ones still run", async () => {
  const { play, judge } = newService();
  const mixed = (long: number) => Array.from({ length: 300 }, (_, index) => (index % 12 ? 2 : long));
  await play("old", earlier(5), mixed(12));
  await play("canary", Date.now() - 7 * GAP_MS, mixed(8));
  expect(await judge("canary")).toMatchObject({
    verdict: "undecided",
    reason: expect.stringContaining("25 on canary are still running, and could yet break."),
  });
});

test("a release that turns lost thinking into 400s is worse, and one that turns them back is not", async () => {
  const { play, judge } = newService();
  await play("drops", earlier(5), all(300, 3), (call) => (call === 3 ? DROPPED : {}));
  await play("refused", earlier(4), all(300, 3), (call) => (call === 3 ? REFUSED : {}));
  await play("drops again", earlier(3), all(300, 3), (call) => (call === 3 ? DROPPED : {}));
  expect(await judge("refused")).toMatchObject({
    verdict: "worse",
    reason: expect.stringContaining("300 of 300 (100%) got a 400, against 0 of 300 (0%)."),
  });
  expect((await judge("drops again")).verdict).toBe("no_worse");
});

test("without an environment, every production region must pass", async () => {
  const { play, judge } = newService();
  for (const environment of ["prod-eu", "prod-us"]) {
    await play("1", earlier(5), all(200, 2), () => ({ environment }));
    await play("2", earlier(4), all(200, 2), (call) => ({
      environment,
      ...(environment === "prod-us" && call === 2 && DROPPED),
    }));
  }
  expect(await judge("2")).toMatchObject({
    verdict: "worse",
    environment: "prod-us",
    environments: [{ environment: "prod-eu", verdict: "no_worse" }, { environment: "prod-us" }],
  });
  expect((await judge("2", { environment: "prod-eu" })).verdict).toBe("no_worse");
});

test("without an environment, a service that has run only in staging does not pass", async () => {
  const { play, judge } = newService();
  for (const release of ["1", "2"])
    await play(release, earlier(6 - Number(release)), all(200, 2), () => ({ environment: "staging" }));
  expect(await judge("2")).toMatchObject({
    verdict: "undecided",
    reason: expect.stringContaining("It has calls in staging."),
  });
  expect((await judge("2", { environment: "staging" })).verdict).toBe("no_worse");
});
