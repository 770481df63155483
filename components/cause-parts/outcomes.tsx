"use client";

import type { ReactNode } from "react";
import { type Cause, OUTCOME_DESCRIPTIONS, OUTCOMES, type Outcome } from "@/domain/causes/causes";
import type { CauseSummary } from "@/domain/causes/report";
import { COLORS } from "../charts/colors";
import { Badge, Swatch } from "../ui/badge";
import { formatCount, formatRate } from "../ui/format";
import { Link } from "../ui/link";
import { type Share, ShareBar } from "../ui/stats";
import { useCountLinks } from "./use-cause-href";

const OUTCOME_COLORS: Record<Outcome, string> = {
  refused: COLORS.rejected,
  rejected: COLORS.rejected,
  dropped: COLORS.dropped,
  allowed: COLORS.allowed,
  not_reported: COLORS.other,
  accepted: COLORS.calls,
};

/** Short of refusing it, the API says nothing of thinking that is left out: any other outcome was about something else. */
export function hasOutcome(cause: Cause, outcome: Outcome): boolean {
  return cause !== "thinking_stripped" || outcome === "refused";
}

export function outcomeShares({ cause, outcomes }: CauseSummary): (Share & { outcome: Outcome; sentence: string })[] {
  return OUTCOMES.filter((outcome) => hasOutcome(cause, outcome) && outcomes[outcome] > 0)
    .map((outcome) => ({
      outcome,
      label: OUTCOME_DESCRIPTIONS[outcome].title,
      sentence: OUTCOME_DESCRIPTIONS[outcome].sentence,
      color: OUTCOME_COLORS[outcome],
      count: outcomes[outcome],
    }))
    .sort((a, b) => b.count - a.count);
}

export function OutcomeBadge({ cause, outcome }: { cause: Cause; outcome: Outcome }): ReactNode {
  if (!hasOutcome(cause, outcome)) return null;
  return <Badge color={OUTCOME_COLORS[outcome]}>{OUTCOME_DESCRIPTIONS[outcome].title}</Badge>;
}

export function Outcomes({ summary }: { summary: CauseSummary }): ReactNode {
  const shares = outcomeShares(summary);
  const links = useCountLinks(summary);
  const notRefused = shares.reduce((rest, { count }) => rest - count, summary.findings);
  return (
    <div className="flex flex-col gap-3">
      <ShareBar shares={[...shares, { label: "Not refused", color: COLORS.other, count: notRefused }]} />
      <ul className="flex flex-col gap-2">
        {shares.map(({ outcome, label, sentence, color, count }) => (
          <li key={label}>
            <p className="flex items-center gap-2">
              <Swatch color={color} />
              <span className="mr-auto font-medium">{label}</span>
              <Link
                className="link min-w-6 text-right tabular-nums leading-6"
                aria-label={`${formatCount(count)} ${label.toLowerCase()}`}
                href={links.calls({ outcome })}
              >
                {formatCount(count)}
              </Link>
              <span className="w-12 text-right text-muted tabular-nums">{formatRate(count / summary.findings)}</span>
            </p>
            <p className="pl-4 text-muted text-xs">{sentence}</p>
          </li>
        ))}
      </ul>
    </div>
  );
}
