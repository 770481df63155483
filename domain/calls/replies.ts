import { z } from "zod";
import { callKeySchema } from "../causes/report";
import { numbered, numberedCallSchema, type SilentRun, silentRunSchema } from "./silent-runs";
import { answersByHistory, isFromPerson, type Step, visibleIn } from "./steps";

export const replySchema = z.discriminatedUnion("state", [
  z.object({ state: z.literal("text"), call: numberedCallSchema.describe("The first answer with text") }),
  z.object({ state: z.enum(["none", "none_yet", "unknown"]).describe("`none`: the next user turn came first") }),
]);
/** Whether a person's message got words back. */
export type Reply = z.output<typeof replySchema>;

/** By the number of each answered call that carries a person's message. */
export function repliesTo(steps: readonly Step[]): Map<number, Reply> {
  const replies = new Map<number, Reply>();
  const lastText = steps.findLast((step) => visibleIn(step) === "text")?.number ?? 0;
  for (const answers of answersByHistory(steps)) {
    // Later text in another history may be a helper's, or the same turn after a summary replaced this one.
    let next: Reply = { state: lastText > (answers.at(-1)?.number ?? 0) ? "unknown" : "none_yet" };
    for (const answer of answers.toReversed()) {
      const visible = visibleIn(answer);
      if (visible === "text") next = { state: "text", call: numbered(answer) };
      if (visible === "unknown") next = { state: "unknown" };
      if (isFromPerson(answer)) replies.set(answer.number, next);
      if (answer.trigger === "user") next = { state: "none" };
    }
  }
  return replies;
}

export const messageFateSchema = z.object({
  state: z.enum(["kept", "trimmed", "partly_trimmed"]),
  call: callKeySchema.describe("The last call known to send it whole, or the first that did not"),
});
/** What later requests did with the text that came with a person's message. */
export type MessageFate = z.output<typeof messageFateSchema>;

const occurrencesSchema = z.object({ count: z.number(), latest: numberedCallSchema }).nullable();

export const silentTurnsSchema = z
  .object({
    swallowed_replies: occurrencesSchema,
    empty_responses: occurrencesSchema,
    longest_run: silentRunSchema.nullable(),
  })
  .describe("Where the person was left without words, in the whole conversation");
export type SilentTurns = z.output<typeof silentTurnsSchema>;

export function silentTurnsIn(steps: readonly Step[], runs: readonly SilentRun[]): SilentTurns {
  function occurrences(counter: "swallowed_replies" | "empty_responses"): z.output<typeof occurrencesSchema> {
    const found = steps.filter(({ counts }) => counts[counter]);
    const latest = found.at(-1);
    return latest ? { count: found.length, latest: numbered(latest) } : null;
  }
  return {
    swallowed_replies: occurrences("swallowed_replies"),
    empty_responses: occurrences("empty_responses"),
    longest_run: runs[0] ?? null,
  };
}
