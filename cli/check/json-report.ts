import { skipsByReason } from "@/logs/report";
import type { CheckResult } from "./check-files";
import { allowedBy, type Policy } from "./verdict";

export function jsonReport(result: CheckResult, policy: Policy = {}): object {
  const { metrics, findings, summary } = result;
  return {
    metrics,
    findings: findings.map((finding) => ({
      call: finding.call.number,
      cause: finding.cause,
      path: finding.path ?? null,
      change: finding.change,
      stale_blocks: finding.staleBlocks,
      stripped_blocks: finding.strippedBlocks || undefined,
      outcome: finding.outcome,
      ...finding.call.place,
      claude_code: finding.call.claudeCode,
      allowed_by: allowedBy(finding, policy),
    })),
    conversations: result.conversations,
    waste: result.waste,
    failures: result.failures,
    checked_blocks: result.checkedBlocks,
    unchecked_blocks: result.unknownOriginBlocks,
    removal_hints: result.removalHints.map(({ call, thinkingTokens, inputGrowth }) => ({
      call: call.number,
      ...call.place,
      thinking_tokens: thinkingTokens,
      input_growth: inputGrowth,
    })),
    stripping_notes: summary.stripping_notes,
    scrubbed_signatures: summary.scrubbed_signatures,
    skipped: skipsByReason(summary),
    unreadable: summary.refused,
  };
}
