import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { rows } from "@/db/client";
import { readHeads } from "@/db/diagnosis/lineages";
import { fromCompact } from "@/diagnosis/worker/compact";
import { compareCalls } from "@/diagnosis/worker/compare-calls";
import { DIAGNOSIS_LIMITS } from "@/diagnosis/worker/limits";
import { unpackLineage } from "@/diagnosis/worker/packing";
import { readLineages } from "@/diagnosis/worker/segments";
import { grouped } from "@/domain/grouped";
import { freshDatabase } from "../support/database";
import { seeded } from "../support/random";
import { liveDelivery, singly, take } from "./live";
import { SEEDS } from "./support";

const { db } = await freshDatabase();
const { deliver, lineagesOf, expectAsWhole } = liveDelivery(db);

/** Turn 110 of a conversation with dated results passes it. */
const limits = { ...DIAGNOSIS_LIMITS, replayBytes: 200_000, tipCalls: 4 };
const keyOf = ({ id, time }: any) => ({ id, time: Date.parse(time) });

async function replayedIds(events: any[]) {
  const ids = (await lineagesOf(events)).map(({ id }) => Number(id));
  return (await readLineages(db, await readHeads(db, ids), limits)).flatMap(unpackLineage).map(({ id }) => id);
}

test("a conversation that stores more than a replay may read stays one, and only an excerpt is read", async () => {
  const events = take("dated results", 180);
  await deliver([events.slice(0, 60)], { limits });
  expect(await replayedIds(events)).toHaveLength(60);
  await deliver([events.slice(60, 170)], { limits });
  expect(await deliver(singly(events.slice(170)), { limits })).toEqual({ resumed: 10, replayed: 0 });

  const [lineage, ...others] = await lineagesOf(events);
  expect(others).toEqual([]);
  expect(lineage.bytes).toBeLessThan(2 * limits.replayBytes);
  await expectAsWhole(events);
  const read = await replayedIds(events);
  expect(read.length).toBeGreaterThan(5);
  expect(read.length).toBeLessThan(25);
  expect(read).toEqual(events.slice(-read.length).map(({ id }) => id));
});

test.each([1, 2])("past that limit, late calls and lost tips change no finding (seed %i)", async (seed) => {
  const random = seeded(seed);
  const events = take("dated results", 160);
  if (seed === 2) for (const event of events) event.input_transformations = undefined;
  await deliver([events.slice(0, 120)], { limits });
  let replayed = 0;
  for (let turn = 120; turn < events.length; turn += 4) {
    if (random.chance(0.3)) await db.execute(sql`truncate lineage_tips`);
    const arrivals = events.slice(turn, turn + 4).map((event) => ({ event, at: random.next() }));
    replayed += (await deliver(singly(arrivals.sort((a, b) => a.at - b.at).map(({ event }) => event)), { limits }))
      .replayed;
  }
  expect(replayed).toBeGreaterThan(10);
  expect(await lineagesOf(events)).toHaveLength(1);
  await expectAsWhole(events);
});

test("an old break in such a conversation can still be compared with its origin", async () => {
  const events = take("dated results", 140);
  await deliver([events], { limits });
  for (const turn of [3, 80, 139]) {
    const aligned = await compareCalls(db, keyOf(events[turn - 1]), keyOf(events[turn]), limits);
    expect(aligned?.find(({ change }) => change === "changed")?.after?.path).toBe("messages.0.content.0");
  }
  const apart = await compareCalls(db, keyOf(events[2]), keyOf(events[139]), limits);
  expect(apart).toEqual(await compareCalls(db, keyOf(events[2]), keyOf(events[139])));
  expect(apart).toBeDefined();
});

test("a replay of an excerpt does not store the older calls' anchors again", async () => {
  const events = take("dated results", 141);
  await deliver([events.slice(0, 140)], { limits });
  await db.execute(sql`truncate lineage_tips`);
  expect(await deliver([events.slice(140)], { limits })).toEqual({ resumed: 0, replayed: 1 });
  const stored = sql`select cardinality(anchors) as anchors from outlines where call_id = ${events[140].id}`;
  expect(await rows(db, stored)).toEqual([{ anchors: 2 }]);
});

test("calls that come very late, alone or among new ones, take their place in it", async () => {
  const events = take("dated results", 160);
  const late = [20, 21, 70, 100];
  await deliver([events.slice(0, 150).filter((_, turn) => !late.includes(turn))], { limits });
  await deliver([[events[70]], [events[100], events[150], events[21], events[20]]], { limits });
  await deliver(singly(events.slice(151, 155)), { limits });
  await db.execute(sql`truncate lineage_tips`);
  await deliver(singly(events.slice(155)), { limits });
  expect(await lineagesOf(events)).toHaveLength(1);
  await expectAsWhole(events);
});

test("a fork from one of its old turns gets its cause, and both branches go on", async () => {
  const events = take("dated results", 150);
  await deliver([events.slice(0, 140)], { limits });
  const time = new Date(Date.parse(events[139].time) + 500).toISOString();
  const fork = { ...events[30], id: "msg_fork", time, outline: { ...events[30].outline, response: undefined } };
  const answer = { ...events[31], id: "msg_fork_2", time, outline: { ...fork.outline, tools: [] } };
  await deliver([[fork], [answer], ...singly(events.slice(140))], { limits });
  const all = [...events, fork, answer];
  expect(await lineagesOf(all)).toHaveLength(1);
  await expectAsWhole(all);
});

test("the API's first report does not count again what went stale before the excerpt", async () => {
  const events = take("dated results", 143);
  for (const event of events.slice(0, 141)) event.input_transformations = undefined;
  await deliver([events.slice(0, 140)], { limits });
  await db.execute(sql`truncate lineage_tips`);
  await deliver(singly(events.slice(140)), { limits });
  await expectAsWhole(events);
});

test("outlines from before there were segments open whole, and their conversation goes on", async () => {
  const events = take("dated results", 150);
  await deliver([events.slice(0, 120)]);
  const ids = sql.param(events.map(({ id }) => id));
  for (const { serial, compact } of await rows<any>(db, sql`select * from outlines where call_id = any(${ids})`)) {
    const packed = JSON.stringify(fromCompact(compact));
    await db.execute(sql`update outlines set packed = ${packed}, compact = null where serial = ${serial}`);
  }
  await db.execute(sql`truncate lineage_tips`);
  expect(await replayedIds(events)).toHaveLength(120);
  expect(await compareCalls(db, keyOf(events[99]), keyOf(events[100]), limits)).toBeDefined();
  await deliver([events.slice(120)], { limits });
  await expectAsWhole(events);
});

test.each(SEEDS)("calls that are late by any number of turns change no finding (seed %i)", async (seed) => {
  const random = seeded(3000 + seed);
  const events = take("dated results", 150);
  const lateBy = () => (random.chance(0.06) ? random.below(150) : 0);
  const arrivals = events.map((event, turn) => ({ event, round: Math.floor((turn + lateBy()) / 8) }));
  const rounds = [...grouped(arrivals, ({ round }) => round)].sort(([a], [b]) => a - b);
  await deliver(
    rounds.map(([, round]) => round.map(({ event }) => event)),
    { limits },
  );
  expect(await lineagesOf(events)).toHaveLength(1);
  await expectAsWhole(events);
});
