import { isBeyondRescue } from "@/domain/calls/rescue";
import { isRefusal, whatToDoNow } from "@/domain/fixes/now";
import type { CheckResult } from "./check-files";
import type { CheckedFinding } from "./diagnose-batches";

/** What to do now about a finding that gave a 400. */
export function stopGapFor({ call, outcome }: CheckedFinding, { rescuingServices }: CheckResult): string | undefined {
  if (!isRefusal(outcome)) return undefined;
  const { not_rescued, thread, service } = call.record;
  return whatToDoNow({
    refused: true,
    rescued: not_rescued ? "some" : rescuingServices.has(service) ? "all" : undefined,
    thread,
    beyondRescue: isBeyondRescue(call.record),
    claudeCode: call.claudeCode !== undefined,
  });
}
