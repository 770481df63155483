import type { ReactNode } from "react";
import type { CallRecord } from "@/domain/calls/record";
import { OTHER_REASONS } from "@/domain/conversations/conversation";
import { type Counter, MODEL_REASON, PREFIX_REASON, thinkingErrorOf } from "@/domain/metrics/counters";
import { THINKING_ERRORS } from "@/domain/metrics/descriptions";
import { COLORS } from "../charts/colors";
import { Badge } from "../ui/badge";
import { OTHER_REASON_TEXTS } from "./other-reasons";
import { RescueBadge } from "./rescue";

const MISMATCHES: readonly { counter: Counter; label: string; color: string }[] = [
  { counter: "prefix_rejected_calls", label: "Prefix: rejected", color: COLORS.rejected },
  { counter: "prefix_dropped_calls", label: "Prefix: dropped", color: COLORS.dropped },
  { counter: "prefix_allowed_calls", label: "Prefix: allowed", color: COLORS.allowed },
  { counter: "model_mismatch_calls", label: "Model mismatch", color: COLORS.model },
];

/** The names of a call's mismatches that are neither of the prefix nor of the model. */
function otherMismatches({ input_transformations = [] }: CallRecord): string[] {
  const names = input_transformations
    .filter(({ reason }) => reason !== PREFIX_REASON && reason !== MODEL_REASON)
    .map(({ reason }) => OTHER_REASONS.find((known) => known === reason))
    .map((reason) => (reason ? OTHER_REASON_TEXTS[reason].name : "Other mismatch"));
  return [...new Set(names)];
}

function failureOf({ counts, status }: CallRecord): string {
  const kind = thinkingErrorOf(counts);
  if (kind) return THINKING_ERRORS[kind].name;
  return status === 0 ? "No answer" : `Failed: ${status}`;
}

function ReportBadges({ call }: { call: CallRecord }): ReactNode {
  const { counts } = call;
  if (counts.failed_calls) return <Badge tone="danger">{failureOf(call)}</Badge>;
  const found = [
    ...MISMATCHES.filter(({ counter }) => counts[counter]),
    ...otherMismatches(call).map((label) => ({ label, color: COLORS.other })),
  ];
  if (found.length > 0) {
    return found.map(({ label, color }) => (
      <Badge key={label} color={color}>
        {label}
      </Badge>
    ));
  }
  // The API found no mismatch only because it was not shown those blocks.
  if (call.rescue === "stripped") return <Badge color={COLORS.dropped}>Thinking left out</Badge>;
  return (
    <span className="whitespace-nowrap text-muted">{counts.reporting_calls ? "no mismatch" : "not reported"}</span>
  );
}

/** What became of a call's thinking. */
export function ThinkingBadges({ call }: { call: CallRecord }): ReactNode {
  return (
    <span className="flex flex-wrap gap-1">
      <ReportBadges call={call} />
      <RescueBadge call={call} />
    </span>
  );
}
