import type { OnsetCount } from "@/domain/alerts/series";
import { MINUTE_MS } from "@/domain/time";
import type { Sample, Span } from "./spike-series";
import type { Timeline } from "./timeline";

export interface Baseline {
  /** Onsets for each call. */
  rate: number;
  shape: number;
}

/** In a group's baseline, the environment's rate weighs as much as this many of the group's own onsets. */
const BORROWED_ONSETS = 4;
/** However long the history, real rates drift: this leaves them a spread of about 18%. */
const MAX_SHAPE = 30;
const MIN_HISTORY_CALLS = 100;
const MIN_HISTORY_CONVERSATIONS = 20;
/** The share of calls that is taken to be normal while a whole environment has no history. */
const ASSUMED_SHARE = 0.03;
const ASSUMED_SHAPE = 12;

/** A group's usual rate, blended with its environment's. The less history the group has, the more the latter counts. */
function blend(own: Sample, wider: Sample): Baseline {
  const borrowed = (wider.onsets + 1) / wider.calls;
  const blended = (own.onsets + BORROWED_ONSETS) / (own.calls + BORROWED_ONSETS / borrowed);
  // A small group that is always worse than the rest is compared with its own rate, or it would always fire.
  const rate = Math.max(blended, own.calls > 0 ? own.onsets / own.calls : 0);
  return { rate, shape: Math.min(own.onsets + BORROWED_ONSETS, MAX_SHAPE) };
}

export function learnBaseline(own: Sample, wider: Sample): Baseline | undefined {
  return wider.calls < MIN_HISTORY_CALLS ? undefined : blend(own, wider);
}

/** The usual share of conversations that break, from samples that count conversations in place of calls. */
export function learnShare(own: Sample, wider: Sample): number | undefined {
  return wider.calls < MIN_HISTORY_CONVERSATIONS ? undefined : blend(own, wider).rate;
}

export function assumeBaseline(onsetsPerAffectedCall: number): Baseline {
  return { rate: ASSUMED_SHARE * onsetsPerAffectedCall, shape: ASSUMED_SHAPE };
}

export const CLUMP_BUCKET_MS = 10 * MINUTE_MS;
const MIN_CLUMP = 1.5;
/** A few long conversations make the tail heavier than the variance shows. */
const TAIL_EXPONENT = 1.5;
const MAX_CLUMP = 30;
const MAX_ROUGH_CLUMP = 8;
/** The size that a new environment starts with, until this many buckets have had such calls. */
const ASSUMED_CLUMP = 15;
const BUCKETS_TO_LEARN = 12;
/** Fewer buckets than this may well have missed the long conversations. */
const BUCKETS_TO_TRUST = 24;
/** That the calls do not come in clumps at all shows sooner. */
const SINGLES_TO_TRUST = 5;

export interface Clumps {
  size: number;
  /** The size rests on only a few clumps. */
  isRough: boolean;
}

/**
 * How many affected calls with no known conversation count as one onset. They come in clumps, one for each broken
 * conversation, and the size shows as variance over mean. Comparing neighbours keeps the daily cycle out of it.
 */
export function clumpSize(onsets: Timeline<OnsetCount>, from: number, to: number, isNew: boolean): Clumps {
  let squares = 0;
  let buckets = 0;
  let previous: number | undefined;
  for (let time = from; time < to; time += CLUMP_BUCKET_MS) {
    const count = onsets.sum("unlinked_calls", time, time + CLUMP_BUCKET_MS);
    squares += (count - (previous ?? count)) ** 2;
    previous = count;
    if (count > 0) buckets += 1;
  }
  const total = onsets.sum("unlinked_calls", from, to);
  const dispersion = squares / (2 * Math.max(total, 1));
  const least = isNew && buckets < BUCKETS_TO_LEARN ? ASSUMED_CLUMP : MIN_CLUMP;
  const comeSingly = buckets >= SINGLES_TO_TRUST && total < MIN_CLUMP * buckets;
  const isRough = !isNew && !comeSingly && buckets > 0 && buckets < BUCKETS_TO_TRUST;
  // A rough size needs no heavy tail, since `fewestOnsets` sets one long conversation aside.
  const most = isRough ? MAX_ROUGH_CLUMP : MAX_CLUMP;
  return { size: Math.min(Math.max(dispersion ** TAIL_EXPONENT, least), most), isRough };
}

/** A brisk conversation's calls in a minute, and a long one's in all. */
const ONE_CONVERSATION = { pace: 5, calls: 60 };

/** A window's onsets, if as many of its calls as one conversation could have made were all that conversation's. */
export function fewestOnsets({ from, to, conversations, unlinked, onsets }: Span, { size, isRough }: Clumps): number {
  const ofOne = Math.min(unlinked, ONE_CONVERSATION.calls, (ONE_CONVERSATION.pace * (to - from)) / MINUTE_MS);
  return isRough && ofOne > size ? conversations + 1 + (unlinked - ofOne) / size : onsets;
}
