import type { Reading } from "@/domain/alerts/alert";
import type { RuleOf } from "@/domain/alerts/rule";
import { MINUTE_MS } from "@/domain/time";
import { assumeBaseline, type Baseline, type Clumps, fewestOnsets, learnBaseline, learnShare } from "./baseline";
import { type Assessment, baselineStart, isoRange, NO_DATA, STEADY } from "./detector";
import type { Sample, Span, SpikeSeries } from "./spike-series";
import { chanceOfAtLeast, evidenceForLow } from "./surprise";
import type { Timeline } from "./timeline";

export const SHORTEST_MS = 5 * MINUTE_MS;
export const RECENT_MS = 15 * MINUTE_MS;
export const LONGEST_MS = 240 * MINUTE_MS;
const SPIKE_WINDOWS_MS = [SHORTEST_MS, RECENT_MS, 60 * MINUTE_MS, LONGEST_MS];
/** Too short to fire or resolve on, but enough to show that a rollback is working. */
const NEWEST_MS = 2 * MINUTE_MS;
export const SPIKE_EDGES_MS = [NEWEST_MS, ...SPIKE_WINDOWS_MS];

const FIRING_CHANCE = 1e-6;
/**
 * Keeps a spike that is over from firing. A window counts only if each shorter one has at least this share of its
 * rate, or if the shortest is itself a spike against the same baseline.
 */
const STILL_GOING = 0.75;
/** A rush has this many times the usual conversations for its calls, and more of them than chance would bring. */
const RUSH = 1.5;
const RUSH_DEVIATIONS = 3;
const NORMAL_CHANCE = 0.05;
const RECOVERY_EVIDENCE = Math.log(1000);
const RECOVERING_EVIDENCE = Math.log(20);
/** With too few calls for the statistical test, an alert ends once the longest window has this many and no fault. */
const MIN_CLEAN_CALLS = 20;

/** Saved when the alert fires. Its baseline is used for as long as a newly learned one would include the fault. */
export type Firing = {
  rate: number;
  shape: number;
  clump: number;
  /** How many times the usual rate was to be expected at firing, because conversations were short. */
  rush?: number;
  /** Onsets for each call at firing, and the highest share of calls that were affected. */
  firingRate: number;
  peakShare: number;
  /** The start of the window that fired. Calls from before it say nothing of a recovery. */
  firingFrom: number;
  /** The start of the window that showed the recovery. */
  clearFrom: number;
};

export interface SpikeCase {
  rule: RuleOf<"spike">;
  own: SpikeSeries;
  wider: SpikeSeries;
  now: number;
}

/** When the conversations of a group, and of its environment, began. */
export type Starts = Record<"own" | "wider", Timeline<"starts">>;

function readingOf({ metric }: RuleOf<"spike">, span: Span, baseline: Baseline, clump: number): Reading {
  const expected = baseline.rate * span.calls;
  const countsPerOnset = span.onsets > 0 ? (span.conversations + span.unlinked) / span.onsets : 1;
  return {
    kind: "spike",
    ...isoRange(span.from, span.to),
    metric,
    conversations: span.conversations,
    unlinked_calls: span.unlinked,
    expected: expected * Math.min(countsPerOnset, clump),
    affected_calls: span.affected,
    calls: span.calls,
  };
}

function chanceOf(span: Span, { rate, shape }: Baseline): number {
  return chanceOfAtLeast(span.onsets, rate * span.calls, shape);
}

function isSpike(span: Span, baseline: Baseline): boolean {
  return span.onsets > baseline.rate * span.calls && chanceOf(span, baseline) <= FIRING_CHANCE;
}

/** Each window is compared with what came before it, so a slow rise is not part of its own baseline. */
function baselineBefore({ own, wider, now }: SpikeCase, span: Span, clump: number): Baseline | undefined {
  const start = baselineStart(now);
  return learnBaseline(own.span(start, span.from, clump), wider.span(start, span.from, clump));
}

/** How many times more onsets than usual a window's calls should bring, because its conversations are short. */
function rushFactor(spike: SpikeCase, starts: Starts, span: Span, clump: number): number {
  const start = baselineStart(spike.now);
  const sample = (side: keyof Starts): Sample => ({
    onsets: spike[side].onsets.sum("conversations", start, span.from),
    calls: starts[side].sum("starts", start, span.from),
  });
  const share = learnShare(sample("own"), sample("wider"));
  const byCalls = baselineBefore(spike, span, clump);
  if (share === undefined || !byCalls) return 1;
  const begun = starts.own.sum("starts", span.from, span.to);
  const usual = (byCalls.rate * span.calls) / share;
  return begun > Math.max(RUSH * usual, usual + RUSH_DEVIATIONS * Math.sqrt(usual)) ? begun / usual : 1;
}

interface Spiking {
  span: Span;
  usual: Baseline;
  rush: number;
}

function rushed({ rate, shape }: Baseline, rush = 1): Baseline {
  return { rate: rate * rush, shape };
}

