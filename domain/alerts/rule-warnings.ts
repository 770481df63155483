import type { Limit } from "../access/limit";
import { isRate } from "../metrics/definitions";
import type { ChannelView } from "./channel";
import { reaches, takes } from "./routing";
import type { RuleDefinition, RuleOf } from "./rule";

function thresholdWarning({ metric, above, below, min_calls }: RuleOf<"threshold">): string | undefined {
  if (isRate(metric) && above === 1) return "This rule can never fire: no rate is above 100%.";
  if (metric !== "calls" || below === undefined) return undefined;
  const fewest = Math.max(min_calls, 1);
  const advice = 'Lower the fewest calls, or use the kind "silence" to hear when calls stop.';
  return below <= fewest
    ? `This rule cannot fire on low traffic: it looks for under ${below} calls, but skips a window with under ${fewest}. ${advice}`
    : undefined;
}

function routingWarning(rule: RuleDefinition, channels: readonly ChannelView[], within?: Limit): string | undefined {
  if (rule.channels.length === 0 || channels.some((channel) => reaches(rule, rule.severity, channel))) return undefined;
  if (within) return "This rule reaches none of your channels.";
  if (channels.some((channel) => !channel.paused && takes(rule, rule.severity, channel))) {
    return "This rule reaches nobody: its channels are limited. Group it by service or account, or filter it to theirs.";
  }
  return `This rule reaches nobody: none of its channels is active and takes ${rule.severity}s.`;
}

/**
 * Why a valid rule would not do what its author expects. It can still be saved, since its channels may change next.
 * With a limit, `channels` are only those inside it.
 */
export function ruleWarnings(rule: RuleDefinition, channels: readonly ChannelView[], within?: Limit): string[] {
  const warnings = [
    rule.kind === "threshold" ? thresholdWarning(rule) : undefined,
    routingWarning(rule, channels, within),
  ];
  return warnings.filter((warning) => warning !== undefined);
}
