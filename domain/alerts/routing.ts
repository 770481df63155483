import { allows, limitOf } from "../access/limit";
import type { ChannelView } from "./channel";
import type { Severity } from "./options";
import type { RuleDefinition } from "./rule";
import { canAlertInside, isInside } from "./within";

export type Routing = Pick<ChannelView, "id" | "severities" | "paused" | "services" | "accounts">;

/** Whether a rule's alerts of one severity are meant for a channel. */
export function takes({ channels }: RuleDefinition, severity: Severity, { id, severities }: Routing): boolean {
  return severities.includes(severity) && (channels.length === 0 || channels.includes(id));
}

export function reaches(rule: RuleDefinition, severity: Severity, channel: Routing): boolean {
  return !channel.paused && takes(rule, severity, channel) && canAlertInside(channel, rule);
}

/** Whether some rule pages about a service, and no channel hears those pages for all of its accounts. */
export function pagesNobody(service: string, rules: readonly RuleDefinition[], channels: readonly Routing[]): boolean {
  const paging = rules.filter(
    (rule) => !rule.paused && rule.severity === "page" && allows(rule.filters.service, service),
  );
  const isHeard = (rule: RuleDefinition): boolean => {
    const group = rule.group_by.includes("service") ? { service } : {};
    return channels.some((channel) => reaches(rule, "page", channel) && isInside(channel, { rule, group }));
  };
  return paging.length > 0 && !paging.some(isHeard);
}

/** Whether a channel's limit keeps every rule from it. Outside production, any rule gives tickets. */
export function hearsNothing(channel: Routing, rules: readonly RuleDefinition[]): boolean {
  const isHeard = (rule: RuleDefinition): boolean =>
    !rule.paused && (reaches(rule, rule.severity, channel) || reaches(rule, "ticket", channel));
  return !channel.paused && limitOf(channel) !== undefined && !rules.some(isHeard);
}
