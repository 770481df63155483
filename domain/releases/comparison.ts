import { z } from "zod";
import { causeKeySchema } from "../causes/status";
import { storableText } from "../text";
import { RELEASE_VERDICTS } from "./sequential-test";

export const DEFAULT_TOLERANCE = 0.05;

export const RELEASE_LIMITS = {
  /** A release's first conversations, from which their usual length and pace are taken. */
  measuredConversations: 1_000,
  /** The calls before a release's first whose most common release is its baseline. */
  baselineCalls: 25,
  listed: 500,
} as const;

const label = z.string().trim().min(1, "is empty").transform(storableText);
const TOLERANCE_RULE = "expected a fraction between 0 and 1, such as 0.05";

export const comparisonQuerySchema = z
  .strictObject({
    service: label,
    release: label,
    environment: label.optional().describe("By default every production environment, of which the worst decides"),
    baseline: label.optional().describe("By default the release that was serving when this one began"),
    tolerance: z.coerce
      .number(TOLERANCE_RULE)
      .gt(0, TOLERANCE_RULE)
      .lt(1, TOLERANCE_RULE)
      .default(DEFAULT_TOLERANCE)
      .describe("The rise in the share of affected conversations that `no_worse` must rule out"),
  })
  .refine(({ release, baseline }) => release !== baseline, {
    path: ["baseline"],
    error: "must differ from the release",
  });
export type ComparisonQuery = z.output<typeof comparisonQuerySchema>;

export interface ReleaseKey {
  environment: string;
  service: string;
  release: string;
}

/** The counts of a release that lead to a list of conversations. */
export const RELEASE_COUNTS = ["conversations", "affected", "refused", "spanning"] as const;
export type ReleaseCount = (typeof RELEASE_COUNTS)[number];

const sideSchema = z.object({
  name: z.string().nullable().describe("Null for the baseline of a first release, which is judged against zero"),
  conversations: z.number().describe("Begun on this release, and gone past one call"),
  affected: z
    .number()
    .describe("Those with a prefix mismatch, a recurring finding or a thinking error, unless intended"),
  refused: z.number().describe("Those of them that got a 400. It counts even if its cause is intended"),
  running: z.number().describe("Those that have had no fault so far, and have not ended"),
  spanning: z.number().describe("Conversations that broke once because they spanned a deploy. They are no fault"),
});

const releaseCauseSchema = causeKeySchema.extend({
  conversations: z.number(),
  url: z.string().describe("The cause's page, with its edit and its fix"),
});
export type ReleaseCause = z.output<typeof releaseCauseSchema>;

export const releaseComparisonSchema = z.object({
  verdict: z.enum(RELEASE_VERDICTS),
  reason: z.string().describe("The verdict's grounds, in a sentence or two"),
  more_conversations: z.number().nullable().describe("For `undecided`: about how many more would decide, if any would"),
  environment: z.string().describe("The one that decided, and that the other fields are about"),
  environments: z
    .array(z.object({ environment: z.string(), verdict: z.enum(RELEASE_VERDICTS) }))
    .describe("Every one that was judged"),
  service: z.string(),
  tolerance: z.number(),
  release: sideSchema,
  baseline: sideSchema,
  causes: z
    .array(releaseCauseSchema.extend({ new: z.boolean().describe("The baseline did not have it") }))
    .describe("What affected the release's conversations, most first"),
  vanished_causes: z.array(releaseCauseSchema).describe("What the baseline had, and the release has not had so far"),
  worse_in: z.array(z.string()).describe("For production: the other environments in which this release is worse"),
  url: z.string(),
});
export type ReleaseComparison = z.output<typeof releaseComparisonSchema>;

export const listedReleaseSchema = z.object({
  environment: z.string(),
  service: z.string(),
  release: z.string(),
  first_seen: z.iso.datetime(),
  last_hour: z.iso.datetime().describe("The start of the last hour in which it made a call"),
  calls: z.number(),
  tool_call_responses: z.number(),
  swallowed_hidden_responses: z.number(),
});
export type ListedRelease = z.output<typeof listedReleaseSchema>;
