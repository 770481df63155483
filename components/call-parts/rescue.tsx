import type { ReactNode } from "react";
import type { CallRecord } from "@/domain/calls/record";
import { describeRescue } from "@/domain/calls/rescue";
import { Badge } from "../ui/badge";

export function RescueBadge({ call }: { call: CallRecord }): ReactNode {
  if (call.counts.rescued_calls) return <Badge tone="accent">Rescued</Badge>;
  return call.not_rescued ? <Badge tone="warning">Not rescued</Badge> : null;
}

/** What rescue did to the call and what that lost, or why it did nothing. */
export function RescueNote({ call }: { call: CallRecord }): ReactNode {
  const text = describeRescue(call);
  return text && <p className="wrap-anywhere text-xs leading-5">{text}</p>;
}
