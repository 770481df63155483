/** Quick digests of digests. What they are given is keyed already, so they need only spread well. */

const HIGH = 2 ** 32;

function scrambled(word: number): number {
  const once = Math.imul(word ^ (word >>> 16), 0x7feb352d);
  const twice = Math.imul(once ^ (once >>> 15), 0x846ca68b);
  return twice ^ (twice >>> 16);
}

/** A number of 51 bits, from the low 32 of each of these. */
export function joined(low: number, high: number): number {
  const mixedLow = scrambled(low ^ scrambled(high));
  return (scrambled(high ^ mixedLow) >>> 13) * HIGH + (mixedLow >>> 0);
}

/** A number of 51 bits. Stored rows hold these, so never change the arithmetic. */
export function digestOf(text: string, seed = 0): number {
  let low = seed ^ 0x243f6a88;
  let high = (seed / HIGH) ^ 0x13198a2e;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    low = Math.imul(low ^ code, 0x9e3779b1);
    high = Math.imul(high ^ code, 0x85ebca77) ^ (low >>> 15);
    low ^= high >>> 17;
  }
  return joined(low, high);
}

/** The digest of one number followed by another. The first must be a whole digest, or the result has only 32 bits. */
export function chained(first: number, second: number): number {
  return joined(scrambled(first ^ 0x452821e6) ^ second, scrambled((first / HIGH) ^ 0x38d01377) ^ (second / HIGH));
}

/** For a digest that is only ever compared with one other, where 32 bits are enough. */
export const shortened = (digest: number): number => digest >>> 0;
