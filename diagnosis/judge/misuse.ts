import { isClaudeCode } from "@/domain/claude-code";
import type { Call } from "../calls/call";
import type { Refusal } from "../calls/report";
import type { Examined } from "./breaks";
import { ownMessages } from "./trial";

/** Unchanged turns prove nothing then. Claude Code records no error that it recovers from, and those are about a block. */
export function mayBeAboutSetting(call: Call, { kind, path }: Refusal): boolean {
  return kind === "thinking_other" && path === undefined && !isClaudeCode(call.source.service);
}

/** For a refusal whose turns show no fault: whether the request itself does. `makers` made the turn in question. */
export function misusesThinking({ trial, history }: Examined, { kind, path }: Refusal, makers: Call[]): boolean {
  const { call, parent } = trial;
  const messages = ownMessages(history);
  if (messages.some(({ role, thinking }) => role !== "assistant" && thinking.length > 0)) return true;
  if (kind !== "thinking_other" && kind !== "thinking_missing") return false;
  const changesSetting = [parent, ...makers].some((other) => other && other.report.setting !== call.report.setting);
  if (changesSetting || kind === "thinking_missing") return changesSetting;
  const endsInThinking = (messages.at(-1)?.thinking.length ?? 0) > 0;
  // An error that names no block, about a request that has none, is about the setting.
  return endsInThinking || (path === undefined && call.request.thinking === 0);
}
