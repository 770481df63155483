import { sql } from "drizzle-orm";
import { describe, expect, test } from "vitest";
import { listCauses } from "@/db/causes/list-causes";
import { rows } from "@/db/client";
import { dropOldDiagnosis, eraseAccountDiagnosis } from "@/db/diagnosis/removal";
import { queryMetrics } from "@/db/metrics/query-metrics";
import { diagnoseQueued } from "@/diagnosis/worker";
import { compareCalls } from "@/diagnosis/worker/compare-calls";
import { DIAGNOSIS_LIMITS } from "@/diagnosis/worker/limits";
import { DAY_MS } from "@/domain/time";
import { freshDatabase } from "../support/database";
import { storeEvents } from "../support/events";
import { Chat, compacted, conversationsOf, deliver, findingsOf, START, storedFindings, text, thread } from "./support";

const { db } = await freshDatabase();

const singly = (events: any[]) => events.map((event) => [event]);
const keyOf = (event: any) => ({ id: event.id, time: Date.parse(event.time) });
const scopeOf = (service: string, from = 0) => ({
  from: from || START - 9 * DAY_MS,
  to: START + DAY_MS,
  filters: { service: [service] },
});

function broken(labels: Record<string, string> = {}, time = START) {
  const chat = Object.assign(new Chat(), { labels, time }).turns(2);
  chat.request.system[1].text = "Today is Tuesday.";
  return chat.turns(2);
}

test("a late event revises a finding", async () => {
  const { events } = broken({ service: "late" });
  await deliver(db, [events[3]]);
  expect(await storedFindings(db, events)).toMatchObject([{ call: 3, cause: "unknown", stale: 2 }]);
  await deliver(db, [events[2]]);
  expect(await storedFindings(db, events)).toMatchObject([{ call: 2, cause: "unknown", stale: 2 }]);
  await deliver(db, [events[0]], [events[1]], events);
  expect(await storedFindings(db, events)).toEqual(findingsOf(events));
  const { rows: totals } = await queryMetrics(db, scopeOf("late"));
  expect(totals).toMatchObject([{ calls: 4, breaks: 1, newly_stale_blocks: 2, stripped_blocks: 0 }]);
  expect(await rows(db, sql`select conversation from findings where call_id = ${events[2].id}`)).toEqual([
    { conversation: events[0].id },
  ]);
});

test("threads and compaction are judged alike when their calls arrive last first", async () => {
  const edited = thread(3);
  edited.messages[2].content[0].text = "Other";
  for (const { events } of [edited.say(), compacted(4, 6).turns(2)]) {
    await deliver(db, ...singly(events.toReversed()));
    expect(findingsOf(events)).toHaveLength(1);
    expect(await storedFindings(db, events)).toEqual(findingsOf(events));
  }
});

test("past the limit of a lineage, the next call starts another, which is diagnosed", async () => {
  const chat = new Chat({ model: "claude-opus-5" }).turns(2);
  await deliver(db, chat.events);
  const calls = DIAGNOSIS_LIMITS.lineageCalls;
  await db.execute(sql`update lineages set calls = ${calls} where first_call_id = ${chat.events[0].id}`);
  chat.say().request.tools.pop();
  await deliver(db, ...singly(chat.say().events.slice(2)));
  expect(await conversationsOf(db, chat.events)).toHaveLength(2);
  expect(await storedFindings(db, chat.events)).toMatchObject([{ call: 3, cause: "tool_set_changed", stale: 1 }]);
});

