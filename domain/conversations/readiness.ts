import { z } from "zod";
import { CAUSE_STATUSES, causeKeySchema } from "../causes/status";

/** What a model that enforces the prefix check would do to a conversation. */
export const VERDICTS = ["would_fail", "rejected_today", "drops", "cannot_tell", "ready"] as const;
export type ReadinessVerdict = (typeof VERDICTS)[number];

export const serviceReadinessSchema = z.object({
  environment: z.string(),
  service: z.string(),
  calls: z.number(),
  unlinked_calls: z
    .number()
    .describe("Calls with neither an outline nor a `conversation` label, which are in no conversation"),
  one_shot_calls: z.number().describe("Calls that replay no thinking and that none continues. They are not judged"),
  allowed_calls: z.number().describe("Calls with a mismatch that the API allowed"),
  behaviors: z
    .array(z.object({ behavior: z.string().nullable(), conversations: z.number() }))
    .describe("How many conversations have set each `prefix_mismatch_behavior`, most first. Null is unset"),
  conversations: z.number(),
  verdicts: z.record(z.enum(VERDICTS), z.number()),
  leading_cause: causeKeySchema
    .nullable()
    .describe("The open cause of the most conversations that get, or else would get, a 400"),
  marked_cause: causeKeySchema
    .extend({ status: z.enum(CAUSE_STATUSES) })
    .nullable()
    .describe("Likewise, among the resolved and intended causes"),
});
export type ServiceReadiness = z.output<typeof serviceReadinessSchema>;

/** Services that get 400s today come first, then those that would get them, then the least ready. */
export function byRisk(a: ServiceReadiness, b: ServiceReadiness): number {
  const share = (row: ServiceReadiness, verdict: ReadinessVerdict): number =>
    row.verdicts[verdict] / (row.conversations || 1);
  const more = (verdict: ReadinessVerdict): number => share(b, verdict) - share(a, verdict);
  return more("rejected_today") || more("would_fail") || more("drops") || -more("ready") || b.calls - a.calls;
}

export const readinessSchema = z.object({
  rows: z.array(serviceReadinessSchema),
  truncated: z.boolean(),
});
export type Readiness = z.output<typeof readinessSchema>;
