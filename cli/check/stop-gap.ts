import { isRefusal, whatToDoNow } from "@/domain/fixes/now";
import type { CheckResult } from "./check-files";
import type { CheckedFinding } from "./diagnose-batches";

/** What to do now about a finding that gave a 400. */
export function stopGapFor({ call, outcome }: CheckedFinding, { rescuingServices }: CheckResult): string | undefined {
  if (!isRefusal(outcome)) return undefined;
  const { not_rescued, thread, service, error_kind, error_hint_path } = call.record;
  const mayBeAboutSetting = error_kind === "thinking_other" || error_kind === "thinking_missing";
  // Rescue only takes blocks away, and tries that for these errors only where they name one.
  if (mayBeAboutSetting && !error_hint_path && call.claudeCode === undefined) return undefined;
  const rescued = not_rescued ? "some" : rescuingServices.has(service) ? "all" : undefined;
  return whatToDoNow({ refused: true, rescued, thread, claudeCode: call.claudeCode !== undefined });
}
