import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { setCauseStatus } from "@/db/causes/status";
import { defaultBaseline } from "@/db/releases/baseline";
import { compareReleases } from "@/db/releases/compare-releases";
import { listServiceReleases } from "@/db/releases/list-releases";
import { diagnoseQueued } from "@/diagnosis/worker";
import { comparisonQuerySchema, releaseComparisonSchema } from "@/domain/releases/comparison";
import { DAY_MS, MINUTE_MS } from "@/domain/time";
import { diagnosedTraffic } from "../../support/diagnosed-traffic";
import { entry, event, storeEvents } from "../../support/events";

const { db, traffic } = await diagnosedTraffic();

async function compare(query: object) {
  const parsed = comparisonQuerySchema.parse({ service: "support-agent", ...query });
  return releaseComparisonSchema.parse(await compareReleases(db, parsed, "http://bindwatch.test"));
}

async function times(count: number, act: (index: number) => Promise<unknown>) {
  for (let index = 0; index < count; index++) await act(index);
}

/** A service whose release 1.0 has had 60 healthy conversations. */
async function afterHealthyRelease() {
  const agents = traffic();
  await times(60, () => agents.chat().turns(2));
  const judge = async (release: string, query = {}) => {
    await agents.settle();
    return compare({ environment: agents.environment, release, ...query });
  };
  return { ...agents, judge };
}

test("a release that edits the prompt is worse, with its cause, until that is marked as intended", async () => {
  const { chat, brokenChat, judge, environment } = await afterHealthyRelease();
  await times(12, () => brokenChat({ release: "1.1" }));
  await times(8, () => chat({ release: "1.1" }).turns(2));
  await times(30, () => chat({ release: "1.2" }).turns(2));
  const key = { environment, service: "support-agent", cause: "system_rerendered", path: "system.1" } as const;

  expect(await judge("1.1")).toMatchObject({
    verdict: "worse",
    reason: "12 of 20 conversations affected (60%), against 0 of 60 (0%) on 1.0.",
    release: { name: "1.1", conversations: 20, affected: 12 },
    baseline: { name: "1.0", conversations: 60, affected: 0 },
    causes: [
      {
        ...key,
        conversations: 12,
        new: true,
        url: expect.stringContaining("http://bindwatch.test/causes/system_rerendered?"),
      },
    ],
  });
  expect(await judge("1.2")).toMatchObject({ verdict: "no_worse", causes: [], vanished_causes: [key] });
  expect(await listServiceReleases(db, { environment: [environment] })).toMatchObject([
    { release: "1.2", calls: 60 },
    { release: "1.1", calls: 52 },
    { release: "1.0", calls: 120 },
  ]);

  await setCauseStatus(db, { key, status: "intended" });
  expect(await judge("1.1")).toMatchObject({ verdict: "undecided", release: { affected: 0 }, causes: [] });
});

test("a rolling deploy of a new prompt, with helper calls, is no fault of either release", async () => {
  const { chat, judge } = await afterHealthyRelease();
  await times(20, async (index) => {
    const labels = index % 2 ? { conversation: `running-${index}` } : {};
    const [first, second] = index < 15 ? ["1.0", "1.1"] : ["1.1", "1.0"];
    const running = await chat({ ...labels, release: first }).turns(2);
    running.labels.release = second;
    await (await running.redate()).turns(2);
  });
  await times(150, async (index) => {
    const labels = { release: "1.1", conversation: `c-${index}` };
    await chat(labels).turns(index < 140 ? 2 : 1);
    await chat(labels, { system: "Write a title.", tools: [] }).turns(1);
  });
  expect(await judge("1.1")).toMatchObject({
    verdict: "no_worse",
    release: { conversations: 145, affected: 0, spanning: 15 },
    baseline: { name: "1.0", conversations: 75, affected: 0, spanning: 5 },
  });
});

test("a conversation that goes on breaking after the deploy is not said to have broken once", async () => {
  const { chat, judge } = await afterHealthyRelease();
  for (const days of [["Tuesday"], ["Tuesday", "Wednesday", "Thursday"]]) {
    const running = await chat().turns(2);
    running.labels.release = "1.1";
    for (const day of days) await running.redate(day);
  }
  expect((await judge("1.1")).release).toMatchObject({ conversations: 0, spanning: 1 });
});

test("stripping all thinking never passes, even when intended", async () => {
  const { chat, judge, environment } = await afterHealthyRelease();
  await times(90, async (index) =>
    (await chat({ release: "1.1", conversation: `c-${index}` }).turns(1)).stripThinking().turns(1),
  );
  expect((await judge("1.1")).verdict).toBe("worse");
  const key = { environment, service: "support-agent", cause: "thinking_stripped", path: null } as const;
  await setCauseStatus(db, { key, status: "intended" });
  expect(await judge("1.1")).toMatchObject({
    verdict: "undecided",
    reason: expect.stringContaining("90 of 90 conversations send back none of their thinking"),
  });
});

test("losing the API's report, or turning thinking off, never passes", async () => {
  const { chat, judge, sim } = await afterHealthyRelease();
  await times(90, (index) =>
    chat({ release: "off", conversation: `o-${index}` }, { thinking: { type: "disabled" } }).turns(2),
  );
  sim.configure({ beta: "stripped" });
  await times(90, () => chat({ release: "blind" }, { thinking: { type: "adaptive" } }).turns(2));
  expect(await judge("blind", { baseline: "1.0" })).toMatchObject({
    verdict: "undecided",
    more_conversations: null,
    reason: expect.stringContaining("the API reported on 0% of calls, against 100% on 1.0"),
  });
  expect(await judge("off")).toMatchObject({ verdict: "undecided", reason: expect.stringContaining("thought in 0%") });
});

