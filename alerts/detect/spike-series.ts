import type { OnsetCount } from "@/domain/alerts/series";
import type { Counter } from "@/domain/metrics/counters";
import { countersOf, type Metric } from "@/domain/metrics/definitions";
import { countsAny, countsOnly } from "@/domain/metrics/facts";
import { ATTEMPTS } from "./detector";
import type { Timeline } from "./timeline";

/** The same for every metric, so that rules can share one read of the traffic. */
export const TRAFFIC: readonly Counter[] = [...ATTEMPTS, "reporting_calls", "tool_call_responses", "interjections"];

export interface Denominators {
  /** The calls in which the fault could have shown. */
  exposure: readonly Counter[];
  /** Without any of these, a count of zero says nothing. */
  evidence: readonly Counter[];
}

export function denominatorsOf(metric: Metric): Denominators {
  const counters = countersOf(metric);
  const both = (...names: Counter[]): Denominators => ({ exposure: names, evidence: names });
  if (countsAny(metric, "failed")) return both(...ATTEMPTS);
  if (counters.includes("swallowed_replies")) return both("interjections");
  if (countsAny(metric, "beforeToolCall")) return both("tool_call_responses");
  // A binding 400 is seen without the beta, so it is taken over all calls, and so is a sum that includes it.
  if (!countsAny(metric, "reported") || countsOnly(metric, "refused")) return both("calls");
  return countsAny(metric, "refused")
    ? { exposure: ["calls"], evidence: ["reporting_calls"] }
    : both("reporting_calls");
}

/** Onsets in a span, and the calls in which they could have happened. */
export interface Sample {
  onsets: number;
  calls: number;
}

export interface Span extends Sample {
  from: number;
  to: number;
  conversations: number;
  unlinked: number;
  affected: number;
}

/** One group's faults beside its traffic. */
export class SpikeSeries {
  constructor(
    readonly onsets: Timeline<OnsetCount>,
    private readonly traffic: Timeline<Counter>,
    private readonly denominators: Denominators,
  ) {}

  span(from: number, to: number, clump: number): Span {
    const conversations = this.onsets.sum("conversations", from, to);
    const unlinked = this.onsets.sum("unlinked_calls", from, to);
    const affected = this.onsets.sum("affected_calls", from, to);
    const calls = Math.max(this.traffic.sumAll(this.denominators.exposure, from, to), affected);
    return { from, to, conversations, unlinked, affected, calls, onsets: conversations + unlinked / clump };
  }

  hasEvidence(from: number, to: number): boolean {
    return this.traffic.sumAll(this.denominators.evidence, from, to) > 0;
  }
}
