import type { Cause } from "../causes/causes";
import type { CauseKey } from "../causes/status";
import { isProduction } from "../environments";
import type { Metric } from "../metrics/definitions";
import { DIMENSIONS, type Group } from "../metrics/dimensions";
import type { TimeRange } from "../time";
import type { Severity } from "./options";
import type { Rule, RuleDefinition } from "./rule";

export type AlertState = "ok" | "pending" | "firing" | "resolved" | "no_data";

/** An open alert has fired and has not been seen to recover. */
export const OPEN_STATES: readonly AlertState[] = ["firing", "no_data"];

/** Why an alert was closed without having recovered. */
export const CLOSE_REASONS = [
  "expired",
  "rule_changed",
  "rule_paused",
  "rule_deleted",
  "erased",
  "silenced",
  "returned",
] as const;
export type CloseReason = (typeof CLOSE_REASONS)[number];

export type AlertGroup = Group & { cause?: Cause; path?: string };

/** The figures behind an assessment. Times are ISO 8601. */
export type Reading = { from: string; to: string } & (
  | {
      kind: "spike";
      metric: Metric;
      /** Newly affected conversations, and affected calls that belong to no known conversation. */
      conversations: number;
      unlinked_calls: number;
      /** What the baseline predicts for the sum of those two. */
      expected: number;
      affected_calls: number;
      calls: number;
    }
  | { kind: "threshold"; metric: Metric; value: number; count: number; calls: number; above?: number; below?: number }
  | { kind: "cause"; returned: boolean; breaks: number }
  | { kind: "traffic"; calls: number; previous_calls: number }
  | { kind: "coverage"; reporting_calls: number; calls: number; baseline: number }
);

export interface LeadingCause extends CauseKey {
  summary: string;
  fix: string;
}

/** One change of one group's state: a line of the history, and the content of a message. */
export interface AlertEvent {
  id: string;
  time: string;
  rule: Rule;
  group: AlertGroup;
  severity: Severity;
  previous: AlertState;
  state: AlertState;
  reason: CloseReason | null;
  reading: Reading;
  cause: LeadingCause | null;
  release: string | null;
  incident_id: string | null;
}

/** The present state of one group of one rule. */
export interface Alert {
  rule: Rule;
  group: AlertGroup;
  severity: Severity;
  state: AlertState;
  since: string;
  /** It is still open, but its newest calls look normal. */
  recovering: boolean;
  silenced: boolean;
  reading: Reading;
  cause: LeadingCause | null;
  /** The release with the most affected calls. */
  release: string | null;
  incident_id: string | null;
}

export interface Firing {
  time: string;
  group: AlertGroup;
  /** Null when the alert was still open at the end of the range. */
  ended_at: string | null;
  reading: Reading;
}

export const GROUP_FIELDS = [...DIMENSIONS, "cause", "path"] as const;

/** The fields of release 0.1.0's keys, in their order. Never change this list, not even to add a label. */
const POSITIONAL_FIELDS: readonly (keyof AlertGroup)[] = [
  "account",
  "model",
  "service",
  "release",
  "environment",
  "route",
  "cause",
  "path",
];
const NAMED_FIELDS = GROUP_FIELDS.filter((field) => !POSITIONAL_FIELDS.includes(field)).sort();

/**
 * Identifies a group. Stored alerts and open PagerDuty incidents are found by it, so a group's key must never change.
 * A label added after 0.1.0 is therefore appended with its name, and only for a group that has it.
 */
export function groupKey(group: AlertGroup): string {
  const positional = POSITIONAL_FIELDS.map((field) => group[field] ?? null);
  const named = NAMED_FIELDS.filter((field) => group[field] !== undefined).map((field) => [field, group[field]]);
  return JSON.stringify([...positional, ...named]);
}

/** Outside production an alert is only a ticket, unless its rule has a filter on the environment. */
export function severityOf(rule: RuleDefinition, { environment = "" }: AlertGroup): Severity {
  return isProduction(environment) || rule.filters.environment ? rule.severity : "ticket";
}

/** What the evaluator keeps of a group. A group without one is `ok`. Times are Unix milliseconds. */
export interface Tracked {
  state: AlertState;
  since: number;
  reading: Reading;
  /** The detector's own notes, such as a frozen baseline. */
  memory?: Record<string, number>;
  /** Since when an open alert has looked recovered. */
  clearSince?: number;
  /** The calls of an open alert have looked normal since this time: it is recovering. */
  calmFrom?: number;
}

export interface StoredAlert extends Tracked {
  group: AlertGroup;
  cause: LeadingCause | null;
  /** These four are set when it fires. */
  incident?: string;
  service?: string | null;
  release?: string | null;
  firedAt?: number;
  /** Faults from before this time belong to an earlier incident. */
  notBefore?: number;
  /** It had no data from this time, and has not fired on new calls since. */
  lullFrom?: number;
  /** The share of its faults that a running erasure is removing. */
  erasedShare?: number;
}

/** The calls that say what an alert is about. */
export function windowOf({ reading, notBefore = 0 }: StoredAlert): TimeRange {
  const [from, to] = [Date.parse(reading.from), Date.parse(reading.to)];
  return { from: notBefore < to ? Math.max(from, notBefore) : from, to };
}
