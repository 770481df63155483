import { NO_CALLS, type RuleKind } from "@/domain/alerts/options";
import type { LabelFilters, RuleDefinition } from "@/domain/alerts/rule";
import { describeLimit } from "@/domain/alerts/text";
import { DESCRIPTIONS } from "@/domain/metrics/descriptions";
import { plural } from "../ui/format";

export const KINDS: Record<RuleKind, { name: string; meaning: string }> = {
  spike: { name: "Spike", meaning: "Far more conversations are newly affected than the group's own history predicts." },
  threshold: { name: "Threshold", meaning: "A metric passes a fixed value." },
  cause: {
    name: "New or returned cause",
    meaning: "A service edits its history in a way that is new, or that had stopped.",
  },
  [NO_CALLS]: { name: "Calls stop", meaning: "A service stops sending, or its calls stop reporting mismatches." },
};

export function describeFilters(filters: LabelFilters): string {
  return Object.entries(filters)
    .map(([label, values]) => `${label} ${values.join(" or ")}`)
    .join(", ");
}

export function describeCondition(rule: RuleDefinition): string {
  if (rule.kind === "cause") return "A cause appears, or comes back";
  const { name } = DESCRIPTIONS[rule.metric];
  if (rule.kind === "spike") return `Spike: ${name}${rule.stuck_only ? ", in stuck conversations" : ""}`;
  const window = plural(rule.window_minutes, "minute");
  if (rule.kind === NO_CALLS)
    return rule.metric === "calls" ? `No calls for ${window}` : `Coverage halves, over ${window}`;
  return `${name} ${describeLimit(rule.metric, rule)}, over ${window}${rule.standing ? " and the day or two before" : ""}`;
}
