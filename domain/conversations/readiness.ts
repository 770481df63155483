import { z } from "zod";
import { CAUSE_STATUSES, causeKeySchema } from "../causes/status";

/** What a model that enforces the prefix check would do to a conversation. */
export const VERDICTS = ["would_fail", "rejected_today", "drops", "cannot_tell", "ready"] as const;
export type Verdict = (typeof VERDICTS)[number];

/** What is known of one conversation. */
export interface ReadinessFacts {
  /** One of its calls got the binding 400, or another refusal of its thinking. */
  rejected: boolean;
  /** What else the API did with a prefix mismatch, on any of its calls. */
  dropped: boolean;
  allowed: boolean;
  /** The diagnosis found a break in the history that it sends, by whichever service. */
  broken: boolean;
  /** Every call that carried the stale thinking asked for `drop_block`. */
  drop_block: boolean;
  /** Every replayed block was held against its origin, by the diagnosis or by a model that is known to check. */
  checked: boolean;
}

export function verdictOf({ rejected, dropped, allowed, broken, drop_block, checked }: ReadinessFacts): Verdict {
  if (rejected) return "rejected_today";
  if (allowed) return "would_fail";
  if (dropped) return "drops";
  if (broken) return drop_block ? "drops" : "would_fail";
  return checked ? "ready" : "cannot_tell";
}

export const serviceReadinessSchema = z.object({
  environment: z.string(),
  service: z.string(),
  // Answered calls in the whole range, and those of them in the sample.
  calls: z.number(),
  sampled_calls: z.number(),
  unlinked_calls: z
    .number()
    .describe("Sampled calls with neither an outline nor a `conversation` label, which are in no conversation"),
  one_shot_calls: z
    .number()
    .describe("Sampled calls that replay no thinking and that none continues. They are not judged"),
  allowed_calls: z.number().describe("In the whole range: calls with a mismatch that the API allowed"),
  behaviors: z
    .array(z.object({ behavior: z.string().nullable(), calls: z.number() }))
    .describe("The other sampled calls by their `prefix_mismatch_behavior`, most first. Null is unset"),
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
  const share = (row: ServiceReadiness, verdict: Verdict): number => row.verdicts[verdict] / (row.conversations || 1);
  const more = (verdict: Verdict): number => share(b, verdict) - share(a, verdict);
  return more("rejected_today") || more("would_fail") || more("drops") || -more("ready") || b.calls - a.calls;
}

export const readinessSchema = z.object({
  rows: z.array(serviceReadinessSchema),
  truncated: z.boolean(),
});
export type Readiness = z.output<typeof readinessSchema>;
