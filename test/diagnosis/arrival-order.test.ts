import { expect, test } from "vitest";
import { DAY_MS, toIso } from "@/domain/time";
import { freshDatabase } from "../support/database";
import { seeded } from "../support/random";
import { buildingOn, liveDelivery, tagged } from "./live";
import { converse } from "./random-conversation";
import { type Random, UPHEAVALS } from "./random-edits";
import { SEEDS, START, thread } from "./support";

const { db } = await freshDatabase();
const { deliver, expectAsWhole } = liveDelivery(db);

const CONVERSATIONS = 16;

/** Some are labelled, some cross midnight, some lose calls, and on some a clock is behind. */
function messy(random: Random, label: string) {
  const { events } = random.chance(0.1) ? thread(6).say() : converse(random, 10, UPHEAVALS).chat;
  const labels = random.pick([{}, {}, { conversation: label }, { user: label }]);
  const shift = random.pick([0, 0, -DAY_MS, -8_000]);
  const lost = random.pick([0, 0.05, 0.2]);
  const skewed = random.pick([0, 0, 0.1]);
  return events
    .map((event) => {
      const time = Date.parse(event.time) + shift - (random.chance(skewed) ? 1_500 : 0);
      return { ...event, ...labels, account: label, time: toIso(time) };
    })
    .filter(() => !random.chance(lost));
}

/** Each gives the round in which a call arrives. */
const ORDERS: Record<string, (random: Random, call: number) => number> = {
  "live, and now and then late": (random, call) => call + (random.chance(0.15) ? 1 + random.below(8) : 0),
  "last first": (_, call) => 100 - call,
  shuffled: (random) => random.below(12),
};

test.each(SEEDS.flatMap((seed) => Object.keys(ORDERS).map((order) => [order, seed] as const)))(
  "calls that arrive %s get the findings and the links that `check` gives them (seed %i)",
  async (order, seed) => {
    const random = seeded(2000 + 10 * seed + order.length);
    const conversations = Array.from({ length: CONVERSATIONS }, (_, index) =>
      messy(random, `${order} ${seed} ${index}`),
    );
    const rounds: any[][] = [];
    for (const events of conversations) {
      const arrivals = events.map((event, call) => ({ event, round: ORDERS[order]?.(random, call) as number }));
      const sent: any[] = [];
      for (const { event, round } of arrivals.sort((a, b) => a.round - b.round)) {
        // Whatever the sender builds on must make no difference.
        const base = random.pick([sent.at(-1), sent.at(-1), sent[random.below(sent.length)], undefined]);
        rounds[round] = [...(rounds[round] ?? []), base ? buildingOn(event, base) : tagged(event)];
        sent.push(event);
      }
    }
    await deliver(rounds.filter(Boolean), {}, 1 + (seed % 2));
    expect(conversations.flat().some(({ time }) => Date.parse(time) < START)).toBe(true);
    for (const [index, events] of conversations.entries()) await expectAsWhole(events, `conversation ${index}`);
  },
);