/** The windows that hold a spike, shortest first. */
function spikingWindows(spike: SpikeCase, clumps: Clumps, frozen?: Firing, starts?: Starts): Spiking[] {
  const { rule, own, now } = spike;
  const clump = clumps.size;
  const found = [];
  const latest = own.span(now - SHORTEST_MS, now, clump);
  let shorterRate = Number.POSITIVE_INFINITY;
  let fading = false;
  for (const window of SPIKE_WINDOWS_MS) {
    if (frozen && now - window < frozen.clearFrom) break;
    const span = own.span(now - window, now, clump);
    const rate = span.onsets / span.calls;
    fading ||= shorterRate < STILL_GOING * rate;
    if (span.onsets === 0 || (fading && latest.onsets < rule.min_conversations)) break;
    shorterRate = rate;
    const fewest = { ...span, onsets: fewestOnsets(span, clumps) };
    if (fewest.onsets < rule.min_conversations) continue;
    const usual = frozen ?? baselineBefore(spike, span, clump) ?? assumeBaseline(span.onsets / span.affected);
    const rush = starts ? rushFactor(spike, starts, span, clump) : 1;
    const baseline = rushed(usual, rush);
    if (isSpike(fewest, baseline) && (!fading || isSpike(latest, baseline))) found.push({ span, usual, rush });
  }
  return found;
}

/** Without `starts`, conversations are taken to be of their usual length. With them, a breach is never likelier. */
export function judgeQuiet(spike: SpikeCase, clumps: Clumps, last?: Firing, starts?: Starts): Assessment {
  // An alert that was closed without a recovery has no `clearFrom`, and keeps its baseline.
  const frozen = last && (last.clearFrom === 0 || last.clearFrom > baselineStart(spike.now)) ? last : undefined;
  const clump = clumps.size;
  const found = spikingWindows(spike, clumps, frozen, starts);
  const [shortest] = found;
  // The longest window's baseline ends earliest, so it holds the least of an incident that was already under way.
  const usual = found.at(-1)?.usual;
  if (!shortest || !usual) return STEADY;
  const { span, rush } = shortest;
  const [firingRate, peakShare] = [span.onsets / span.calls, span.affected / span.calls];
  const memory: Firing = { ...usual, clump, rush, firingRate, peakShare, firingFrom: span.from, clearFrom: 0 };
  return { kind: "breach", reading: readingOf(spike.rule, span, rushed(usual, rush), clump), memory };
}

function looksNormal(span: Span, firing: Firing, evidence: number): boolean {
  if (span.from < firing.firingFrom) return false;
  if (span.to - span.from === LONGEST_MS && span.affected === 0 && span.calls >= MIN_CLEAN_CALLS) return true;
  const baseline = rushed(firing, firing.rush);
  // An alert tends to fire on a chance peak, so "still broken" is taken to be half the rate at firing.
  const stillBroken = Math.max(firing.firingRate / 2, baseline.rate * 2);
  return (
    evidenceForLow(span.onsets, baseline.rate * span.calls, stillBroken * span.calls) >= evidence &&
    span.affected / span.calls < firing.peakShare / 2 &&
    chanceOf(span, baseline) > NORMAL_CHANCE
  );
}

/** The start of the shortest window that looks normal, unless an even shorter one does not. */
function calmFromOf({ own, now }: SpikeCase, firing: Firing): number | undefined {
  for (const window of SPIKE_EDGES_MS.filter((window) => own.hasEvidence(now - window, now))) {
    const span = own.span(now - window, now, firing.clump);
    if (looksNormal(span, firing, RECOVERING_EVIDENCE)) return span.from;
    if (chanceOf(span, rushed(firing, firing.rush)) <= NORMAL_CHANCE) break;
  }
  return undefined;
}

export function judgeOpen(spike: SpikeCase, firing: Firing): Assessment {
  const { rule, own, now } = spike;
  const spans = SPIKE_WINDOWS_MS.filter((window) => own.hasEvidence(now - window, now)).map((window) =>
    own.span(now - window, now, firing.clump),
  );
  const baseline = rushed(firing, firing.rush);
  const calmFrom = calmFromOf(spike, firing);
  for (const span of spans) {
    const reading = readingOf(rule, span, baseline, firing.clump);
    if (looksNormal(span, firing, RECOVERY_EVIDENCE)) {
      return { kind: "clear", reading, memory: { ...firing, clearFrom: span.from } };
    }
    if (chanceOf(span, baseline) > FIRING_CHANCE) continue;
    if (!own.hasEvidence(now - RECENT_MS, now)) break;
    const peakShare = Math.max(firing.peakShare, span.affected / span.calls);
    const newest = own.span(now - NEWEST_MS, now, firing.clump);
    const faultyFrom = isSpike(newest, baseline) ? newest.from : span.from;
    return { kind: "breach", reading, memory: { ...firing, peakShare }, calmFrom, faultyFrom };
  }
  return own.hasEvidence(now - RECENT_MS, now) ? { kind: "steady", calmFrom } : NO_DATA;
}
