import type { Finding } from "@/diagnosis/finding";
import { isRefusal, whatToDoNow } from "@/domain/fixes/now";
import type { CheckResult } from "./check-files";

/** What to do now about a finding that gave a 400. */
export function stopGapFor({ call, outcome }: Finding, { calls, metrics }: CheckResult): string | undefined {
  if (!isRefusal(outcome)) return undefined;
  const { record, claudeCode } = calls.get(call) ?? {};
  const { not_rescued, thread } = record ?? {};
  const rescued = not_rescued ? "some" : metrics.rescued_calls ? "all" : undefined;
  return whatToDoNow({ refused: true, rescued, thread, claudeCode: claudeCode !== undefined });
}
