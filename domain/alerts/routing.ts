import { canAlertInside } from "./within";
import type { ChannelView } from "./channel";
import type { Severity } from "./options";
import type { RuleDefinition } from "./rule";

type Routing = Pick<ChannelView, "id" | "severities" | "paused" | "services" | "accounts">;

/** Whether a rule's alerts of one severity are meant for a channel. */
export function takes({ channels }: RuleDefinition, severity: Severity, { id, severities }: Routing): boolean {
  return severities.includes(severity) && (channels.length === 0 || channels.includes(id));
}

export function reaches(rule: RuleDefinition, severity: Severity, channel: Routing): boolean {
  return !channel.paused && takes(rule, severity, channel) && canAlertInside(channel, rule);
}
