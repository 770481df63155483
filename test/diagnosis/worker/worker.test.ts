import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { listCauses } from "@/db/causes/list-causes";
import { rows } from "@/db/client";
import { compareCalls } from "@/db/diagnosis/histories";
import { dropOldDiagnosis } from "@/db/diagnosis/removal";
import { queryMetrics } from "@/db/metrics/query-metrics";
import { diagnoseQueued } from "@/diagnosis/worker";
import { DAY_MS } from "@/domain/time";
import { freshDatabase } from "../../support/database";
import { storeEvents } from "../../support/events";
import { keyOf, singly } from "../live";
import { Chat, compacted, conversationsOf, deliver, findingsOf, START, storedFindings, thread } from "../support";

const { db } = await freshDatabase();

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
  expect(await storedFindings(db, events)).toEqual(await findingsOf(events));
  const { rows: totals } = await queryMetrics(db, scopeOf("late"));
  expect(totals).toMatchObject([{ calls: 4, breaks: 1, newly_stale_blocks: 2, stripped_blocks: 0 }]);
  expect(await rows(db, sql`select conversation from findings where call_id = ${events[2].id}`)).toEqual([
    { conversation: events[0].id },
  ]);
});

test("threads and compaction are judged alike when their calls arrive last first", async () => {
  const edited = thread(3);
  edited.messages[2].content[0].text = "Other";
  for (const { events } of [edited.say(), compacted(4, 6).turns(2), compacted(1, 3).turns(2)]) {
    await deliver(db, ...singly(events.toReversed()));
    expect(await findingsOf(events)).toHaveLength(1);
    expect(await storedFindings(db, events)).toEqual(await findingsOf(events));
  }
});

test("calls without a label take their conversation's", async () => {
  const chat = Object.assign(new Chat(), { labels: { conversation: "c-17" } }).say();
  await deliver(db, ...singly(Object.assign(chat, { labels: {} }).turns(2).events.toReversed()));
  expect(await conversationsOf(db, chat.events)).toEqual(["c-17"]);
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
  await db.execute(sql`update diagnosis_queue set arrival = '{"messages": 7}' where call_id = ${bad[0].id}`);
  const logged: any[] = [];
  await diagnoseQueued(db, { log: { error: (details) => logged.push(details) } });
  expect(logged).toMatchObject([{ call: bad[0].id }]);
  expect(await storedFindings(db, events)).toEqual(await findingsOf(events));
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
  expect(await storedFindings(db, events)).toEqual(await findingsOf(events));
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
