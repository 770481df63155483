import betainc from "@stdlib/math-base-special-betainc";

/**
 * The chance of `observed` or more under a negative binomial with this mean: a Poisson count whose rate is itself
 * uncertain. The smaller `shape` is, the less the rate is trusted.
 */
export function chanceOfAtLeast(observed: number, mean: number, shape: number): number {
  return observed <= 0 ? 1 : betainc(mean / (mean + shape), observed, shape);
}

/** The log of how much likelier a Poisson count is under the mean `low` than under `high`. */
export function evidenceForLow(observed: number, low: number, high: number): number {
  return high - low - observed * Math.log(high / low);
}
