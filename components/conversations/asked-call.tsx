"use client";

import { ArrowDown } from "lucide-react";
import type { ReactNode } from "react";
import type { CallKey } from "@/domain/causes/report";
import type { ConversationDetail } from "@/domain/conversations/conversation";
import { Button } from "../ui/button";
import { Card } from "../ui/card";
import { formatCount } from "../ui/format";
import { TimelineRow } from "./timeline-row";

function explanation({ asked, findings }: ConversationDetail): string {
  if (asked.finding_id === asked.call.id) return "The finding below is on this call.";
  if (asked.finding_id) return "It repeats the finding below, which began on an earlier call.";
  return findings.length > 0 ? "This call has no finding. The one below is about another call." : "";
}

/** The call that the address names, above the finding behind it: its place in the list may be far down. */
export function AskedCall({
  detail,
  onOpen,
  onShow,
}: {
  detail: ConversationDetail;
  onOpen: (call: CallKey) => void;
  onShow: (number: number) => void;
}): ReactNode {
  const { asked, summary } = detail;
  const jump = (
    <Button size="small" onClick={() => onShow(asked.number)}>
      Show among the calls
      <ArrowDown aria-hidden />
    </Button>
  );
  return (
    <Card
      flush
      title={`Call ${formatCount(asked.number)} of ${formatCount(summary.attempts)}`}
      description={
        <span className="wrap-anywhere">
          <code>{asked.call.request_id ?? asked.call.id}</code> {explanation(detail)}
        </span>
      }
      actions={jump}
    >
      <div className="overflow-hidden rounded-b-xl">
        <TimelineRow call={asked.call} number={asked.number} current={false} named onOpen={() => onOpen(asked.call)} />
      </div>
    </Card>
  );
}
