import type { ReactNode } from "react";
import { isClientFault } from "@/domain/causes/causes";
import type { CauseSummary } from "@/domain/causes/report";
import type { CauseKey, CauseStatus } from "@/domain/causes/status";
import { isClaudeCode } from "@/domain/claude-code";
import { DAY_MS } from "@/domain/time";
import { Badge, type Tone } from "../ui/badge";

export const STATUSES: Record<CauseStatus, { name: string; tone: Tone }> = {
  open: { name: "Open", tone: "neutral" },
  reopened: { name: "Reopened", tone: "danger" },
  resolved: { name: "Resolved", tone: "good" },
  intended: { name: "Intended", tone: "neutral" },
};

export const ONE_TIME =
  "The thinking was made under another release of this service, so this came with a deploy, to a conversation that was running.";
export const RECURRING =
  "The thinking was made under the same release, or by another service. No deploy explains it, so it will happen again.";

/** Whether Claude Code itself made the edit, so that its user has no code to fix. */
export function isClaudeCodesOwn({ service, cause }: CauseKey): boolean {
  return isClaudeCode(service) && isClientFault(cause);
}

/** What sets a cause apart from an ordinary open one. */
export function CauseBadges({ summary, now }: { summary: CauseSummary; now: number }): ReactNode {
  const { status, findings, one_time, first_seen, recurring_since } = summary;
  return (
    <>
      {status !== "open" && <Badge tone={STATUSES[status].tone}>{STATUSES[status].name}</Badge>}
      {status === "open" && now - Date.parse(recurring_since ?? first_seen) < DAY_MS && (
        <Badge tone="warning">New</Badge>
      )}
      {findings > 0 && one_time === findings && <Badge>One-time</Badge>}
      {isClaudeCodesOwn(summary) && <Badge>Claude Code's own edit</Badge>}
    </>
  );
}
