/**
 * Compares two shares in a way that stays valid however often someone looks. It is the sequential form of universal
 * inference (Wasserman, Ramdas and Balakrishnan, PNAS 2020): the evidence against a claim is the probability of the
 * counts under a fixed prior, over their highest probability under the claim. If the claim is true, the chance that
 * this ratio ever reaches N is at most 1 in N. All probabilities here are logarithms.
 */
import gammaln from "@stdlib/math-base-special-gammaln";

export const RELEASE_VERDICTS = ["worse", "no_worse", "undecided"] as const;
export type ReleaseVerdict = (typeof RELEASE_VERDICTS)[number];

export interface Share {
  conversations: number;
  affected: number;
}

/** The most that each verdict is wrong, over all looks. */
export const ERROR_RATES = { worse: 0.01, no_worse: 0.05 } as const;

/** A release is worse if either of two shares rises, so they divide that error between them. */
const SHARES_TESTED = 2;

/** Half of the prior expects a share of a few percent, as most services have. The other half allows any share. */
const PRIORS = [
  [1, 20],
  [1, 1],
] as const;

/** Most releases change nothing, and a prior that expects one share for both sides clears them sooner. */
const UNCHANGED = 0.9;

const betaln = (a: number, b: number): number => gammaln(a) + gammaln(b) - gammaln(a + b);

function sumOf(logs: number[]): number {
  const top = Math.max(...logs);
  return top + Math.log(logs.reduce((sum, log) => sum + Math.exp(log - top), 0));
}

function underPrior({ conversations, affected }: Share): number {
  const each = PRIORS.map(([a, b]) => betaln(a + affected, b + conversations - affected) - betaln(a, b));
  return sumOf(each) - Math.log(PRIORS.length);
}

function underShare({ conversations, affected }: Share, share: number): number {
  const term = (count: number, chance: number): number => (count > 0 ? count * Math.log(chance) : 0);
  return term(affected, share) + term(conversations - affected, 1 - share);
}

/** The highest probability of the counts if the release's share is exactly `rise` above the baseline's. */
function underRise(release: Share, baseline: Share | undefined, rise: number): number {
  if (!baseline) return underShare(release, rise);
  const slope = ({ conversations, affected }: Share, share: number): number =>
    affected / share - (conversations - affected) / (1 - share);
  // The curve has one peak, so halving finds it.
  let [low, high] = [0, 1 - rise];
  for (let step = 0; step < 40; step++) {
    const middle = (low + high) / 2;
    if (slope(release, middle + rise) + slope(baseline, middle) > 0) low = middle;
    else high = middle;
  }
  const share = (low + high) / 2;
  return underShare(release, share + rise) + underShare(baseline, share);
}

export function shareOf(counts: Share | undefined): number {
  return counts?.conversations ? counts.affected / counts.conversations : 0;
}

/**
 * Without a baseline, the release is held against a share of exactly 0. A rise that is certain but smaller than the
 * tolerance is not `worse`, since more traffic would turn it into `no_worse`.
 */
export function testShares(release: Share, baseline: Share | undefined, tolerance: number): ReleaseVerdict {
  if (release.conversations === 0) return "undecided";
  const apart = underPrior(release) + (baseline ? underPrior(baseline) : 0);
  if (shareOf(release) - shareOf(baseline) >= tolerance) {
    return apart - underRise(release, baseline, 0) >= -Math.log(ERROR_RATES.worse / SHARES_TESTED)
      ? "worse"
      : "undecided";
  }
  const together = baseline && {
    conversations: release.conversations + baseline.conversations,
    affected: release.affected + baseline.affected,
  };
  const expected = together
    ? sumOf([Math.log(1 - UNCHANGED) + apart, Math.log(UNCHANGED) + underPrior(together)])
    : apart;
  const evidence = expected - underRise(release, baseline, tolerance);
  return evidence >= -Math.log(ERROR_RATES.no_worse) ? "no_worse" : "undecided";
}

const MOST_PROJECTED = 100_000;

/** About how many more conversations decide it if the release's share holds. Null when no practical number would. */
export function conversationsNeeded(release: Share, baseline: Share | undefined, tolerance: number): number | null {
  const share = shareOf(release.conversations > 0 ? release : baseline);
  for (let more = 1; more <= MOST_PROJECTED; more = Math.ceil(more * 1.1)) {
    const conversations = release.conversations + more;
    const verdict = testShares({ conversations, affected: conversations * share }, baseline, tolerance);
    if (verdict !== "undecided") return Number(more.toPrecision(2));
  }
  return null;
}
