"use client";

import { ArrowRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import { CAUSE_DESCRIPTIONS } from "@/domain/causes/causes";
import { CONVERSATION_LIMITS, type Finding } from "@/domain/conversations/conversation";
import { FixText } from "../cause-parts/fix";
import { OutcomeBadge } from "../cause-parts/outcomes";
import { SideBySide } from "../cause-parts/side-by-side";
import { Badge } from "../ui/badge";
import { ButtonLink } from "../ui/button";
import { Card } from "../ui/card";
import { CodeText } from "../ui/code";
import { Select } from "../ui/field";
import { formatClock, formatCount } from "../ui/format";
import { findingText } from "./call-notes";
import { useOwnLinks } from "./use-own-links";

interface BreakCardProps {
  findings: readonly Finding[];
  total: number;
  /** The id of the finding shown at first. Without one, it is the earliest. */
  first: string | null;
}

/** One of a conversation's findings, and a way to the others. */
export function BreakCard({ findings, total, first }: BreakCardProps): ReactNode {
  const links = useOwnLinks();
  const [chosen, setChosen] = useState<string>();
  const finding = findings.find(({ id }) => id === (chosen ?? first)) ?? findings[0];
  if (!finding) return null;
  const { title, sentence } = CAUSE_DESCRIPTIONS[finding.key.cause];
  const picker = findings.length > 1 && (
    <Select
      aria-label="Finding"
      className="max-w-full"
      value={finding.id}
      onChange={(event) => setChosen(event.target.value)}
    >
      {findings.map(({ id, time, key, number }) => (
        <option key={time + id} value={id}>
          {number}. {formatClock(time, { seconds: true })}, {CAUSE_DESCRIPTIONS[key.cause].title}
        </option>
      ))}
    </Select>
  );
  return (
    <Card title={title} description={<CodeText text={sentence} />} actions={picker}>
      {total > findings.length && (
        <p className="mb-3 text-muted text-xs">
          The picker holds the first {CONVERSATION_LIMITS.findings} of {formatCount(total)} findings. To see a later
          one, press its name among the calls below.
        </p>
      )}
      <SideBySide call={finding} cause={finding.key.cause} outcome={finding.outcome} />
      <p className="mt-3 flex flex-wrap items-center gap-2">
        <span className="inline-block first-letter:uppercase">{findingText(finding)}.</span>{" "}
        <OutcomeBadge cause={finding.key.cause} outcome={finding.outcome} />
        {finding.one_time && <Badge>One-time</Badge>}
      </p>
      <div className="mt-3 flex flex-wrap items-center justify-between gap-x-6 gap-y-2 border-t pt-3">
        <p className="max-w-3xl">
          <strong className="font-semibold">The fix.</strong> <FixText {...finding.key} />
        </p>
        <ButtonLink size="small" href={links.cause(finding.key, finding.time)}>
          Open the cause
          <ArrowRight aria-hidden />
        </ButtonLink>
      </div>
    </Card>
  );
}
