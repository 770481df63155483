import { z } from "zod";
import type { Limit } from "../access/limit";
import { DIMENSIONS, type Dimension, type Group } from "../metrics/dimensions";
import { boundedText, type LabelFilters, labelFiltersSchema, type Rule } from "./rule";

const MAX_SILENCE_MINUTES = 90 * 24 * 60;

export const silenceSchema = z
  .strictObject({
    rule_id: z.uuid().optional(),
    filters: labelFiltersSchema.default({}),
    minutes: z.int().min(1).max(MAX_SILENCE_MINUTES),
    comment: boundedText(500).default(""),
  })
  .refine((silence) => silence.rule_id !== undefined || Object.keys(silence.filters).length > 0, {
    message: "Choose a rule or a label to silence.",
  });

/** Mutes the messages of matching alerts until it ends. The alerts are still evaluated and shown. */
export interface Silence {
  id: string;
  rule_id: string | null;
  filters: LabelFilters;
  comment: string;
  ends_at: string;
}

export interface StoredSilence extends Silence {
  /** The limit of whoever set it. It is never shown, since it can name more than the silence does. */
  within?: Limit;
}

/** A silence by label covers an alert only when every call behind that alert carries the label. */
export function isSilenced(
  silences: readonly Pick<Silence, "rule_id" | "filters">[],
  rule: Pick<Rule, "id" | "filters">,
  group: Group,
): boolean {
  return silences.some(
    (silence) =>
      (silence.rule_id === null || silence.rule_id === rule.id) &&
      DIMENSIONS.every((label) => {
        const silenced = silence.filters[label];
        const values = group[label] === undefined ? rule.filters[label] : [group[label]];
        return !silenced || values?.every((value) => silenced.includes(value));
      }),
  );
}

/** Whether some of the calls that an alert counts may be silenced. A rule about missing calls counts them all. */
export function losesCalls(
  { rule_id, filters }: Pick<Silence, "rule_id" | "filters">,
  rule: Rule,
  group: Group,
): boolean {
  const mayMatch = (label: Dimension): boolean => {
    const values = group[label] === undefined ? rule.filters[label] : [group[label]];
    return values?.some((value) => filters[label]?.includes(value) ?? true) ?? true;
  };
  return (rule_id === null || rule_id === rule.id) && rule.kind !== "silence" && DIMENSIONS.every(mayMatch);
}
