/** The one way to name the release that brought a fault, for causes and incidents alike. It counts conversations. */
import gammaln from "@stdlib/math-base-special-gammaln";
import { HOUR_MS, type TimeRange } from "../time";
import { type Share, shareOf } from "./sequential-test";

/** A release's time in service. `conversations` are those in which it could have shown the fault. */
export interface Stint extends Share {
  release: string;
  shipped: number;
  servedUntil: number;
  /** From its first fault to its last. */
  faults?: TimeRange;
}

export interface Evidence {
  /** Oldest first. */
  stints: readonly Stint[];
  /** When a person said that the fault was fixed. */
  fixedAt?: number;
  /** An alert has singled this fault out. */
  hasAlerted?: boolean;
  /** How many conversations each release began in a range. It is asked only about a possible rollback. */
  begunIn: (range: TimeRange) => Promise<ReadonlyMap<string, number>>;
}

export interface Named {
  /** Where the present run of faults was first seen. */
  first: Stint;
  /** False if earlier releases may have had the fault too, and met none by chance. */
  isKnown: boolean;
  lastGood?: string;
}

/** How rarely chance may make releases look free of a fault that they had. */
const BY_CHANCE = 0.02;
/** A page lists many faults, and each is a chance to blame a release wrongly. */
const FAULTS_AT_ONCE = 10;
/** Releases whose last faults are this close count as serving side by side. */
const SIDE_BY_SIDE_MS = HOUR_MS;

function sum(shares: readonly Share[]): Share {
  return {
    conversations: shares.reduce((total, { conversations }) => total + conversations, 0),
    affected: shares.reduce((total, { affected }) => total + affected, 0),
  };
}

const logChoose = (all: number, some: number): number => gammaln(all + 1) - gammaln(some + 1) - gammaln(all - some + 1);

/** Fisher's exact test: the logarithm of the chance that `before` has so few faults if both have one rate. */
function logChance(before: Share, after: Share): number {
  const { conversations, affected } = sum([before, after]);
  const exactly = (faults: number): number =>
    logChoose(before.conversations, faults) +
    logChoose(after.conversations, affected - faults) -
    logChoose(conversations, affected);
  const seen = exactly(before.affected);
  let tail = 1;
  for (
    let faults = before.affected - 1, term = 1;
    faults >= 0 && affected - faults <= after.conversations && term > 1e-6;
    faults--
  ) {
    term = Math.exp(exactly(faults) - seen);
    tail += term;
  }
  return seen + Math.log(tail);
}

const isFarLower = (before: Share, after: Share): boolean => shareOf(before) < shareOf(after) / 3;

/** Whether `before` had under a third of the share of `after`, by more than chance in so many comparisons. */
export function isClearlyLower(before: Share, after: Share, comparisons = 1): boolean {
  return isFarLower(before, after) && logChance(before, after) <= Math.log(BY_CHANCE / comparisons);
}

/** Adds a stint for each older release that served again, without the fault, between two that had it. */
async function withRollbacks(stints: readonly Stint[], begunIn: Evidence["begunIn"]): Promise<Stint[]> {
  const all: Stint[] = [];
  let faulty: Stint | undefined;
  for (const stint of stints) {
    if (stint.faults && faulty?.faults && faulty.faults.to < stint.shipped) {
      const [{ shipped }, range] = [faulty, { from: faulty.faults.to + 1, to: stint.shipped }];
      const older = stints.filter((each) => !each.faults && each.shipped < shipped && each.servedUntil > range.from);
      const begun = older.length > 0 ? await begunIn(range) : undefined;
      const returned = older.map((each) => ({ ...each, conversations: begun?.get(each.release) ?? 0 }));
      all.push(...returned.sort((a, b) => a.conversations - b.conversations));
    }
    if (stint.faults) faulty = stint;
    all.push(stint);
  }
  return all;
}

/** How far back the stints before `start` must be taken to show that the fault was not there. */
function clearedFrom(stints: readonly Stint[], start: number, faultsAtOnce = 1): number | undefined {
  const faulty = stints.filter(({ faults }) => faults);
  const run = sum(stints.slice(start));
  // A fault that hits every conversation is cleared by one that it spares.
  const hitsAll = faulty.every(({ affected, conversations }) => affected === conversations);
  const comparisons = Math.max(faultsAtOnce, stints[start] === faulty[0] ? 1 : faulty.length ** 2);
  let before = sum([]);
  for (let from = start - 1; from >= 0; from--) {
    before = sum([before, stints[from] as Stint]);
    if (!isFarLower(before, run)) return undefined;
    if (hitsAll ? before.affected === 0 && before.conversations > 0 : isClearlyLower(before, run, comparisons))
      return from;
  }
  return undefined;
}

/** Among the stints after `from` and up to `latest`, the one at which the share rises most surely. */
function sharpestRise(stints: readonly Stint[], from: number, latest: number): number {
  const chanceAt = (start: number): number => logChance(sum(stints.slice(from, start)), sum(stints.slice(start)));
  let best = latest;
  for (let start = latest - 1; start > from; start--) {
    if (stints[start]?.faults && chanceAt(start) < chanceAt(best)) best = start;
  }
  return best;
}

/** Where the stints begin that came after a fix, if the fault was seen before it and came back in a later release. */
function afterFix(stints: readonly Stint[], fixedAt: number | undefined): number {
  if (fixedAt === undefined) return 0;
  const next = stints.findLastIndex(({ faults, shipped }) => faults && faults.from < fixedAt && shipped <= fixedAt) + 1;
  return stints.slice(next).find(({ faults }) => faults && fixedAt < faults.from) ? next : 0;
}

/**
 * Walks back from the release that has the fault now, until the releases before it have served enough conversations
 * without it, or a person says that it was fixed. Undefined if no release has had the fault.
 */
export async function nameRelease({
  stints: served,
  fixedAt,
  hasAlerted,
  begunIn,
}: Evidence): Promise<Named | undefined> {
  const newest = Math.max(...served.map(({ faults }) => faults?.to ?? 0));
  const present = served.findLastIndex(({ faults }) => faults && faults.to > newest - SIDE_BY_SIDE_MS);
  if (present < 0) return undefined;
  const all = await withRollbacks(served.slice(0, present + 1), begunIn);
  const stints = all.slice(afterFix(all, fixedAt));
  const isAfterFix = stints.length < all.length;
  const starts = stints.flatMap(({ faults }, index) => (faults ? index : []));
  const [earliest = 0] = starts;
  for (const start of starts.toReversed()) {
    const from = clearedFrom(stints, start);
    // After a fix the fault has no standing share, so any of it is its return.
    if (from === undefined || (isAfterFix && stints[start - 1]?.faults)) continue;
    // The stricter test only withholds a name, so that a cause and its incident never give two.
    if (!hasAlerted && !isAfterFix && clearedFrom(stints, start, FAULTS_AT_ONCE) === undefined)
      return { first: stints[earliest] as Stint, isKnown: false };
    const rise = sharpestRise(stints, from, start);
    // A release that served a few conversations is no release to go back to.
    const good = stints
      .slice(from, rise)
      .reduce((most, each) => (each.conversations >= most.conversations ? each : most));
    return { first: stints[rise] as Stint, isKnown: true, lastGood: good.release };
  }
  return {
    first: stints[earliest] as Stint,
    isKnown: isAfterFix || sum(stints.slice(0, earliest)).conversations === 0,
  };
}
