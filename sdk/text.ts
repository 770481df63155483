import { LABEL_NAMES, type Labels, WIRE_LIMITS } from "./event";
import type { LabelValues } from "./types";

/** A label, id or API word as the wire takes it: trimmed, clipped to the limit, and absent when empty. */
export function wireText(value: unknown): string | undefined {
  if (typeof value !== "string" && typeof value !== "number" && typeof value !== "bigint") return undefined;
  const text = String(value).trim();
  if (text.length <= WIRE_LIMITS.textChars) return text || undefined;
  return [...text.slice(0, 2 * WIRE_LIMITS.textChars)].slice(0, WIRE_LIMITS.textChars).join("");
}

/** Keeps only the labels that have a value, so that spreading the result never erases another's. */
export function wireLabels(values: LabelValues | undefined): Labels {
  const labels: Labels = {};
  for (const name of LABEL_NAMES) {
    const text = wireText(values?.[name]);
    if (text !== undefined) labels[name] = text;
  }
  return labels;
}
