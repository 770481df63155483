/** What a limited reader or channel may know of alerts. */
import { allows, contains, type Limit, narrow } from "../access/limit";
import type { Alert, AlertGroup } from "./alert";
import type { ChannelView } from "./channel";
import { filtersOf } from "./fault";
import type { Rule, RuleDefinition } from "./rule";
import type { Silence } from "./silence";

/** A limit, with the rules and the channels that lie inside it. */
export interface Sight {
  within: Limit;
  rules: readonly Rule[];
  channels: readonly ChannelView[];
}

/** An alert's figures count all the calls behind it, so it is inside a limit only if every one of them is. */
export function isInside(
  limit: Limit | undefined,
  { rule, group }: { rule: RuleDefinition; group: AlertGroup },
): boolean {
  return contains(limit, filtersOf(rule, group));
}

/** Whether a rule can have an alert inside the limit. */
export function canAlertInside(limit: Limit | undefined, { filters, group_by }: RuleDefinition): boolean {
  const can = (label: "service" | "account", list: Limit["services"]): boolean => {
    if (!list) return true;
    const isOwn = (value: string): boolean => allows(list, value);
    return group_by.includes(label) ? (filters[label] ?? list).some(isOwn) : (filters[label]?.every(isOwn) ?? false);
  };
  return can("service", limit?.services) && can("account", limit?.accounts);
}

/** The rule without the labels in its filters that lie outside the limit. */
function ruleWithin<Given extends RuleDefinition>(limit: Limit | undefined, rule: Given): Given {
  const { service, account } = rule.filters;
  const named = { services: service && limit?.services, accounts: account && limit?.accounts };
  return { ...rule, filters: narrow(rule.filters, named) };
}

/** The rule as it is shown, with only the channels in sight. Never route by it: no channel at all means every one. */
export function ruleInSight<Given extends RuleDefinition>({ within, channels }: Sight, rule: Given): Given {
  return { ...ruleWithin(within, rule), channels: rule.channels.filter((id) => channels.some((own) => own.id === id)) };
}

/** Whether a silence names nothing outside the limit. */
export function isSilenceInside({ within, rules }: Sight, { rule_id, filters }: Silence): boolean {
  return contains(within, filters) && (rule_id === null || rules.some(({ id }) => id === rule_id));
}

/** The alerts, or the changes of alerts, that lie inside the limit. */
export function alertsWithin<Given extends Pick<Alert, "rule" | "group" | "release">>(
  limit: Limit | undefined,
  alerts: readonly Given[],
): Given[] {
  // The release at fault is found from the calls of every account.
  const unnamed = limit?.accounts && { release: null };
  return alerts
    .filter((alert) => isInside(limit, alert))
    .map((alert) => (limit ? { ...alert, ...unnamed, rule: ruleWithin(limit, alert.rule) } : alert));
}

/** A reader knows of a channel only if it hears of nothing but what they may see. */
export function isChannelInside(limit: Limit | undefined, { services, accounts }: Limit): boolean {
  return contains(limit, { service: services, account: accounts });
}
