import { isFindingCounter } from "../metrics/counters";
import { countersOf, type Metric } from "../metrics/definitions";
import { DIMENSIONS } from "../metrics/dimensions";
import { countsAny } from "../metrics/facts";
import type { AlertGroup } from "./alert";
import { SPIKE_METRICS } from "./options";
import type { LabelFilters, RuleDefinition } from "./rule";

/** The labels of the calls behind an alert: its group's, and otherwise its rule's filters. */
export function filtersOf({ filters }: Pick<RuleDefinition, "filters">, group: AlertGroup): LabelFilters {
  return Object.fromEntries(
    DIMENSIONS.flatMap((label) => {
      const values = group[label] === undefined ? filters[label] : [group[label]];
      return values ? [[label, values]] : [];
    }),
  );
}

/** The account of these alerts, if they have only one between them. */
export function soleAccount(
  alerts: readonly { rule: Pick<RuleDefinition, "filters">; group: AlertGroup }[],
): string | undefined {
  const accounts = new Set(alerts.flatMap(({ rule, group }) => filtersOf(rule, group).account ?? [undefined]));
  return accounts.size === 1 ? [...accounts][0] : undefined;
}

/** The metric that marks the calls a rule complains of. A rule about too little of something has none. */
export function faultMetricOf(rule: RuleDefinition): Metric | undefined {
  const watchesRise = rule.kind === "spike" || (rule.kind === "threshold" && rule.above !== undefined);
  return watchesRise && SPIKE_METRICS.includes(rule.metric) ? rule.metric : undefined;
}

/** Whether a rule counts what the diagnosis found, and not calls. */
export function countsFindings(rule: RuleDefinition): boolean {
  return rule.kind === "cause" || countersOf(rule.metric).some(isFindingCounter);
}

/** Whether an edit to the history can explain a rule's alerts. */
export function followsFromEdits(rule: RuleDefinition): boolean {
  const metric = faultMetricOf(rule);
  return countsFindings(rule) || (metric !== undefined && countsAny(metric, "fromEdit"));
}
