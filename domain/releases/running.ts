/** A conversation that is still running may yet break, so it is no evidence that a release is good. */
import { MINUTE_MS } from "../time";

/** The size of one conversation. */
export interface Length {
  turns: number;
  longestPauseMs: number;
}

/** What it takes for a conversation to have shown all that it will: so many turns, or so long a pause. */
export interface Ending {
  turns: number;
  idleMs: number;
}

const LONGEST_WAIT_MS = 15 * MINUTE_MS;
/** From this many that should have reached a length, it is no chance if under half as many have. */
const TELLING = 10;

function quantile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1] ?? 0;
}

const turnsAt = (lengths: readonly Length[], share: number): number =>
  quantile(
    lengths.map(({ turns }) => turns),
    share,
  );

/** It goes by the baseline's conversations. Without any, only a pause ends one. */
export function endingOf(baseline: readonly Length[], own: readonly Length[]): Ending {
  const pauses = [baseline, own].map((lengths) =>
    quantile(
      lengths.map(({ longestPauseMs }) => longestPauseMs),
      0.95,
    ),
  );
  return {
    turns: baseline.length > 0 ? turnsAt(baseline, 0.95) : Number.MAX_SAFE_INTEGER,
    idleMs: Math.min(2 * Math.max(...pauses), LONGEST_WAIT_MS),
  };
}

/** A length that the baseline's conversations often reach, and these far more rarely come within a call of. */
export function unreachedLength(baseline: readonly Length[], own: readonly Length[]): number | undefined {
  const reaching = (lengths: readonly Length[], least: number): number =>
    lengths.filter(({ turns }) => turns >= least).length;
  return [turnsAt(baseline, 0.5), turnsAt(baseline, 0.9)].find((turns) => {
    const expected = (own.length * reaching(baseline, turns)) / baseline.length;
    return expected >= TELLING && reaching(own, turns - 1) < expected / 2;
  });
}
