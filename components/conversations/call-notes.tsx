"use client";

import type { ReactNode } from "react";
import { type SilentRun, unreturnedThinkingTokens } from "@/domain/calls/silent-runs";
import { CAUSE_DESCRIPTIONS } from "@/domain/causes/causes";
import { isClaudeCode } from "@/domain/claude-code";
import { type Finding, OTHER_REASONS, type TimelineCall } from "@/domain/conversations/conversation";
import { thinkingErrorOf } from "@/domain/metrics/counters";
import { THINKING_ERRORS } from "@/domain/metrics/descriptions";
import { OTHER_REASON_TEXTS } from "../call-parts/other-reasons";
import { RescueNote } from "../call-parts/rescue";
import { HintText } from "../cause-parts/hint-text";
import { useConversationHref } from "../cause-parts/use-cause-href";
import { COLORS } from "../charts/colors";
import { Badge } from "../ui/badge";
import { Code } from "../ui/code";
import { formatDuration, plural } from "../ui/format";
import { Link } from "../ui/link";

export function findingText({ stale_blocks, stripped_blocks, outcome }: Finding): string {
  const stale = stale_blocks > 0 && `${plural(stale_blocks, "thinking block")} became stale`;
  const stripped = stripped_blocks > 0 && `${plural(stripped_blocks, "thinking block")} left out`;
  return [outcome === "refused" && "the API refused the attempt", stale, stripped].filter(Boolean).join(", ");
}

function kindOf({ stale_blocks, outcome }: Finding): string {
  if (stale_blocks > 0) return "Break";
  return outcome === "refused" ? "Refusal" : "Loss";
}

function Note({ name, color, children }: { name: string; color?: string; children: ReactNode }): ReactNode {
  return (
    <p className="wrap-anywhere text-xs leading-5">
      <Badge color={color}>{name}</Badge> {children}
    </p>
  );
}

export function SilentRunNote({ first, calls, hidden_updates, tools, duration_ms }: SilentRun): ReactNode {
  const more = hidden_updates - tools.length;
  return (
    <Note name={`Silent for ${plural(calls, "call")}`} color={COLORS.hidden}>
      From call {first.number}
      {duration_ms >= 1000 && `, over ${formatDuration(duration_ms)}`}, with {plural(hidden_updates, "hidden update")}{" "}
      before {tools.join(", ")}
      {more > 0 && ` and ${more} more`}.
    </Note>
  );
}

/** Whatever is out of the ordinary in one call. */
export function CallNotes({ call }: { call: TimelineCall }): ReactNode {
  const { finding, context_edits, error_hint, mismatch_hint } = call;
  const conversationHref = useConversationHref();
  // A finding says what happened. The error's general text could contradict it.
  const error = finding?.outcome !== "refused" && thinkingErrorOf(call.counts);
  const reasons = OTHER_REASONS.filter((known) => call.input_transformations?.some(({ reason }) => reason === known));
  const unreturned = unreturnedThinkingTokens(call);
  return (
    <>
      {finding && (
        <Note name={kindOf(finding)} color={COLORS.breaks}>
          <Link
            className="font-medium underline decoration-line-strong underline-offset-2"
            href={conversationHref(finding)}
          >
            {CAUSE_DESCRIPTIONS[finding.key.cause].title}
          </Link>
          {finding.path && (
            <>
              {" "}
              at <Code>{finding.path}</Code>
            </>
          )}
          : {findingText(finding)}.
        </Note>
      )}
      {!call.counts.outlined_calls && (error_hint || mismatch_hint) && (
        <Note name="Hint">
          <HintText {...call} />
        </Note>
      )}
      {error && (
        <p className="text-xs">
          {THINKING_ERRORS[error].meaning} {!isClaudeCode(call.service) && THINKING_ERRORS[error].remedy}
        </p>
      )}
      {reasons.map((reason) => (
        <p key={reason} className="text-xs">
          {OTHER_REASON_TEXTS[reason].meaning}
        </p>
      ))}
      {context_edits && context_edits.length > 0 && <Note name="Server-side edit">{context_edits.join(", ")}</Note>}
      {unreturned > 0 && (
        <Note name="No thinking block">{plural(unreturned, "thinking token")} billed, with no block returned.</Note>
      )}
      {call.cache_miss_reason && <Note name="Cache miss">{call.cache_miss_reason}</Note>}
      <RescueNote call={call} />
    </>
  );
}
