import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { rows } from "@/db/client";
import { compareCalls } from "@/db/diagnosis/histories";
import { eraseAccount, eraseUser } from "@/db/erasure";
import { diagnoseQueued } from "@/diagnosis/worker";
import { asDeltas, keyOf, liveDelivery, log } from "../diagnosis/live";
import { digestsIn, storedAmong } from "../diagnosis/stored-digests";
import { Chat, image, storedFindings, text, tool } from "../diagnosis/support";
import { freshDatabase } from "../support/database";
import { storeEvents } from "../support/events";

const { db } = await freshDatabase();
const { deliver, lineagesOf, expectAsWhole } = liveDelivery(db);

test("no digest is stored as it was sent, in the queue or afterwards", async () => {
  const chat = new Chat({ thinking: { type: "adaptive", display: "summarized" } });
  chat.request.tools.push(tool("later", { defer_loading: true }));
  const picture = { type: "image", source: { type: "url", url: "https://example.test/a" } };
  chat.useTool([image("AAAA"), picture, { type: "tool_reference", tool_name: "later" }]).say().request.system =
    "Changed";
  const digests = digestsIn(chat.say().events);
  expect(digests.size).toBeGreaterThan(20);
  await storeEvents(db, asDeltas(chat.events));
  expect(await storedAmong(db, digests, "sent")).toEqual([]);
  await diagnoseQueued(db, { log });
  expect(await storedAmong(db, digests, "sent")).toEqual([]);
  expect(await storedAmong(db, digests, "keyed")).toHaveLength(digests.size);
  await expectAsWhole(chat.events);
});

test("erasing one of five users who were greeted alike leaves the others' outlines", async () => {
  const chats = [0, 1, 2, 3, 4].map((user) =>
    Object.assign(new Chat(), { labels: { account: "greeted", user: `stranger ${user}` } })
      .say("hi", [text("Hello!")])
      .turns(2),
  );
  // One process sends them all, and each builds on whichever call came before.
  await deliver([asDeltas(chats.flatMap(({ events }) => events))]);
  await eraseUser(db, "stranger 0");
  for (const { events } of chats.slice(1)) await expectAsWhole(events);
  expect(await lineagesOf((chats[0] as Chat).events)).toEqual([]);
});

const WAYS = {
  user: { mine: { user: "leaver" }, theirs: { user: "colleague" }, erase: () => eraseUser(db, "leaver") },
  account: { mine: { account: "leaver" }, theirs: { account: "colleague" }, erase: () => eraseAccount(db, "leaver") },
};

test.each(Object.entries(WAYS).flatMap(([way, how]) => [0, 3, 7].map((diagnosed) => [way, diagnosed, how] as const)))(
  "erasing a %s of a shared conversation, with %i of its calls diagnosed, takes only what they alone sent",
  async (_, diagnosed, { mine, theirs, erase }) => {
    const chat = new Chat();
    const as = (labels: object) => Object.assign(chat, { labels: { account: "shared", ...labels } });
    as({ ...mine, conversation: "private" }).turns(2);
    as(theirs).say();
    // A question that is taken back, so that nobody else ever sends it.
    as(mine)
      .say("Something private", ["thinking", text("A private answer")])
      .messages.splice(-2);
    as(theirs).say();
    as(mine).say();
    as(theirs).request.tools.pop();
    const sent = asDeltas(chat.say().events);
    await deliver([sent.slice(0, diagnosed)]);
    await storeEvents(db, sent.slice(diagnosed));
    await erase();
    await diagnoseQueued(db, { log });

    const kept = [2, 4, 6].map((call) => chat.events[call]);
    const erased = chat.events.filter((event) => !kept.includes(event));
    const theirDigests = digestsIn(kept);
    const onlyMine = [...digestsIn(erased)].filter((digest) => !theirDigests.has(digest));
    expect(onlyMine.length).toBeGreaterThanOrEqual(3);
    expect(await storedAmong(db, onlyMine, "keyed")).toEqual([]);
    expect(await storedAmong(db, [...erased.map(({ id }) => id), "leaver", "private"], "sent")).toEqual([]);

    expect(await lineagesOf(kept)).toMatchObject([{ calls: 3, first_call_id: kept[0].id, label: null }]);
    expect(await storedFindings(db, kept)).toMatchObject([{ call: 2, cause: "tool_set_changed" }]);
    const aligned = await compareCalls(db, keyOf(kept[0]), keyOf(kept[2]));
    expect(aligned?.filter(({ change }) => change !== "same" && change !== "appended")).toMatchObject([
      { section: "tools", change: "removed" },
    ]);
    chat.request.system = "Changed";
    await deliver([asDeltas(chat.say().events).slice(-1)]);
    expect(await storedFindings(db, chat.events.slice(-1))).toMatchObject([{ cause: "system_rerendered", stale: 1 }]);
    expect(await rows(db, sql`select from diagnosis_queue`)).toEqual([]);
  },
);
