"use client";

import { ArrowRight, ChevronLeft, ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import { CAUSE_DESCRIPTIONS, isClientFault } from "@/domain/causes/causes";
import type { CauseDetail } from "@/domain/causes/report";
import { OutcomeBadge } from "../cause-parts/outcomes";
import { SideBySide } from "../cause-parts/side-by-side";
import { useConversationHref } from "../cause-parts/use-cause-href";
import { Badge } from "../ui/badge";
import { Button, ButtonLink } from "../ui/button";
import { Card } from "../ui/card";
import { CodeText } from "../ui/code";

/** One example of the edit, and a way through the others. */
export function CauseEdit({ summary, examples }: CauseDetail): ReactNode {
  const conversationHref = useConversationHref();
  // Kept by id, so that a live refresh does not swap the example that someone is reading.
  const [chosen, setChosen] = useState(examples[0]?.id);
  const index = Math.max(
    0,
    examples.findIndex(({ id }) => id === chosen),
  );
  const setIndex = (next: number): void => setChosen(examples[next]?.id);
  const example = examples[index];
  if (!example) return null;
  const stepper = examples.length > 1 && (
    <>
      <span aria-live="polite" className="text-muted text-xs">
        Example {index + 1} of {examples.length}
      </span>
      <Button size="icon" aria-label="Previous example" disabled={index === 0} onClick={() => setIndex(index - 1)}>
        <ChevronLeft aria-hidden />
      </Button>
      <Button
        size="icon"
        aria-label="Next example"
        disabled={index === examples.length - 1}
        onClick={() => setIndex(index + 1)}
      >
        <ChevronRight aria-hidden />
      </Button>
    </>
  );
  return (
    <Card
      title={isClientFault(summary.cause) ? "The edit" : "What happened"}
      description={<CodeText text={CAUSE_DESCRIPTIONS[summary.cause].sentence} />}
      actions={stepper}
    >
      <SideBySide call={example} cause={summary.cause} outcome={example.outcome} />
      <div className="mt-3 flex flex-wrap items-center gap-2">
        <span className="wrap-anywhere text-muted">
          Account <span className="text-ink">{example.account}</span>
        </span>
        <OutcomeBadge cause={summary.cause} outcome={example.outcome} />
        {example.one_time && <Badge>One-time</Badge>}
        <ButtonLink size="small" className="ml-auto" href={conversationHref(example)}>
          Open the conversation
          <ArrowRight aria-hidden />
        </ButtonLink>
      </div>
    </Card>
  );
}
