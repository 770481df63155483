import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { rows } from "@/db/client";
import { dropOldDiagnosis, eraseAccountDiagnosis } from "@/db/diagnosis/removal";
import { diagnoseQueued } from "@/diagnosis/worker";
import { freshDatabase } from "../support/database";
import { storeEvents } from "../support/events";
import { type Habit, longConversation } from "../support/long-conversation";
import { seeded } from "../support/random";
import { liveDelivery, log, singly, take } from "./live";
import { converse } from "./random-conversation";
import { UPHEAVALS } from "./random-edits";
import { Chat, SEEDS, START, storedFindings, thread } from "./support";

const { db } = await freshDatabase();
const { deliver, waiting, lineagesOf, expectAsWhole } = liveDelivery(db);

test.each(SEEDS)("calls sent live, late or never give the findings of their whole lineage (seed %i)", async (seed) => {
  const random = seeded(2000 + seed);
  const conversations = Array.from({ length: 30 }, (_, index) => {
    const { chat } = converse(random, 14, UPHEAVALS);
    const labelled = chat.events.map((event) => ({ ...event, conversation: `${seed} ${index}` }));
    return labelled.filter(() => !random.chance(0.02));
  });
  const rounds: any[][] = [];
  for (const events of conversations) {
    for (const [call, event] of events.entries()) {
      const round = Math.floor(call * 0.8) + (random.chance(0.03) ? 1 + random.below(8) : 0);
      rounds[round] = [...(rounds[round] ?? []), event];
    }
  }

  const limits = { tipCalls: 2 + (seed % 4), heavyWeight: seed % 2 ? 1_500 : Infinity };
  const work = await deliver(rounds.filter(Boolean), { limits }, 1 + (seed % 2));
  await diagnoseQueued(db, { log, limits });
  expect(work.resumed).toBeGreaterThan(conversations.flat().length / 4);
  expect(work.replayed).toBeGreaterThan(conversations.flat().length / 10);
  for (const [index, events] of conversations.entries()) await expectAsWhole(events, `conversation ${index}`);
});

test.each<Habit>(["healthy", "dated prompt", "first message", "window", "dated results", "signed URL", "stripped"])(
  "a live call never reads its whole lineage: %s",
  async (habit) => {
    const events = take(habit, 50);
    await deliver([events.slice(0, 30)]);
    expect(await deliver(singly(events.slice(30)))).toEqual({ resumed: 20, replayed: 0 });
    await expectAsWhole(events);
  },
);

test("nor does a thread's continuation, or the retry of a refused attempt", async () => {
  const stuck = new Chat().turns(20);
  stuck.messages[3].content[0].signature = "cut";
  for (const { events } of [thread(24), stuck.turns(4)]) {
    await deliver([events.slice(0, 21)]);
    expect(await deliver(singly(events.slice(21)))).toEqual({ resumed: 3, replayed: 0 });
    await expectAsWhole(events);
  }
});

test("a conversation broken on each of 500 turns stays one, and a late call in it holds up no other", async () => {
  const events = take("first message", 500);
  await deliver([events.slice(0, 490), events.slice(491, 495)]);

  const other = take("dated prompt", 3);
  await deliver([[events[490], ...other], events.slice(495)], { lane: "main" });
  expect(await storedFindings(db, other)).toHaveLength(2);
  expect(await waiting()).toBe(1);

  await diagnoseQueued(db, { log, lane: "aside" });
  expect(await lineagesOf(events)).toMatchObject([{ calls: 500, unknown_origin_blocks: 0 }]);
  expect((await storedFindings(db, events)).map(({ cause, stale }) => [cause, stale])).toEqual(
    Array(499).fill(["first_message_rewritten", 1]),
  );
});

