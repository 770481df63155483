import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { rows } from "@/db/client";
import { digestKeyer } from "@/db/diagnosis/keyed-digests";
import { StoredCalls } from "@/db/diagnosis/store";
import { arrivalOf } from "@/diagnosis/calls/arrival";
import { diagnose } from "@/diagnosis/diagnose";
import { parseEvent } from "@/ingest/parse-event";
import { freshDatabase } from "../../support/database";
import { type Habit, longConversation } from "../../support/long-conversation";
import { asDeltas, buildingOn, liveDelivery, singly, tagged, take } from "../live";
import { Chat, START, storedFindings, thread } from "../support";

const { db } = await freshDatabase();
const { deliver, lineagesOf, expectAsWhole } = liveDelivery(db);

/** How many stored calls it takes to diagnose an event, and how many calls get a verdict. Nothing is stored. */
async function costOf(event: any) {
  const { call, outline } = parseEvent(JSON.parse(JSON.stringify(event))) as any;
  const store: any = new StoredCalls(db);
  const read = new Set<string>();
  for (const question of ["at", "listedUnder", "basesOf", "chainsOf", "since", "naming"]) {
    const ask = store[question].bind(store);
    store[question] = async (...wanted: unknown[]) => {
      const calls = await ask(...wanted);
      for (const { id } of calls) read.add(id);
      return calls;
    };
  }
  const { diagnosed } = await diagnose([arrivalOf(call, (await digestKeyer(db)).outline(outline))], store);
  return { read: read.size, judged: diagnosed.length };
}

test.each<Habit>(["healthy", "stripped"])("a %s call that appends reads only the call before it", async (habit) => {
  const events = take(habit, 80);
  const sent = asDeltas(events);
  await deliver([sent.slice(0, -1)]);
  expect(await costOf(sent.at(-1))).toEqual({ read: 1, judged: 1 });
  expect(await costOf(tagged(events.at(-1)))).toEqual({ read: 1, judged: 1 });
  // Another process sent the two calls between.
  expect(await costOf(buildingOn(events.at(-1), events.at(-4)))).toEqual({ read: 2, judged: 1 });
});

test("a late, refused or forked call near the end reads only the last few", async () => {
  const events = take("healthy", 80);
  await deliver([asDeltas(events.slice(0, 78))]);
  const [base, next, afterNext] = events.slice(77);
  const attempt = (outline: object, fields: object = {}) =>
    buildingOn({ ...next, id: "another", outline: { ...next.outline, ...outline }, ...fields }, base);
  const { messages } = next.outline;
  const damaged = messages.with(-2, messages.at(-2).replace(/k.{11}/, "kCutSignatur"));
  const error = { kind: "signature", hint_path: `messages.${messages.length - 2}.content.0` };
  const refused = attempt({ messages: damaged, response: undefined }, { status: 400, error });
  const forked = attempt({ messages: [...messages.slice(0, -5), "u tAnotherTurn:9"], response: "a tAnotherWord:9" });
  for (const event of [refused, forked, buildingOn(afterNext, base)]) {
    expect((await costOf(event)).read).toBeLessThanOrEqual(4);
  }
  await deliver([[buildingOn(afterNext, base)], [refused]]);
  expect((await costOf(buildingOn(next, afterNext))).read).toBeLessThanOrEqual(4);
  expect(await storedFindings(db, [refused])).toMatchObject([{ cause: "signature_changed", path: error.hint_path }]);
});

test("a thread's continuation reads only the call before it", async () => {
  const { events } = thread(24);
  await deliver([events.slice(0, -1)]);
  expect(await costOf(events.at(-1))).toEqual({ read: 1, judged: 1 });
});

test("a window reads no more as its conversation grows", async () => {
  const sent = asDeltas(take("window", 600));
  await deliver([sent.slice(0, -1)]);
  expect((await costOf(sent.at(-1))).read).toBeLessThan(120);
});

test.each<Habit>(["healthy", "dated prompt", "first message", "window", "dated results", "signed URL", "stripped"])(
  "a very late call changes the verdicts of its neighbours alone: %s",
  async (habit) => {
    const events = take(habit, 60);
    await deliver([events.slice(0, 30), events.slice(31, 50), ...singly(events.slice(50))]);
    expect((await costOf(events[30])).judged).toBeLessThanOrEqual(habit === "window" ? 23 : 3);
    await deliver([[events[30]]]);
    await expectAsWhole(events);
  },
);

test("a conversation broken on each of 500 turns stays one", async () => {
  const events = take("first message", 500);
  await deliver([asDeltas(events.slice(0, 490)), events.slice(491, 495), [events[490]], events.slice(495)]);
  expect(await lineagesOf(events)).toMatchObject([{ calls: 500, unknown_origin_blocks: 0 }]);
  expect((await storedFindings(db, events)).map(({ cause, stale }) => [cause, stale])).toEqual(
    Array(499).fill(["first_message_rewritten", 1]),
  );
});

test("a conversation that a window breaks on each of 5,000 turns stays one, and each break has its cause", async () => {
  const events = take("window", 5_000);
  await deliver([asDeltas(events)]);
  const [lineage, ...others] = await lineagesOf(events);
  expect([lineage.calls, lineage.unknown_origin_blocks, others]).toEqual([5_000, 0, []]);
  const causes = sql`select cause, count(*)::int as breaks from findings where lineage_id = ${lineage.id} group by 1`;
  expect(await rows(db, causes)).toEqual([{ cause: "tail_kept", breaks: 4_979 }]);
});

test("the whole history of turn 5,000 is within every limit", async () => {
  const turns = longConversation("dated prompt", START);
  for (let turn = 0; turn < 4_998; turn++) turns.next();
  const events = [turns.next().value, turns.next().value];
  await deliver(singly(events));
  expect(await storedFindings(db, events.slice(1))).toMatchObject([{ cause: "system_rerendered", stale: 1 }]);
});

test("a history that refers to a new deferred tool in each of 19,000 messages is diagnosed", async () => {
  const events = take("dated prompt", 2);
  const references = Array.from({ length: 19_000 }, (_, at) => `u aSameDigest_@${String(at).padStart(11, "0")}`);
  for (const event of events) {
    event.outline.messages = references.concat(event.outline.messages);
    event.input_transformations = [];
  }
  await deliver(singly(events));
  expect(await storedFindings(db, events)).toMatchObject([{ cause: "system_rerendered", stale: 1 }]);
});

test("a history of 5,000 messages whose answers were never seen is diagnosed", async () => {
  const filler = Array.from({ length: 5_000 }, (_, index) => ({
    role: index % 2 ? "assistant" : "user",
    content: `${index}`,
  }));
  const chat = new Chat({ messages: filler }).turns(2);
  chat.messages[4_000].content = "Other";
  await deliver(singly(chat.say().events));
  expect(await storedFindings(db, chat.events)).toMatchObject([
    { cause: "text_rewritten", path: "messages.4000.content.0", stale: 2 },
  ]);
});

test.each<Habit>(["healthy", "dated prompt", "window"])(
  "storage for each call does not grow with the conversation, though each sends its whole outline: %s",
  async (habit) => {
    const bytesPerCall = async (turns: number) => {
      const events = take(habit, turns);
      await deliver([events]);
      const [row] = await rows<{ bytes: number }>(
        db,
        sql`select avg(pg_column_size(outlines))::int as bytes from outlines where call_id in ${events.map(({ id }) => id)}`,
      );
      return row?.bytes as number;
    };
    expect(await bytesPerCall(400)).toBeLessThan(1.15 * (await bytesPerCall(80)));
  },
);