describe("linking", () => {
  const long = (turn: number) => text(`Answer ${turn}. ${"It goes on. ".repeat(12)}${Math.random()}`);
  const SHAPES: Record<string, () => Chat> = {
    "a window": () => {
      const chat = new Chat();
      for (let turn = 0; turn < 4; turn++) chat.say().messages.splice(0, chat.messages.length - 2);
      return chat;
    },
    "a summary that keeps one tool call, without thinking": () => {
      const chat = new Chat().say().useTool().stripThinking();
      chat.messages.splice(0, 3, { role: "user", content: "So far: …" });
      chat.messages.pop();
      return chat.answer();
    },
    "short answers without thinking": () =>
      new Chat()
        .say(undefined, [text("1")])
        .say("a", [text("2")])
        .say("b", [text("3")]),
    "a window over text alone": () => {
      const chat = new Chat();
      for (let turn = 0; turn < 4; turn++)
        chat.say(undefined, [long(turn)]).messages.splice(0, chat.messages.length - 2);
      return chat;
    },
    "a 400 for a window over short answers, and its retry without thinking": () => {
      const chat = new Chat({ thinking: { type: "adaptive" } }).say(undefined, ["thinking", text("1")]);
      chat.say(undefined, ["thinking", text("2")]).messages.splice(0, 2);
      return chat.say().stripThinking().answer();
    },
    "a thread": () => thread(4),
    "a compaction that keeps nothing else": () => compacted(8, 8).say(),
    "a pause of several days": () => {
      const chat = Object.assign(new Chat(), { time: START - 5 * DAY_MS }).turns(2);
      return Object.assign(chat, { time: START }).say();
    },
  };

  test.each(Object.entries(SHAPES))("one conversation across %s, in either order", async (_, make) => {
    for (const order of [(events: any[]) => events, (events: any[]) => events.toReversed()]) {
      const { events } = make();
      await deliver(db, ...singly(order(events)));
      expect(await conversationsOf(db, events)).toEqual([events[0].id]);
    }
  });

  test("conversations that open alike stay apart", async () => {
    const example = [
      { role: "user", content: "An example" },
      { role: "assistant", content: [{ type: "tool_use", id: "example_1", name: "search", input: {} }] },
      { role: "user", content: [{ type: "tool_result", tool_use_id: "example_1", content: "None" }] },
      { role: "assistant", content: "Nothing found." },
    ];
    const chats = [0, 1, 2].map((index) =>
      Object.assign(new Chat({ messages: structuredClone(example) }), { time: START + index * 60_000 })
        .say("Hi", [text("Hello!")])
        .turns(2),
    );
    const events = chats.flatMap((chat) => chat.events);
    await deliver(db, ...singly(events));
    expect(await conversationsOf(db, events)).toEqual(chats.map((chat) => chat.events[0].id).sort());
  });

  test("calls without a label take their conversation's", async () => {
    const chat = Object.assign(new Chat(), { labels: { conversation: "c-17" } }).say();
    await deliver(db, ...singly(Object.assign(chat, { labels: {} }).turns(2).events.toReversed()));
    expect(await conversationsOf(db, chat.events)).toEqual(["c-17"]);
  });
});

test("causes are counted in the range, and first seen regardless of it", async () => {
  const old = broken({ service: "causes", release: "1.4.0" }, START - 3 * DAY_MS);
  const recent = [1, 2].map(() => broken({ service: "causes", release: "1.5.0" }));
  const windowed = Object.assign(new Chat(), { labels: { service: "causes", release: "1.5.0" } }).turns(2);
  for (let turn = 0; turn < 3; turn++) windowed.messages.splice(0, 2) && windowed.say();
  await deliver(
    db,
    [old, ...recent, windowed].flatMap((chat) => chat.events),
  );
  expect((await listCauses(db, scopeOf("causes", START))).rows).toMatchObject([
    {
      cause: "system_rerendered",
      path: "system.1",
      breaks: 2,
      conversations: 2,
      first_release: "1.4.0",
      first_seen: old.events[2].time,
    },
    { cause: "rolling_truncation", path: null, breaks: 3, conversations: 1, first_release: "1.5.0" },
  ]);
});

test("the last good and first bad outlines are aligned, without digests", async () => {
  const chat = new Chat().useTool();
  chat.messages[2].content[0].content = "[cleared]";
  const { events } = chat.say();
  await deliver(db, events);
  const aligned = await compareCalls(db, keyOf(events[1]), keyOf(events[2]));
  expect(aligned?.filter((row) => row.change !== "same")).toMatchObject([
    { change: "changed", before: { kind: "tool_result" }, after: { path: "messages.2.content.0" } },
    { change: "appended", after: { path: "messages.4.content.0", role: "user" } },
  ]);
  const digests = JSON.stringify(events[2].outline.messages).match(/(?<= .)[\w-]{11}/g) ?? [];
  expect(digests.length).toBeGreaterThan(5);
  for (const digest of digests) expect(JSON.stringify(aligned)).not.toContain(digest);
});

test("an outline that cannot be diagnosed is logged, and holds up no other", async () => {
  const { events } = broken();
  const bad = new Chat().say().events;
  await storeEvents(db, [...bad, ...events]);
  await db.execute(sql`update diagnosis_queue set outline = '{"messages": 7}' where call_id = ${bad[0].id}`);
  const logged: any[] = [];
  await diagnoseQueued(db, { log: { error: (details) => logged.push(details) } });
  expect(logged).toMatchObject([{ call: bad[0].id }]);
  expect(await storedFindings(db, events)).toEqual(findingsOf(events));
});

