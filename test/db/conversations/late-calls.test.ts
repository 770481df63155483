/** A late call takes a long conversation back to a checkpoint. That must leave what making it anew would. */
import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { rows } from "@/db/client";
import { followQueued } from "@/db/conversations/follow";
import { queueRemakes } from "@/db/conversations/queue";
import { diagnoseQueued } from "@/diagnosis/worker";
import { HOUR_MS, toIso } from "@/domain/time";
import { outlineOf } from "@/sdk/outline";
import { freshDatabase } from "../../support/database";
import { storeEvents } from "../../support/events";
import { type Habit, longConversation } from "../../support/long-conversation";
import { seeded } from "../../support/random";

const SEEDS = (process.env.MESS_SEEDS ?? "1").split(",").map(Number);
const [IN_ORDER, TURNS] = [140, 290];

const THOUGHT = { type: "thinking", chars: 0 };
const TOOL = { type: "tool_use", name: "search" };
/** A hidden update, no words at all, and words that end a silent run. */
const CONTENTS = [
  [THOUGHT, THOUGHT, TOOL],
  [THOUGHT, TOOL],
  [THOUGHT, TOOL],
  [THOUGHT, { type: "text", chars: 9 }, TOOL],
];

function play(random: ReturnType<typeof seeded>, habit: Habit, labels: object, hasOutlines = true) {
  const turns = longConversation(habit, Date.now() - 2 * HOUR_MS, labels);
  return Array.from({ length: TURNS }, (_, turn) => {
    const event: any = turns.next().value;
    const outline = hasOutlines ? event.outline : undefined;
    const answer = { ...event, outline, content: random.pick(CONTENTS), release: `1.${Math.floor(turn / 110)}` };
    const failure = {
      ...{ ...answer, id: `${answer.id}x`, time: toIso(Date.parse(answer.time) - 1), status: 529 },
      ...{ content: undefined, usage: undefined, stop_reason: undefined, input_transformations: undefined },
      outline: outline && { ...outline, response: undefined },
    };
    return turn > 0 && random.chance(0.15) ? [failure, answer] : [answer];
  });
}

const TABLES = ["conversations", "conversation_totals", "conversation_keys", "faulty_calls", "silent_runs", "findings"];

async function stored(db) {
  const read = (table: string) => rows(db, sql.raw(`select to_json(own)::text as row from ${table} as own`));
  return Promise.all(TABLES.map(async (table) => (await read(table)).map(({ row }: any) => row).sort()));
}

const remadeAt = (db) => rows<any>(db, sql`select conversation_id, remade_at from running_conversations order by 1`);

async function expectSameWhenMadeAnew(db) {
  const before = await stored(db);
  const remakes = (await remadeAt(db)).map(({ conversation_id: key }) => ({ key, dueAt: 0 }));
  await queueRemakes(db, remakes);
  await followQueued(db);
  expect(before).toEqual(await stored(db));
  expect(before.map(({ length }) => length)).not.toContain(0);
}

test.each(SEEDS)(
  "seed %i: late calls leave the same rows as calls in order, without reading all the others",
  async (seed) => {
    const { db } = await freshDatabase();
    const random = seeded(seed);
    const played = [
      play(random, "healthy", {}),
      play(random, "healthy", { conversation: undefined }),
      play(random, "healthy", {}, false),
      play(random, "dated prompt", {}),
    ];
    const batches: object[][] = Array.from({ length: 2 + Math.ceil((TURNS - IN_ORDER) / 5) + 3 }, () => []);
    for (const turns of played) {
      for (const [turn, events] of turns.entries()) {
        const onTime = turn < IN_ORDER ? Math.floor((2 * turn) / IN_ORDER) : 2 + Math.floor((turn - IN_ORDER) / 5);
        const delay = () => (turn >= IN_ORDER && random.chance(0.25) ? 1 + random.below(3) : 0);
        for (const event of events) batches[onTime + delay()]?.push(event);
      }
    }
    let first: any[] = [];
    for (const [at, batch] of batches.entries()) {
      await storeEvents(db, batch);
      await diagnoseQueued(db);
      if (at === 1) first = await remadeAt(db);
    }

    expect(first).toHaveLength(played.length);
    expect(await remadeAt(db)).toEqual(first);
    await expectSameWhenMadeAnew(db);
  },
  120_000,
);

async function deliver(db, batches: object[][]) {
  for (const batch of batches) {
    await storeEvents(db, batch);
    await diagnoseQueued(db);
  }
}

test("a sender that is always behind another does not have their conversation made anew", async () => {
  const { db } = await freshDatabase();
  const random = seeded(1);
  const [ahead = [], behind = []] = ["healthy", "dated prompt"].map((habit: any) =>
    play(random, habit, { conversation: "shared" }),
  );
  await deliver(db, [[...ahead.slice(0, 100), ...behind.slice(0, 95)].flat()]);
  const first = await remadeAt(db);
  for (let turn = 100; turn < TURNS; turn += 10)
    await deliver(db, [[...ahead.slice(turn, turn + 10), ...behind.slice(turn - 5, turn + 5)].flat()]);
  expect(await remadeAt(db)).toEqual(first);
  await expectSameWhenMadeAnew(db);
});

test.each([5, 60])("a sub-agent that was the first of %i helper calls takes turns once it goes on", async (count) => {
  const { db } = await freshDatabase();
  const start = Date.now() - HOUR_MS;
  const next = (turns: Iterator<any>) => turns.next().value;
  const leader = longConversation("healthy", start, { conversation: "shared" });
  const agents = Array.from({ length: count }, (_, at) =>
    longConversation("healthy", start + 2_000 + at, { conversation: "shared", model: "claude-sonnet-5" }),
  );
  const { system } = outlineOf({ system: "You research.", messages: [] }, undefined) as any;
  const research = (turns: Iterator<any>, event = next(turns)) => ({ ...event, outline: { ...event.outline, system } });
  const told = () => rows(db, sql`select turns, helper_calls from conversations`);
  await deliver(db, [[next(leader), next(leader), ...agents.map((agent) => research(agent))]]);
  expect(await told()).toEqual([{ turns: 2, helper_calls: count }]);
  await deliver(db, [[research(agents[0] as any)]]);
  expect(await told()).toEqual([{ turns: 3 + count, helper_calls: null }]);
});
