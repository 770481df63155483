import type { Finding } from "@/diagnosis/finding";
import { isRefusal, whatToDoNow } from "@/domain/fixes/now";
import type { CheckResult } from "./check-files";

/** What to do now about a finding that gave a 400. */
export function stopGapFor({ call, outcome }: Finding, { calls }: CheckResult): string | undefined {
  if (!isRefusal(outcome)) return undefined;
  const { record, claudeCode } = calls.get(call) ?? {};
  const { not_rescued, thread } = record ?? {};
  const isRescuing = [...calls.values()].some(
    (other) => other.record.rescue && other.record.service === record?.service,
  );
  const rescued = not_rescued ? "some" : isRescuing ? "all" : undefined;
  return whatToDoNow({ refused: true, rescued, thread, claudeCode: claudeCode !== undefined });
}
