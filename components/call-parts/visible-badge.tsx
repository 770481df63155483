import type { ReactNode } from "react";
import type { CallRecord } from "@/domain/calls/record";
import { type Visible, visibleIn } from "@/domain/calls/steps";
import { COLORS } from "../charts/colors";
import { Badge } from "../ui/badge";

const NAMES: Record<Visible, string> = {
  text: "Text",
  summary: "A summary",
  nothing: "No words",
  unknown: "Not known",
};

/** What the person could see of an answer. It has a colour where the model's words were lost. */
export function VisibleBadge({ call }: { call: CallRecord }): ReactNode {
  const visible = visibleIn(call);
  const { swallowed_responses, swallowed_hidden_responses } = call.counts;
  if (!swallowed_responses) return <span className={visible === "text" ? "" : "text-muted"}>{NAMES[visible]}</span>;
  return (
    <Badge color={swallowed_hidden_responses ? COLORS.hidden : COLORS.summarised}>
      {visible === "text" ? "Part of the text" : NAMES[visible]}
    </Badge>
  );
}
