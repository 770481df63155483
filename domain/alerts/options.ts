import { FINDING_COUNTERS } from "../metrics/counters";
import { isRate, METRICS, type Metric, VOLUME_METRICS } from "../metrics/definitions";

export const SEVERITIES = ["page", "ticket"] as const;
export type Severity = (typeof SEVERITIES)[number];

/**
 * The kind of rule that fires when calls, or calls that report mismatches, stop coming. The API and stored rules call
 * it "silence". In the code, that word means only the muting of alerts.
 */
export const NO_CALLS = "silence";

export const RULE_KINDS = ["spike", "threshold", "cause", NO_CALLS] as const;
export type RuleKind = (typeof RULE_KINDS)[number];

export const MAX_WINDOW_MINUTES = 1440;

const NOT_A_FAULT: readonly Metric[] = [...VOLUME_METRICS, ...FINDING_COUNTERS];
/** A spike counts the conversations that a fault reaches, so it needs a metric that marks calls as faulty. */
export const SPIKE_METRICS = METRICS.filter((metric) => !NOT_A_FAULT.includes(metric));

/** Whether a threshold can be `standing`: it must watch for too high a share of faulty calls. */
export function canBeStanding({ metric, above }: { metric: Metric; above?: number }): boolean {
  return above !== undefined && isRate(metric) && SPIKE_METRICS.includes(metric);
}

export const CHANNEL_TYPES = ["webhook", "slack", "pagerduty", "email"] as const;
export type ChannelType = (typeof CHANNEL_TYPES)[number];

/** What a channel takes unless it is told otherwise. PagerDuty wakes people whatever the severity. */
export function usualSeverities(type: ChannelType): Severity[] {
  return type === "pagerduty" ? ["page"] : [...SEVERITIES];
}

export const SMTP_SECURITY = ["starttls", "tls", "none"] as const;
