import { expect, test } from "vitest";
import { type Followed, follow } from "@/domain/conversations/follow";
import { checkpointsBefore, goOnAgain, makeAnew, toRunning } from "@/domain/conversations/running";
import { seeded } from "../support/random";

const THOUGHT = { type: "thinking", chars: 0 };
const TOOL = { type: "tool_use", name: "search" };
const KINDS = [
  { status: 200, counts: { calls: 1, swallowed_hidden_responses: 1 }, content: [THOUGHT, THOUGHT, TOOL] },
  { status: 200, counts: { calls: 1 }, content: [THOUGHT, TOOL] },
  { status: 200, counts: { calls: 1 }, content: [THOUGHT, { type: "text", chars: 9 }] },
  { status: 529, counts: { failed_calls: 1 }, content: [] },
];

function callAt(random: ReturnType<typeof seeded>, turn: number): any {
  const release = random.chance(0.2) ? "canary" : "stable";
  const source = { environment: "production", service: "support", release, route: "", model: "claude-opus-5-6" };
  const labels = { account: "acme", conversation: "c", source, sourceId: release, thinking_type: "adaptive" };
  return { id: `c${turn}`, time: 20_000 * turn, ...labels, ...random.pick(KINDS) };
}

/** As it would come back from the database. */
const stageOf = (calls: any[]) => JSON.parse(JSON.stringify({ conversation: follow(calls).conversation, ledgers: [] }));

const plain = ({ conversation, faults, runs }: Omit<Followed, "helpers">) =>
  JSON.parse(JSON.stringify([conversation, Object.fromEntries(faults), Object.fromEntries(runs)]));

test("going on from a checkpoint leaves the rows that all the calls would make", () => {
  const random = seeded(1);
  for (let round = 0; round < 500; round++) {
    const calls = Array.from({ length: 12 }, (_, turn) => callAt(random, turn));
    const settled = 1 + random.below(9);
    const onTime = calls.filter((_, at) => at < settled || random.chance(0.6));
    const stored = follow(onTime);

    const next: any = goOnAgain([stageOf(calls.slice(0, settled))], stageOf(onTime), calls.slice(settled));
    for (const kind of ["faults", "runs"]) {
      for (const number of next.undone[kind]) stored[kind].delete(number);
      for (const [number, row] of next[kind]) stored[kind].set(number, row);
    }
    expect(plain({ ...stored, conversation: next.conversation })).toEqual(plain(follow(calls)));
  }
});

test("a long conversation keeps two checkpoints, and a late call may use those before it", () => {
  const random = seeded(1);
  const calls = Array.from({ length: 200 }, (_, turn) => callAt(random, turn));
  let running = toRunning(stageOf(calls.slice(0, 1)));
  for (let count = 2; count <= calls.length; count++)
    running = toRunning(stageOf(calls.slice(0, count)), running.checkpoints);
  const usable = (turn: number) => checkpointsBefore(running, [calls[turn]]).map((each) => each.conversation.turns);
  expect([199, 192, 191, 128, 127].map(usable)).toEqual([[128, 192], [128, 192], [128], [128], []]);
});

test("many calls leave a checkpoint well before the last, and the same rows", () => {
  const random = seeded(1);
  const calls = Array.from({ length: 400 }, (_, turn) => callAt(random, turn));
  const made = makeAnew(calls.slice(0, 200));
  expect(plain(made)).toEqual(plain(follow(calls.slice(0, 200))));
  expect(made.checkpoints).toEqual([stageOf(calls.slice(0, 136))]);
  const again: any = goOnAgain(made.checkpoints, made, calls.slice(136));
  expect(again.checkpoints).toEqual([136, 336].map((count) => stageOf(calls.slice(0, count))));
  expect(again.conversation).toEqual(follow(calls).conversation);
});

test("a conversation that has lost an account does not go on from a checkpoint, which would keep its labels", () => {
  const random = seeded(1);
  const calls = Array.from({ length: 4 }, (_, turn) => callAt(random, turn));
  const latest = stageOf([...calls, { ...callAt(random, 4), account: "erased" }]);
  expect(goOnAgain([stageOf(calls.slice(0, 2))], latest, calls.slice(2))).toBeUndefined();
});
