import { z } from "zod";
import { callKeySchema } from "../causes/report";
import { toIso } from "../time";
import type { CallRecord } from "./record";
import { type Step, updatesIn, visibleIn } from "./steps";

const MOST_TOOLS = 12;

export const numberedCallSchema = callKeySchema.extend({
  number: z.number().describe("Its place among the conversation's calls, from 1"),
});
export type NumberedCall = z.output<typeof numberedCallSchema>;

export function numbered({ id, time, number }: Pick<Step, "id" | "time" | "number">): NumberedCall {
  return { id, time: toIso(time), number };
}

export const silentRunSchema = z.object({
  first: numberedCallSchema,
  last: numberedCallSchema,
  calls: z.number(),
  hidden_updates: z.number(),
  tools: z.array(z.string()).describe("The tool that each of the first hidden updates preceded"),
  duration_ms: z.number().describe("From the first call's start to the last one's end"),
});
/** Two or more answers in a row with no words for the person, although the model wrote some. */
export type SilentRun = z.output<typeof silentRunSchema>;

/** The wordless answers that a history ends with. It may be too short yet, or lack a hidden update. */
export type OpenRun = Omit<SilentRun, "last" | "duration_ms">;

/** Takes a history's next answer. A failed attempt shows the person nothing either, so it does not end a run. */
export function extendRun(
  before: OpenRun | undefined,
  answer: Omit<Step, "number">,
  number: number,
): { open?: OpenRun; run?: SilentRun } {
  if (visibleIn(answer) !== "nothing") return {};
  const begun = answer.trigger === "user" ? undefined : before;
  const tools = updatesIn(answer).map(({ tool }) => tool);
  const own = (): NumberedCall => numbered({ id: answer.id, time: answer.time, number });
  const open = {
    first: begun?.first ?? own(),
    calls: (begun?.calls ?? 0) + 1,
    hidden_updates: (begun?.hidden_updates ?? 0) + tools.length,
    tools: [...(begun?.tools ?? []), ...tools].slice(0, MOST_TOOLS),
  };
  const lasted = (): number => answer.time + (answer.duration_ms ?? 0) - Date.parse(open.first.time);
  return {
    // After an empty response the agent has stopped, so the time until its next call is the person's own.
    open: answer.counts.empty_responses ? undefined : open,
    run: begun && open.hidden_updates > 0 ? { last: own(), duration_ms: lasted(), ...open } : undefined,
  };
}

type Length = Pick<SilentRun, "calls" | "duration_ms">;

export function longestFirst(a: Length, b: Length): number {
  return b.calls - a.calls || b.duration_ms - a.duration_ms;
}

/** Thinking that was billed although the whole response holds no thinking block. */
export function unreturnedThinkingTokens({ content, thinking_tokens = 0, cut_off }: CallRecord): number {
  const returned = content.some(({ type }) => type === "thinking" || type === "redacted_thinking");
  return returned || cut_off ? 0 : thinking_tokens;
}
