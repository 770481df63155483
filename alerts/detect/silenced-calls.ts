import type { LabelFilters, Rule } from "@/domain/alerts/rule";
import type { StoredSilence } from "@/domain/alerts/silence";
import { canAlertInside } from "@/domain/alerts/within";
import { DIMENSIONS } from "@/domain/metrics/dimensions";
import { firesOnAbsence, groupingOf } from "./detector";

/** Whether the silence matches only some of an alert's calls. One that matches them all mutes the alert instead. */
function isNarrower({ filters }: StoredSilence, rule: Rule): boolean {
  const grouping = groupingOf(rule);
  return DIMENSIONS.some((label) => {
    const silenced = filters[label];
    return silenced && !grouping.includes(label) && !rule.filters[label]?.every((value) => silenced.includes(value));
  });
}

/** A limited responder's silence has no bearing on a rule whose alerts they cannot see. */
export function bearsOn({ rule_id, within }: StoredSilence, rule: Rule): boolean {
  return (rule_id ?? rule.id) === rule.id && canAlertInside(within, rule);
}

/** The calls that a rule leaves out while these silences last. One that counts missing calls needs them all. */
export function silencedCalls(silences: readonly StoredSilence[], rule: Rule): LabelFilters[] {
  if (firesOnAbsence(rule)) return [];
  return silences
    .filter((silence) => bearsOn(silence, rule) && isNarrower(silence, rule))
    .map(({ filters }) => filters);
}
