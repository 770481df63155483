import { NO_CALLS, type RuleKind, SPIKE_METRICS } from "@/domain/alerts/options";
import { type RuleDefinition, type RuleInput, ruleSchema } from "@/domain/alerts/rule";
import { isRate, type Metric } from "@/domain/metrics/definitions";

const page = { kind: "spike", severity: "page", group_by: ["service"] } satisfies Partial<RuleInput>;

const DEFAULT_INPUTS: RuleInput[] = [
  { ...page, name: "Lost thinking", metric: "prefix_dropped_calls" },
  { ...page, name: "Conversations stuck on 400s", metric: "prefix_rejected_calls", stuck_only: true },
  { ...page, name: "Other thinking errors", metric: "thinking_error_calls" },
  { name: "Prefix mismatches by account and model", kind: "spike", severity: "ticket", group_by: ["account", "model"] },
  // A minute's wait lets a late call revise the diagnosis first.
  { name: "New or returned cause", kind: "cause", severity: "ticket", group_by: ["service"], for_minutes: 1 },
  { ...page, name: "Allowed mismatches", severity: "ticket", metric: "prefix_allowed_calls" },
  { name: "Lost coverage", kind: NO_CALLS, severity: "ticket", metric: "coverage", group_by: ["service"] },
  {
    name: "Standing mismatches",
    kind: "threshold",
    severity: "ticket",
    group_by: ["service"],
    standing: true,
    above: 0.1,
    window_minutes: 60,
  },
  // Where rescue strips thinking, the API reports no drop and no conversation is stuck, so no other rule would page.
  { ...page, name: "Rescued conversations", metric: "rescued_calls" },
];

/** The rules that a new installation starts with. */
export const DEFAULT_RULES: readonly RuleDefinition[] = DEFAULT_INPUTS.map((input) => ruleSchema.parse(input));

function threshold(metric: Metric): RuleDefinition {
  return ruleSchema.parse({ kind: "threshold", metric, above: isRate(metric) ? 0.1 : 10 });
}

/** Where the editor starts for each kind. */
export const RULE_TEMPLATES: Record<RuleKind, RuleDefinition> = {
  spike: ruleSchema.parse({ kind: "spike" }),
  threshold: threshold("prefix_mismatch_rate"),
  cause: ruleSchema.parse({ kind: "cause" }),
  [NO_CALLS]: ruleSchema.parse({ kind: NO_CALLS }),
};

/** Replies to interjections are few, so a fixed share over an hour suits them better than a spike does. */
const SWALLOWED_REPLIES = ruleSchema.parse({
  name: "Swallowed replies",
  kind: "threshold",
  severity: "ticket",
  metric: "swallowed_reply_rate",
  group_by: ["service"],
  above: 0.1,
  window_minutes: 60,
  min_calls: 10,
});

/** The kind of rule that suits a metric best. */
export function templateFor(metric: Metric): RuleDefinition {
  if (metric === "calls" || metric === "coverage") return ruleSchema.parse({ kind: NO_CALLS, metric });
  if (metric === "swallowed_replies" || metric === "swallowed_reply_rate") return SWALLOWED_REPLIES;
  return SPIKE_METRICS.includes(metric) ? ruleSchema.parse({ kind: "spike", metric }) : threshold(metric);
}
