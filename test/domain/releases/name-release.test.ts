import { expect, test } from "vitest";
import { nameRelease } from "@/domain/releases/name-release";
import { DAY_MS } from "@/domain/time";
import { seeded } from "../../support/random";

/** Releases r1, r2, …, a day apart, each as its affected and all its conversations. */
async function name(releases: number[][], hasAlerted = false) {
  const stints = releases.map(([affected = 0, conversations = 0], at) => ({
    ...{ release: `r${at + 1}`, shipped: at * DAY_MS, servedUntil: (at + 1) * DAY_MS, affected, conversations },
    faults: affected > 0 ? { from: at * DAY_MS, to: (at + 0.9) * DAY_MS } : undefined,
  }));
  const named = await nameRelease({ stints, hasAlerted, begunIn: async () => new Map() });
  return named?.isKnown ? [named.first.release, named.lastGood] : [];
}

const parsed = (shares: string) => shares.split(" ").map((share) => share.split("/").map(Number));

test.each([
  ["a new fault", "0/200 9/20", ["r2", "r1"]],
  ["a failed fix", "0/200 40/80 3/5", ["r2", "r1"]],
  ["a small release in the middle of a run", "0/100 2/5 5/5", ["r2", "r1"]],
  ["a rise over a standing fault", "20/1000 22/1000 30/60", ["r3", "r2"]],
  ["a fault that returns", "0/100 50/100 0/100 20/40", ["r4", "r3"]],
  ["a good release that hardly served", "0/300 0/2 10/20", ["r3", "r1"]],
  ["a release that met none by chance", "1/20 2/20 1/20 0/20 2/20", ["r1", undefined]],
  ["a first release that met none by chance", "0/20 1/20 2/20", []],
  ["one unlucky conversation of a new release", "2/40 0/20 1/1", ["r1", undefined]],
  ["a rare fault that met only the last releases", "0/300 0/300 0/300 0/300 0/300 0/300 2/300 1/300", []],
  ["no fault", "0/20 0/20", []],
])("%s", async (_, shares, expected) => {
  expect(await name(parsed(shares))).toEqual(expected);
});

/** The share of services in which a later release is blamed for a fault that every release has at one rate. */
async function shareBlamed({ oneIn, releases, size, services, hasAlerted = false }) {
  const random = seeded(releases + size);
  const draw = () => [Array.from({ length: size }).filter(() => random.chance(1 / oneIn)).length, size];
  let blamed = 0;
  for (let service = 0; service < services; service++) {
    const [since = "r1"] = await name(Array.from({ length: releases }, draw), hasAlerted);
    if (since !== "r1") blamed++;
  }
  return blamed / services;
}

test.each([
  [20, 7, 20],
  [20, 7, 100],
  [20, 40, 10],
  [300, 15, 300],
  [500, 15, 60],
])(
  "when one conversation in %i has always broken, %i releases of %i are seldom blamed",
  async (oneIn, releases, size) => {
    expect(await shareBlamed({ oneIn, releases, size, services: 1000 })).toBeLessThan(0.01);
  },
);

test.each([
  [7, 20],
  [7, 100],
  [40, 10],
])(
  "when one conversation in 20 has always broken, an incident seldom blames %i releases of %i",
  async (releases, size) => {
    expect(await shareBlamed({ oneIn: 20, releases, size, services: 300, hasAlerted: true })).toBeLessThan(0.03);
  },
);

test("a cause gives the release that its incident does, or none", async () => {
  const random = seeded(1);
  const draw = () => {
    const size = random.pick([5, 20, 100]);
    return [random.chance(0.5) ? 0 : random.below(size / 2), size];
  };
  const outcomes = new Set<string>();
  const drawn = Array.from({ length: 2000 }, () => Array.from({ length: 4 }, draw));
  for (const releases of [parsed("0/100 50/100 0/100 8/100"), ...drawn]) {
    const [ofCause, ofIncident] = [await name(releases), await name(releases, true)];
    expect([[], ofIncident]).toContainEqual(ofCause);
    outcomes.add(`${ofCause.length} ${ofIncident.length}`);
  }
  expect([...outcomes].sort()).toEqual(["0 0", "0 2", "2 2"]);
});