/** Hand-made events without outlines, a second apart. */
function plainService(daysAgo = 1) {
  const service = randomUUID();
  let time = Date.now() - daysAgo * DAY_MS;
  const events: object[] = [];
  const call = (release: string, fields: object = {}) => {
    time += 1000;
    events.push(event({ service, environment: "production", release, time, input_transformations: [], ...fields }));
  };
  const conversations = (count: number, release: string, last: object = {}, all: object = {}) => {
    for (let index = 0; index < count; index++) {
      const labels = { conversation: randomUUID(), ...all };
      call(release, labels);
      call(release, { ...labels, ...last });
    }
  };
  const idle = (ms: number) => {
    time += ms;
  };
  // Newest first, as no order of arrival may matter.
  const store = () => storeEvents(db, events.reverse()).then(() => diagnoseQueued(db));
  return { service, call, conversations, idle, store };
}
const MISMATCH = { input_transformations: [entry()] };

test("without outlines, the API's word counts, unless the conversation met another release first", async () => {
  const { service, call, conversations, store } = plainService();
  conversations(100, "a");
  for (const release of ["a", "b", "b"]) call(release, { conversation: "spans", ...(release === "b" && MISMATCH) });
  for (const release of ["b", "b", "a"]) call(release, { conversation: "visits" });
  call("b", { conversation: "visits", ...MISMATCH });
  conversations(10, "b", MISMATCH);
  conversations(5, "b", { status: 400, error: { kind: "signature" } });
  conversations(4, "b", { status: 529 });
  await store();
  expect(await compare({ service, release: "b" })).toMatchObject({
    verdict: "worse",
    environment: "production",
    release: { conversations: 20, affected: 15, spanning: 2 },
    baseline: { name: "a", conversations: 100, affected: 0 },
  });
});

test("calls that lose their conversation along with the API's report are lost coverage", async () => {
  const { service, call, conversations, store } = plainService();
  conversations(300, "a");
  conversations(300, "b");
  conversations(300, "c");
  for (let index = 0; index < 400; index++) call("c", { input_transformations: null });
  call("d");
  await store();
  expect((await compare({ service, release: "b" })).verdict).toBe("no_worse");
  expect(await compare({ service, release: "c" })).toMatchObject({
    verdict: "undecided",
    reason: expect.stringContaining("the API reported on 60% of calls, against 100% on b"),
  });
  expect(await compare({ service, release: "d" })).toMatchObject({
    more_conversations: null,
    reason: expect.stringContaining("neither an outline nor a conversation label"),
  });
});

test("the baseline is what was serving, through stragglers, a rollback and an idle week", async () => {
  const { service, call, conversations, idle, store } = plainService(20);
  conversations(30, "zebra");
  conversations(30, "apple");
  call("zebra");
  conversations(30, "bad");
  idle(MINUTE_MS);
  conversations(10, "apple");
  idle(7 * DAY_MS);
  conversations(30, "7f3a");
  await store();
  const baselines = await Promise.all(
    ["zebra", "apple", "bad", "7f3a", "not yet"].map((release) =>
      defaultBaseline(db, { environment: "production", service, release }),
    ),
  );
  expect(baselines).toEqual([undefined, "zebra", "apple", "apple", "7f3a"]);
});

test("a result in staging is never given for production, which is warned of it", async () => {
  const { service, conversations, store } = plainService();
  const staging = { environment: "staging" };
  conversations(50, "1");
  conversations(50, "1", {}, staging);
  conversations(20, "2", MISMATCH, staging);
  await store();
  expect(await compare({ service, release: "2" })).toMatchObject({
    verdict: "undecided",
    environment: "production",
    reason:
      "No call of 2 has arrived in production. It has calls in staging. The release now serving in production is 1.",
    worse_in: ["staging"],
  });
  expect(await compare({ service, release: "2", ...staging })).toMatchObject({ verdict: "worse", worse_in: [] });
  expect(await compare({ service, release: "1" })).toMatchObject({ baseline: { name: null }, worse_in: [] });
  await expect(compare({ service, release: "2", baseline: "typo" })).rejects.toThrow("has made no call as typo");
  expect((await compare({ service: "typo", release: "2" })).reason).toMatch(
    /^No call of a service named typo has arrived\. Services with calls include [^,]+(, [^,]+){0,4}\.$/,
  );
});

test("when more traffic would not decide, it says whether the baseline or the tolerance is the obstacle", async () => {
  const { service, conversations, store } = plainService();
  conversations(200, "large");
  conversations(49, "close", MISMATCH);
  conversations(951, "close");
  conversations(1, "brief");
  conversations(20, "bad", MISMATCH);
  await store();
  expect(await compare({ service, release: "bad", baseline: "brief" })).toMatchObject({
    more_conversations: null,
    reason: expect.stringContaining("because brief has too few conversations. Name another baseline."),
  });
  expect((await compare({ service, release: "bad", baseline: "large" })).verdict).toBe("worse");
  expect((await compare({ service, release: "close" })).reason).toContain("too close to the tolerance");
});
