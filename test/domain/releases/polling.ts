import { DEFAULT_TOLERANCE } from "@/domain/releases/comparison";
import { testShares } from "@/domain/releases/sequential-test";
import { seeded } from "../../support/random";

export interface Canary {
  before: number;
  after: number;
  /** The baseline's conversations when the canary begins, and how many more it gains for each of the canary's. */
  baseline: number;
  baselineGrowth?: number;
  conversations: number;
  /** The verdict to look for after every conversation. */
  verdict: string;
  /** Whether the other verdict ends the polling, as it does for `gate`. */
  stops?: boolean;
}

/** The share of seeded canaries that get the verdict. */
export function shareGiven(canary: Canary, runs: number, seed: number) {
  const { chance } = seeded(seed);
  const add = (share, rate: number, count: number) => {
    for (let each = 0; each < count; each++) share.affected += Number(chance(rate));
    share.conversations += count;
    return share;
  };
  const gets = () => {
    const baseline = add({ conversations: 0, affected: 0 }, canary.before, canary.baseline);
    const release = { conversations: 0, affected: 0 };
    while (release.conversations < canary.conversations) {
      add(baseline, canary.before, canary.baselineGrowth ?? 0);
      const verdict = testShares(add(release, canary.after, 1), baseline, DEFAULT_TOLERANCE);
      if (verdict === canary.verdict) return true;
      if (verdict !== "undecided" && canary.stops) return false;
    }
    return false;
  };
  return Array.from({ length: runs }, gets).filter(Boolean).length / runs;
}
