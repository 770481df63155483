import { sql } from "drizzle-orm";
import { afterAll, expect, test } from "vitest";
import { rows } from "@/db/client";
import { diagnoseQueued } from "@/diagnosis/worker";
import { freshDatabase } from "../../support/database";
import { startIngest } from "../../support/events";
import { asDeltas, buildingOn, liveDelivery, log, tagged, take } from "../live";
import { Chat } from "../support";

const { db } = await freshDatabase();
const { expectAsWhole } = liveDelivery(db);
const ingest = await startIngest(db);
afterAll(ingest.close);

const post = async (events: any[]) => (await ingest.post(events)).body;
const storedCalls = async (events: any[]) =>
  (await rows(db, sql`select from calls where id in ${events.map(({ id }) => id)}`)).length;

test("a base can stand earlier in the batch, wait in the queue, or be diagnosed", async () => {
  const events = take("dated prompt", 6);
  const sent = asDeltas(events);
  expect(await post(sent.slice(0, 2))).toEqual({ accepted: 2, duplicates: 0, rejected: [] });
  // Under another label it would wait in another shard than its base.
  expect(await post(sent.slice(2, 4).map((event) => ({ ...event, conversation: "other" })))).toMatchObject({
    accepted: 2,
  });
  await diagnoseQueued(db, { log, limits: { calls: 1 } });
  expect(await post(sent.slice(4))).toMatchObject({ accepted: 2 });
  await diagnoseQueued(db, { log });
  await expectAsWhole(events);
});

test("without its base nothing of an event is stored, and it is asked for again with all that builds on it", async () => {
  const [events, other] = [take("dated prompt", 4), take("healthy", 1)];
  const sent = asDeltas(events);
  expect(await post([sent[1], { id: "no model" }, ...other, sent[2]])).toMatchObject({
    accepted: 1,
    duplicates: 0,
    rejected: [{ index: 1 }],
    resend: [0, 3],
  });
  expect(await storedCalls(events)).toBe(0);
  expect(await post([tagged(events[1]), sent[2], sent[3], events[0]])).toEqual({
    accepted: 4,
    duplicates: 0,
    rejected: [],
  });
  await diagnoseQueued(db, { log });
  await expectAsWhole(events);
});

test("a base that comes later in the batch is not yet there", async () => {
  const sent = asDeltas(take("healthy", 2));
  expect(await post(sent.toReversed())).toMatchObject({ accepted: 1, resend: [0] });
});

test("a batch that is sent twice is all duplicates, and the next call still builds on it", async () => {
  const events = take("healthy", 4);
  const sent = asDeltas(events);
  await post(sent.slice(0, 3));
  expect(await post(sent)).toEqual({ accepted: 1, duplicates: 3, rejected: [] });
  const baseless = {
    ...sent[2],
    outline: { ...sent[2].outline, base: { ...sent[2].outline.base, tag: "AnotherTag_" } },
  };
  expect(await post([baseless])).toEqual({ accepted: 0, duplicates: 1, rejected: [] });
  await diagnoseQueued(db, { log });
  await expectAsWhole(events);
});

test("nothing builds on a second report of a call, whose outline may be another", async () => {
  const events = take("healthy", 2);
  await post([{ ...events[0], outline: { ...events[0].outline, system: [], tag: "AnotherTag_" } }]);
  expect(await post(asDeltas(events))).toEqual({ accepted: 0, duplicates: 1, rejected: [], resend: [1] });
});

test.each<[string, (outline: any) => unknown]>([
  ["a run past the end of its base", (outline) => outline.messages.push([0, 99])],
  ["more characters than an outline may have", (outline) => outline.messages.push(...Array(19_000).fill([0, 1]))],
])("%s costs only that outline and those that build on it", async (_, spoil) => {
  const chat = new Chat().say(["a", "b", "c", "d"].map((text) => ({ type: "text", text }))).turns(2);
  const [sent, sound] = [asDeltas(chat.events), take("dated prompt", 3)];
  spoil(sent[1].outline);
  expect(await post([...sent, ...sound])).toMatchObject({ accepted: 6 });
  const logged: string[] = [];
  await diagnoseQueued(db, { log: { error: ({ call }: any) => logged.push(call) } });
  expect(logged).toEqual([sent[1].id, sent[2].id]);
  await expectAsWhole(sound);
  expect(await post([buildingOn(chat.say().events[3], chat.events[2])])).toMatchObject({ resend: [0] });
});

test.each<[string, object]>([
  ["no base", { base: undefined }],
  ["a run of no lines", { messages: [[0, 0]] }],
  ["a run that is no pair of numbers", { messages: [["0", 1]] }],
  ["more lines than an outline may have", { messages: [[0, 20_001]] }],
])("a delta with %s counts as a call without an outline", async (_, fields) => {
  const sent = asDeltas(take("healthy", 2));
  Object.assign(sent[1].outline, fields);
  expect(await post(sent)).toEqual({ accepted: 2, duplicates: 0, rejected: [] });
  expect(await rows(db, sql`select outlined_calls from calls where id = ${sent[1].id}`)).toEqual([
    { outlined_calls: null },
  ]);
});
