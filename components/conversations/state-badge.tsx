import type { ReactNode } from "react";
import type { ConversationState } from "@/domain/conversations/conversation";
import { COLORS } from "../charts/colors";
import { Badge, type Tone } from "../ui/badge";

export const STATES: Record<ConversationState, { name: string; tone?: Tone; color?: string }> = {
  stuck: { name: "Stuck on 400s", tone: "danger" },
  recovered: { name: "Recovered", tone: "warning" },
  broken: { name: "History broken", color: COLORS.prefix },
  dropped: { name: "Thinking dropped", color: COLORS.dropped },
  stripped: { name: "Thinking left out", color: COLORS.breaks },
  intact: { name: "No break", color: COLORS.coverage },
  not_reported: { name: "Not reported", color: COLORS.other },
};

export function StateBadge({ state }: { state: ConversationState }): ReactNode {
  const { name, ...look } = STATES[state];
  return <Badge {...look}>{name}</Badge>;
}
