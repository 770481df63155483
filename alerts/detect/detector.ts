import { type AlertGroup, groupKey, type Reading } from "@/domain/alerts/alert";
import { NO_CALLS } from "@/domain/alerts/options";
import type { RuleDefinition, RuleOf } from "@/domain/alerts/rule";
import type { SeriesSource } from "@/domain/alerts/series";
import type { Counter } from "@/domain/metrics/counters";
import { isRate } from "@/domain/metrics/definitions";
import type { Dimension } from "@/domain/metrics/dimensions";
import { DAY_MS, floorTo, HOUR_MS, toIso } from "@/domain/time";

/** What a detector asks to have kept between evaluations, such as a frozen baseline. Only it knows the fields. */
export type Memory = Record<string, number>;

/** What the newest calls of an open alert show, while its window still holds older ones. */
interface Trend {
  /** The calls since this time look normal. */
  calmFrom?: number;
}

export type Assessment =
  /** `faultyFrom` says that the calls since then break the rule by themselves. */
  | ({ kind: "breach"; reading: Reading; memory?: Memory; faultyFrom?: number } & Trend)
  /** Recovered, once that has held for `settleMs`. */
  | { kind: "clear"; reading: Reading; memory?: Memory; settleMs?: number }
  /** Neither: the state stays as it is. */
  | ({ kind: "steady" } & Trend)
  | { kind: "no_data" };

export const STEADY: Assessment = { kind: "steady" };
export const NO_DATA: Assessment = { kind: "no_data" };

export interface Past {
  open: boolean;
  pending: boolean;
  /** The end of the window that showed the latest breach or recovery. */
  judgedUntil?: number;
  memory?: Memory;
}

/** Judges one group from counts that are already loaded. Only a spike that is about to fire reads more. */
export interface Watch {
  group: AlertGroup;
  judge(now: number, past: Past): Assessment | Promise<Assessment>;
  /** No breach can begin between `now` and this time, which lets a replay skip ahead. */
  quietUntil(now: number): number;
}

export interface Evaluation {
  source: SeriesSource;
  /** When the rule will be judged: a few times for a live evaluation, and every minute for a replay. Ascending. */
  times: readonly number[];
  /** Those of the times at which one group will be judged, if not at all of them. */
  timesOf?: (group: AlertGroup) => readonly number[];
  /** Groups that must be judged even if they have no calls. */
  tracked: readonly AlertGroup[];
}

export const ATTEMPTS: readonly Counter[] = ["calls", "failed_calls"];

/** States and baselines are always kept apart by environment. */
export function groupingOf(rule: RuleDefinition): Dimension[] {
  return [...new Set<Dimension>([...rule.group_by, "environment"])];
}

/** Whether calls that have not arrived could fire the rule. */
export function firesOnAbsence(
  rule: RuleDefinition,
): rule is (RuleOf<"threshold"> & { below: number }) | (RuleOf<typeof NO_CALLS> & { metric: "calls" }) {
  if (rule.kind === "threshold") return rule.below !== undefined && !isRate(rule.metric);
  return rule.kind === NO_CALLS && rule.metric === "calls";
}

/** The bucket edges that make each window, ending at each time, an exact sum. */
export function edgesFor(
  times: readonly number[],
  windowsMs: readonly number[],
  more: readonly number[] = [],
): number[] {
  const edges = times.flatMap((time) => [time, ...windowsMs.map((window) => time - window)]);
  return [...new Set([...edges, ...more])].sort((a, b) => a - b);
}

/** A baseline starts at a UTC midnight, so that daily rollups can answer it, and is at least a day long. */
export function baselineStart(now: number, windowMs = 4 * HOUR_MS): number {
  return floorTo(now - windowMs - DAY_MS, DAY_MS);
}

export function distinctGroups(...lists: (readonly AlertGroup[])[]): AlertGroup[] {
  return [...new Map(lists.flat().map((group) => [groupKey(group), group])).values()];
}

export function isoRange(from: number, to: number): { from: string; to: string } {
  return { from: toIso(from), to: toIso(to) };
}
