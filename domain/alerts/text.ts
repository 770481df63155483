import { isRate, type Metric } from "../metrics/definitions";
import { DESCRIPTIONS } from "../metrics/descriptions";
import { MINUTE_MS } from "../time";
import { type Alert, type AlertGroup, type AlertState, type CloseReason, GROUP_FIELDS, type Reading } from "./alert";
import { filtersOf } from "./fault";
import type { LabelFilters, RuleDefinition } from "./rule";

const number = new Intl.NumberFormat("en-US", { maximumFractionDigits: 2 }).format;
const percent = new Intl.NumberFormat("en-US", { style: "percent", maximumSignificantDigits: 3 }).format;

export const CLOSINGS: Record<CloseReason, string> = {
  expired: "Closed after a week without data. No recovery was seen.",
  rule_changed: "Closed because its rule was changed.",
  rule_paused: "Closed because its rule was paused.",
  rule_deleted: "Closed because its rule was deleted.",
  erased: "Closed because the calls behind it were erased. No recovery was seen.",
  returned: "Closed because the fault came back with another release. That is a new incident.",
  silenced: "Closed because most of the calls behind it were silenced. No recovery was seen.",
};

const STATUSES: Record<AlertState, string> = {
  firing: "Firing",
  no_data: "No data",
  pending: "Pending",
  resolved: "Resolved",
  ok: "Closed",
};

export function alertStatus({ state, recovering }: { state: AlertState; recovering?: boolean }): string {
  return state === "firing" && recovering ? "Recovering" : STATUSES[state];
}

export function countOf(count: number, noun: string): string {
  return `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** A rule's threshold, exactly as it was given. */
export function describeLimit(metric: Metric, { above, below }: { above?: number; below?: number }): string {
  const style = isRate(metric) ? "percent" : "decimal";
  const limit = (above ?? below ?? 0).toLocaleString("en-US", { style, maximumSignificantDigits: 12 });
  return `${above === undefined ? "below" : "above"} ${limit}`;
}

function share(part: number, whole: number): string {
  return `${percent(part / whole)} (${number(part)} of ${number(whole)})`;
}

export function describeGroup(group: AlertGroup): string {
  return GROUP_FIELDS.flatMap((field) => (group[field] === undefined ? [] : `${field} ${group[field]}`)).join(", ");
}

/** An alert's group, with the filters of its rule: a rule for one account is about that account. */
export function describeScope(rule: Pick<RuleDefinition, "filters">, group: AlertGroup): string {
  const labels = Object.entries(filtersOf(rule, group)).map(([label, values]) => [label, values.join(" or ")]);
  return describeGroup({ ...group, ...Object.fromEntries(labels) });
}

function describeSpike(reading: Extract<Reading, { kind: "spike" }>): string {
  const { conversations, unlinked_calls: unlinked } = reading;
  const counts = [
    (conversations > 0 || unlinked === 0) && countOf(conversations, "newly affected conversation"),
    unlinked > 0 && `${countOf(unlinked, "affected call")} with no known conversation`,
  ];
  return counts.filter(Boolean).join(" and ");
}

export function describeReading(reading: Reading): string {
  const span = countOf(Math.round((Date.parse(reading.to) - Date.parse(reading.from)) / MINUTE_MS), "minute");
  switch (reading.kind) {
    case "spike": {
      const baseline = reading.expected < 0.01 ? "under 0.01" : number(reading.expected);
      const calls = share(reading.affected_calls, reading.calls);
      return `${describeSpike(reading)} in ${span}, against a baseline of ${baseline}. Calls affected: ${calls}.`;
    }
    case "threshold": {
      const rate = isRate(reading.metric);
      const value = rate
        ? share(reading.count, reading.calls)
        : `${number(reading.value)} in ${countOf(reading.calls, "call")}`;
      return `${DESCRIPTIONS[reading.metric].name}: ${value} over ${span}. The rule fires ${describeLimit(reading.metric, reading)}.`;
    }
    case "cause":
      // The count leaves out the calls of a marked cause, so zero does not mean that there were none.
      return reading.breaks === 0
        ? `The cause was marked as resolved or intended, or had no call in ${span}.`
        : `${reading.returned ? "A cause has returned" : "A new cause"}: ${countOf(reading.breaks, "call")} in ${span}.`;
    case "traffic":
      if (reading.from === reading.to) return "Its figures have been erased.";
      return `${countOf(reading.calls, "call")} in ${span}, against ${number(reading.previous_calls)} in as long before they stopped.`;
    case "coverage":
      return `Coverage was ${share(reading.reporting_calls, reading.calls)} over ${span}, against a baseline of ${percent(reading.baseline)}.`;
  }
}

export function describeOutcome({ reason, reading }: { reason?: CloseReason | null; reading: Reading }): string {
  return reason ? CLOSINGS[reason] : describeReading(reading);
}

/** The dashboard page that shows exactly the calls behind a reading. */
export function windowPath(filters: LabelFilters, group: AlertGroup, range: { from: string; to: string }): string {
  const query = new URLSearchParams({ from: range.from, to: range.to });
  for (const [label, values] of Object.entries(filtersOf({ filters }, group))) {
    for (const value of values) query.append(label, value);
  }
  return `${group.cause === undefined ? "/" : "/causes"}?${query}`;
}

/** The same for an alert. It names the alert's incident, so that the page's banner is not about another. */
export function alertPath({
  rule,
  group,
  reading,
  incident_id,
}: Pick<Alert, "rule" | "group" | "reading" | "incident_id">): string {
  const path = windowPath(rule.filters, group, reading);
  return incident_id && group.cause === undefined ? `${path}&incident=${incident_id}` : path;
}
