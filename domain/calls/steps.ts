import { type ProgressUpdate, progressUpdates } from "./progress-updates";
import type { CallRecord } from "./record";
import { isSuccess } from "./status";

/** What it takes to follow a call as part of a conversation. */
export interface Step
  extends Pick<
    CallRecord,
    "id" | "status" | "trigger" | "content" | "thinking_type" | "thinking_display" | "duration_ms" | "counts"
  > {
  time: number;
  /** Its place among the conversation's calls, from 1. */
  number: number;
  /** Its history, where it has an outline. */
  history?: number;
}

type Answer = Pick<Step, "content" | "thinking_type" | "thinking_display" | "counts">;

export function isAnswered({ status }: Pick<Step, "status">): boolean {
  return isSuccess(status);
}

export function isFromPerson({ trigger }: Pick<Step, "trigger">): boolean {
  return trigger === "user" || trigger === "interjection";
}

/** The confirmed and probable updates, each with the tool that it precedes. */
export function updatesIn(answer: Omit<Answer, "counts">): (ProgressUpdate & { tool: string })[] {
  const { content, thinking_type: type, thinking_display: display } = answer;
  return progressUpdates(content, { type, display }).flatMap((update) => {
    const call = content[update.index + 1];
    return call && update.certainty !== "undetermined" ? { ...update, tool: call.name ?? call.type } : [];
  });
}

export type Visible = "text" | "summary" | "nothing" | "unknown";

/** The most that an application could have shown of an answer, apart from reasoning and tool calls. */
export function visibleIn(answer: Answer): Visible {
  const { content, counts } = answer;
  if (content.length === 0 && !counts.content_known_calls) return "unknown";
  if (content.some(({ type, chars }) => (type === "text" || type === "connector_text") && chars !== 0)) return "text";
  return updatesIn(answer).some(({ hasText }) => hasText) ? "summary" : "nothing";
}

/** The answered calls of each history, in order. */
export function answersByHistory(steps: readonly Step[]): Step[][] {
  const histories = new Map<number | undefined, Step[]>();
  for (const step of steps.filter(isAnswered)) {
    const answers = histories.get(step.history) ?? [];
    answers.push(step);
    histories.set(step.history, answers);
  }
  return [...histories.values()];
}
