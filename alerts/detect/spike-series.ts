import type { OnsetCount } from "@/domain/alerts/series";
import type { Counter } from "@/domain/metrics/counters";
import { countersOf, type Metric } from "@/domain/metrics/definitions";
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
  if (counters.some((name) => /^failed_|_error_/.test(name))) return both(...ATTEMPTS);
  if (counters.includes("swallowed_replies")) return both("interjections");
  if (counters.some((name) => /^swallowed_|^undetermined_/.test(name))) return both("tool_call_responses");
  if (!counters.some((name) => /_(dropped|allowed|mismatch)_/.test(name))) return both("calls");
  // A binding 400 is seen without the beta, so a sum that includes it is taken over all calls.
  if (counters.includes("prefix_rejected_calls")) return { exposure: ["calls"], evidence: ["reporting_calls"] };
  return both("reporting_calls");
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
