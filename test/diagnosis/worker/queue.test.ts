import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { rows } from "@/db/client";
import { diagnoseQueued } from "@/diagnosis/worker";
import { freshDatabase } from "../../support/database";
import { storeEvents } from "../../support/events";
import { liveDelivery, log, take } from "../live";

const { db } = await freshDatabase();
const { deliver, waiting, lineagesOf, expectAsWhole } = liveDelivery(db);

const damageOutline = ({ id }: any) =>
  db.execute(sql`update outlines set record = substring(record for 20) where call_id = ${id}`);

test("a conversation whose stored outlines are damaged is logged, and holds up no other", async () => {
  const [damaged, sound] = [take("healthy", 4), take("dated prompt", 4)];
  await deliver([[...damaged.slice(0, 2), ...sound.slice(0, 2)]]);
  await damageOutline(damaged[1]);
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
    await damageOutline(damaged[1]);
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
  await damageOutline(damaged[1]);
  await storeEvents(db, [damaged[2], ...sound]);
  await db.execute(sql`update diagnosis_queue set shard = (call_id = ${damaged[2].id})::int`);
  const batches: string[] = [];
  const onBatch = ({ shards, calls }: any) => batches.push(`${calls} of ${shards.toSorted()}`);
  await diagnoseQueued(db, { onBatch });
  expect(batches.toSorted()).toEqual(["1 of 1", "40 of 0", "41 of 0,1"]);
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
  await expect(diagnoseQueued(db, { log, onBatch, limits: { weight: 4_000 } })).rejects.toBe(stop);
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
