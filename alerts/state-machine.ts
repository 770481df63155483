import { type CloseReason, OPEN_STATES, type StoredAlert, type Tracked } from "@/domain/alerts/alert";
import type { RuleDefinition } from "@/domain/alerts/rule";
import { DAY_MS, MINUTE_MS } from "@/domain/time";
import type { Assessment, Watch } from "./detect/detector";

/** Longer than any baseline's span, so the baseline from before an incident is kept while a new one would include it. */
const RESOLVED_FOR_MS = 3 * DAY_MS;
const NO_DATA_FOR_MS = 7 * DAY_MS;

export function isOpen(tracked: Tracked | undefined): boolean {
  return tracked !== undefined && OPEN_STATES.includes(tracked.state);
}

/** One group before and after a change. Undefined stands for the state `ok`. */
export interface Step {
  before?: StoredAlert;
  after?: StoredAlert;
  /** Why an open alert ends without having recovered. Left out when it has had no data for too long. */
  reason?: CloseReason;
}

/** Closes an alert, but keeps its baseline until some days after `until`, so that the fault is not learned as normal. */
export function closing(before: StoredAlert, reason: CloseReason, until: number): Step {
  return {
    before,
    after: { ...before, state: "ok", since: until, calmFrom: undefined, erasedShare: undefined },
    reason,
  };
}

function fromClosed(
  current: Tracked | undefined,
  assessment: Assessment,
  now: number,
  forMs: number,
): Tracked | undefined {
  if (assessment.kind !== "breach") {
    return current && current.state !== "pending" && now - current.since < RESOLVED_FOR_MS ? current : undefined;
  }
  const { reading, memory } = assessment;
  const began = current?.state === "pending" ? current.since : now;
  return now - began >= forMs
    ? { state: "firing", since: now, reading, memory }
    : { state: "pending", since: began, reading, memory };
}

/** Recovering lasts until calls made after the calm began break the rule. Older faults are still in longer windows. */
function calmFromAfter(
  { calmFrom }: Tracked,
  assessment: Extract<Assessment, { kind: "breach" | "steady" }>,
): number | undefined {
  if (assessment.calmFrom !== undefined) return calmFrom ?? assessment.calmFrom;
  const faultyFrom = assessment.kind === "breach" ? (assessment.faultyFrom ?? Date.parse(assessment.reading.from)) : 0;
  return calmFrom !== undefined && faultyFrom >= calmFrom ? undefined : calmFrom;
}

function fromOpen(current: Tracked, assessment: Assessment, now: number): Tracked | undefined {
  const enter = (state: Tracked["state"]): Tracked =>
    current.state === state ? current : { ...current, state, since: now };
  switch (assessment.kind) {
    case "no_data":
      return current.state === "no_data" && now - current.since >= NO_DATA_FOR_MS ? undefined : enter("no_data");
    case "steady": {
      const calmFrom = calmFromAfter(current, assessment);
      return calmFrom === current.calmFrom ? enter("firing") : { ...enter("firing"), calmFrom };
    }
    case "breach": {
      const { reading, memory } = assessment;
      return {
        ...enter("firing"),
        reading,
        memory,
        clearSince: undefined,
        calmFrom: calmFromAfter(current, assessment),
      };
    }
    case "clear": {
      const clearSince = current.clearSince ?? now;
      if (now - clearSince < (assessment.settleMs ?? 0)) {
        return { ...enter("firing"), clearSince, calmFrom: current.calmFrom ?? Date.parse(assessment.reading.from) };
      }
      return {
        state: "resolved",
        since: now,
        reading: assessment.reading,
        memory: assessment.memory ?? current.memory,
      };
    }
  }
}

/** One evaluation of one group, live or replayed. Undefined stands for `ok`, and the same object means no change. */
export async function advance(
  rule: RuleDefinition,
  watch: Watch,
  current: Tracked | undefined,
  now: number,
): Promise<Tracked | undefined> {
  const open = isOpen(current);
  const assessment = await watch.judge(now, {
    open,
    pending: current?.state === "pending",
    judgedUntil: current && Date.parse(current.reading.to),
    memory: current?.memory,
  });
  return current && open
    ? fromOpen(current, assessment, now)
    : fromClosed(current, assessment, now, rule.for_minutes * MINUTE_MS);
}