test("a conversation that a window breaks on each of 5,000 turns stays one, and each break has its cause", async () => {
  const events = take("window", 5_000);
  await deliver([events]);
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

test("a long conversation is replayed once for an edit, however far behind its calls are", async () => {
  const limits = { heavyWeight: 1_000 };
  const events = take("healthy", 34);
  for (const { outline } of events.slice(30)) outline.tools.pop();
  await deliver([events.slice(0, 30), events.slice(30, 31)], { limits, lane: "main" });
  expect(await diagnoseQueued(db, { log, limits, lane: "aside" })).toEqual({ resumed: 0, replayed: 1 });

  await storeEvents(db, events.slice(31, 32));
  await db.execute(sql`update diagnosis_queue set shard = 16`);
  await deliver(singly(events.slice(32)), { limits, lane: "main" });
  expect(await diagnoseQueued(db, { log, limits, lane: "aside" })).toEqual({ resumed: 3, replayed: 0 });
  await expectAsWhole(events);
});

const damageOutline = ({ id }: any) =>
  db.execute(sql`update outlines set compact = substring(compact for 20) where call_id = ${id}`);

test("a conversation whose stored outlines are damaged is logged, and holds up no other", async () => {
  const [damaged, sound] = [take("healthy", 4), take("dated prompt", 4)];
  await deliver([[...damaged.slice(0, 2), ...sound.slice(0, 2)]]);
  await damageOutline(damaged[0]);
  const logged: string[] = [];
  const error = ({ call }: any) => logged.push(call);
  await deliver([[...damaged.slice(2), ...sound.slice(2)]], { log: { error } });
  expect(logged).toEqual([damaged[2].id, damaged[3].id]);
  await expectAsWhole(sound);
});

test.each([200, 1_300])(
  "a damaged conversation is tried twice at most, behind %i calls of another shard",
  async (older) => {
    const [damaged, ...sound] = Array.from({ length: 1 + older / 10 }, () => take("healthy", 10));
    await deliver([damaged.slice(0, 2)]);
    await damageOutline(damaged[0]);
    await storeEvents(db, sound.flat());
    await storeEvents(db, [damaged[2]]);
    await db.execute(sql`update diagnosis_queue set shard = (call_id = ${damaged[2].id})::int`);
    const [logged, tried]: [string[], number[]] = [[], []];
    const error = ({ call }: any) => logged.push(call);
    await diagnoseQueued(db, { log: { error }, onBatch: ({ shards }) => tried.push(...shards) });
    expect(logged).toEqual([damaged[2].id]);
    expect(tried.filter((shard) => shard === 1).length).toBeLessThanOrEqual(2);
    expect(await lineagesOf(sound.flat())).toHaveLength(sound.length);
  },
);

test("a sound shard that shared a failed batch keeps its full batches", async () => {
  const [damaged, sound] = [take("healthy", 3), take("window", 40)];
  await deliver([damaged.slice(0, 2)]);
  await damageOutline(damaged[0]);
  await storeEvents(db, [damaged[2], ...sound]);
  await db.execute(sql`update diagnosis_queue set shard = (call_id = ${damaged[2].id})::int`);
  const batches: string[] = [];
  const onBatch = ({ shards, calls }: any) => batches.push(`${calls} of ${shards.toSorted()}`);
  await diagnoseQueued(db, { onBatch });
  expect(batches.toSorted()).toEqual(["1 of 1", "40 of 0", "41 of 0,1"]);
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

test("a batch that would hold too much is divided", async () => {
  const conversations = [1, 2, 3, 4].map(() => take("dated prompt", 10));
  await deliver([conversations.flatMap((events) => events.slice(1))]);
  const batches = async () => Number((await rows<any>(db, sql`select batches from diagnosis_changes`))[0].batches);
  const before = await batches();
  await deliver([conversations.map(([first]) => first)], { limits: { batchWeight: 1_000 } });
  expect((await batches()) - before).toBe(4);
  for (const events of conversations) await expectAsWhole(events);
});

test.each([30, 1_100])("a backlog of %i calls in one shard keeps no other shard waiting", async (calls) => {
  const [backlog, other] = [take("window", calls), take("dated prompt", 2)];
  await storeEvents(db, [...backlog, ...other.map((event) => ({ ...event, time: backlog.at(-1).time }))]);
  await db.execute(sql`update diagnosis_queue set shard = (call_id in (${other[0].id}, ${other[1].id}))::int`);
  const sizes: number[] = [];
  const stop = new Error("Two batches are enough");
  const onBatch = ({ calls }: { calls: number }) => {
    if (sizes.push(calls) > 2) throw stop;
  };
  await expect(diagnoseQueued(db, { log, onBatch, limits: { batchBytes: 4_000 } })).rejects.toBe(stop);
  expect(await rows(db, sql`select distinct shard from diagnosis_queue`)).toEqual([{ shard: 0 }]);
  await diagnoseQueued(db, { log });
});

test("a replica that hangs on one shard leaves the others to be diagnosed", async () => {
  const conversations = Array.from({ length: 20 }, () => take("dated prompt", 2));
  await storeEvents(db, conversations.flat());
  await db.transaction(async (tx) => {
    const [held] = await rows<any>(
      tx,
      sql`select shard, count(*)::int as calls from diagnosis_queue group by 1 limit 1`,
    );
    await tx.execute(sql`select pg_advisory_xact_lock(hashtext('bindwatch:diagnosis shard'), ${held.shard}::int)`);
    await diagnoseQueued(db, { log });
    expect(await waiting()).toBe(held.calls);
  });
  await diagnoseQueued(db, { log });
  for (const events of conversations) await expectAsWhole(events);
});

test("two replicas that each take half of a conversation leave it as one", async () => {
  const events = take("dated prompt", 4);
  await storeEvents(db, events);
  await db.execute(
    sql`update diagnosis_queue set shard = (call_id = any(${sql.param([events[2].id, events[3].id])}))::int`,
  );
  const blocked = sql`select from pg_stat_activity where datname = current_database() and wait_event = 'advisory'`;
  const workers = await db.transaction(async (tx) => {
    // Both work out their batch, and then wait for this lock to store it.
    await tx.execute(sql`select pg_advisory_xact_lock(hashtextextended('bindwatch:diagnosis', 0))`);
    await tx.execute(sql`savepoint second_half`);
    await tx.execute(sql`select pg_advisory_xact_lock(hashtext('bindwatch:diagnosis shard'), 1)`);
    const first = diagnoseQueued(db, { log });
    await expect.poll(() => rows(db, blocked), { timeout: 60_000 }).toHaveLength(1);
    await tx.execute(sql`rollback to savepoint second_half`);
    const second = diagnoseQueued(db, { log });
    await expect.poll(() => rows(db, blocked), { timeout: 60_000 }).toHaveLength(2);
    return [first, second];
  });
  await Promise.all(workers);
  expect(await lineagesOf(events)).toHaveLength(1);
  await expectAsWhole(events);
});

test("a conversation from senders of 0.1.0, without a tip and with unsharded calls in the queue, gets a tip", async () => {
  const events = take("dated prompt", 30).map((event, turn) =>
    turn < 25 ? { ...event, outline: { ...event.outline, notes: undefined } } : event,
  );
  await deliver([events.slice(0, 20)]);
  await storeEvents(db, events.slice(20, 25));
  await db.execute(sql`truncate lineage_tips; update lineages set bytes = null, size = 199999;
    update diagnosis_queue set shard = default, bytes = null`);
  await diagnoseQueued(db, { log });
  expect(await deliver(singly(events.slice(25)))).toEqual({ resumed: 5, replayed: 0 });
  await expectAsWhole(events);
});

test("a tip goes with its account, with its outlines, and after an hour's rest", async () => {
  const tipsAfter = async (remove: () => Promise<unknown>) => {
    await db.execute(sql`truncate lineage_tips`);
    await deliver([take("healthy", 20).map((event) => ({ ...event, account: "gone" }))]);
    await remove();
    return (await rows(db, sql`select from lineage_tips`)).length;
  };
  const retain = (outlines: number) => dropOldDiagnosis(db, { outlines, rollups: 0 });
  const rest = () => db.execute(sql`update lineage_tips set saved_at = now() - interval '61 minutes'`);
  expect(await tipsAfter(() => retain(0))).toBe(1);
  expect(await tipsAfter(() => db.transaction((tx) => eraseAccountDiagnosis(tx, "gone")))).toBe(0);
  expect(await tipsAfter(() => rest().then(() => retain(0)))).toBe(0);
  expect(await tipsAfter(() => retain(START + 10_000))).toBe(0);
});
