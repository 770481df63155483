import type { RuleDefinition } from "@/metrics/alert-rule";
import { watchCauses } from "./cause";
import type { Scope, Watch } from "./detector";
import { watchSilences } from "./silence";
import { watchSpikes } from "./spike";
import { watchThresholds } from "./threshold";

/** Loads what a rule needs, and gives a judge for each group that could change state. */
export function watchRule(rule: RuleDefinition, scope: Scope): Promise<Watch[]> {
  switch (rule.kind) {
    case "spike":
      return watchSpikes(rule, scope);
    case "threshold":
      return watchThresholds(rule, scope);
    case "cause":
      return watchCauses(rule, scope);
    case "silence":
      return watchSilences(rule, scope);
  }
}
