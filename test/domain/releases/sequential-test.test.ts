import { expect, test } from "vitest";
import { conversationsNeeded, testShares } from "@/domain/releases/sequential-test";
import { shareGiven } from "./polling";

const of = (affected: number, conversations: number) => ({ affected, conversations });

test.each([
  [of(20, 100), of(20, 1000), "worse"],
  [of(10, 500), of(20, 1000), "no_worse"],
  [of(0, 5), of(20, 1000), "undecided"],
  [of(0, 0), of(20, 1000), "undecided"],
  [of(2, 2), of(1, 2), "undecided"],
  // A certain rise, and smaller than the tolerance.
  [of(3000, 100_000), of(1000, 100_000), "no_worse"],
  [of(0, 40), of(100, 100), "no_worse"],
  [of(3, 10), undefined, "worse"],
  [of(0, 10), undefined, "undecided"],
  [of(0, 120), undefined, "no_worse"],
  [of(50, 50), of(0, 0), "undecided"],
])("%j against %j is %s", (release, baseline, verdict) => {
  expect(testShares(release, baseline, 0.05)).toBe(verdict);
});

test("polled after every conversation, it is seldom wrong and soon right", () => {
  const canary = { before: 0.02, baseline: 1000, stops: true };
  expect(
    shareGiven({ ...canary, after: 0.02, conversations: 300, verdict: "worse", stops: false }, 300, 1),
  ).toBeLessThanOrEqual(0.01);
  expect(shareGiven({ ...canary, after: 0.2, conversations: 100, verdict: "worse" }, 300, 2)).toBeGreaterThanOrEqual(
    0.9,
  );
  expect(
    shareGiven({ ...canary, after: 0.02, conversations: 500, verdict: "no_worse" }, 300, 3),
  ).toBeGreaterThanOrEqual(0.9);
});

test("the traffic that it asks for decides it, and half of that does not", () => {
  const more = conversationsNeeded(of(0, 10), of(20, 1000), 0.05) as number;
  expect(testShares(of(0, 10 + more), of(20, 1000), 0.05)).toBe("no_worse");
  expect(testShares(of(0, 10 + Math.floor(more / 2)), of(20, 1000), 0.05)).toBe("undecided");
  expect(conversationsNeeded(of(5, 10), of(0, 2), 0.05)).toBeNull();
});