test("a batch whose connection dies is done again, once", async () => {
  const { events } = broken();
  await storeEvents(db, events);
  await db.transaction(async (tx) => {
    // The worker has taken its batch and stored its outlines by the time that it waits for this lock.
    await tx.execute(sql`lock table findings in share mode`);
    const failed = expect(diagnoseQueued(db)).rejects.toThrow();
    const kill = sql`select pg_terminate_backend(pid) from pg_stat_activity
      where datname = current_database() and wait_event = 'relation'`;
    await expect.poll(() => rows(db, kill), { timeout: 60_000 }).toHaveLength(1);
    await failed;
  });
  await Promise.all([diagnoseQueued(db), diagnoseQueued(db)]);
  expect(await storedFindings(db, events)).toEqual(findingsOf(events));
  expect(await rows(db, sql`select calls from lineages where first_call_id = ${events[0].id}`)).toEqual([{ calls: 4 }]);
});

test("findings outlive their outlines, and a conversation goes on past them", async () => {
  const chat = broken({}, START - 8 * DAY_MS);
  await deliver(db, Object.assign(chat, { time: START }).say().events);
  await dropOldDiagnosis(db, { outlines: START - 7 * DAY_MS, rollups: 0 });
  expect(await compareCalls(db, keyOf(chat.events[1]), keyOf(chat.events[2]))).toBeUndefined();
  chat.say().request.tools.pop();
  await deliver(db, chat.say().events.slice(5));
  expect(await storedFindings(db, chat.events)).toMatchObject([
    { call: 2, cause: "system_rerendered", stale: 2 },
    { call: 6, cause: "tool_set_changed", stale: 4 },
  ]);
  expect(await conversationsOf(db, chat.events)).toEqual([chat.events[0].id]);
});

test("erasing an account leaves another's part of a conversation whole", async () => {
  const chat = Object.assign(new Chat(), { labels: { account: "gone", conversation: "private" } }).turns(2);
  Object.assign(chat, { labels: { account: "kept" } }).request.tools.pop();
  await deliver(db, chat.turns(2).events, broken({ account: "gone" }).events);
  await storeEvents(db, broken({ account: "gone" }).events);
  await db.transaction((tx) => eraseAccountDiagnosis(tx, "gone"));

  for (const table of ["diagnosis_queue", "outlines", "lineages", "lineage_tips", "findings"]) {
    const dump = JSON.stringify(await rows(db, sql`select * from ${sql.identifier(table)}`));
    for (const trace of ['"gone"', '"private"', chat.events[0].id, chat.events[1].id])
      expect(dump).not.toContain(trace);
  }
  chat.request.system = "Changed";
  await deliver(db, chat.say().events.slice(4));
  expect(await storedFindings(db, chat.events)).toMatchObject([
    { call: 2, cause: "tool_set_changed" },
    { call: 4, cause: "system_rerendered", stale: 2 },
  ]);
});

test("storage for each call does not grow with the conversation, even under a window and a dated prompt", async () => {
  const charsPerCall = async (turns: number) => {
    const chat = new Chat();
    for (let turn = 0; turn < turns; turn++) {
      chat.say().request.system = `It is ${turn} o'clock.`;
      if (turn % 3 === 2) chat.messages.splice(0, 2);
    }
    await deliver(db, chat.events.slice(turns / 2), chat.events.slice(0, turns / 2));
    const [row] = await rows<{ chars: number }>(
      db,
      sql`select avg(length(compact) + 8 * cardinality(anchors))::int as chars from outlines
        where call_id in ${chat.events.map(({ id }) => id)}`,
    );
    return row?.chars as number;
  };
  expect(await charsPerCall(120)).toBeLessThan(1.1 * (await charsPerCall(20)));
});

test("a history of 5,000 messages is diagnosed", async () => {
  const filler = Array.from({ length: 5_000 }, (_, index) => ({
    role: index % 2 ? "assistant" : "user",
    content: `${index}`,
  }));
  const chat = new Chat({ messages: filler }).turns(2);
  chat.messages[4_000].content = "Other";
  await deliver(db, ...singly(chat.say().events));
  expect(await storedFindings(db, chat.events)).toMatchObject([
    { cause: "text_rewritten", path: "messages.4000.content.0", stale: 2 },
  ]);
});
