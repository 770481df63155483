import { z } from "zod";
import { OUTCOMES } from "./causes";
import { removalHintSchema } from "./removal-hint";
import { CAUSE_STATUSES, causeKeySchema } from "./status";

export const CAUSE_LIMITS = {
  rows: 500,
  trendBars: 28,
  buckets: 10_000,
  labels: 8,
  examples: 8,
  hints: 50,
  fixCandidates: 30,
} as const;

/** What is known of a cause whatever the range and filters. */
export const causeHistorySchema = z.object({
  first_seen: z.iso.datetime(),
  first_release: z.string(),
  last_seen: z.iso.datetime(),
  since_release: z
    .string()
    .nullable()
    .describe(
      "The release in which the present run of recurring findings began. Null if none is recurring, or if earlier releases may have had it too",
    ),
  recurring_since: z.iso.datetime().nullable().describe("The first finding of that run"),
  status: z.enum(CAUSE_STATUSES),
  since: z.iso.datetime().nullable().describe("When the fix went out, or the cause was marked as intended"),
  fixed_release: z.string().nullable().describe("The release with the fix"),
});
export type CauseHistory = z.output<typeof causeHistorySchema>;

export const causeSummarySchema = causeKeySchema.extend({
  findings: z.number().describe("Breaks, refusals, and calls that left thinking out. A retry is not counted"),
  one_time: z.number().describe("Those of them that came with a deploy"),
  breaks: z.number(),
  one_time_breaks: z.number(),
  newly_stale_blocks: z.number(),
  stripped_blocks: z.number(),
  conversations: z.number(),
  accounts: z.number(),
  blocks: z.number().describe("Newly stale blocks, or stripped ones"),
  outcomes: z.record(z.enum(OUTCOMES), z.number()),
  trend: z.array(z.number()).describe("Findings in equal slices of the range"),
  ...causeHistorySchema.shape,
});
export type CauseSummary = z.output<typeof causeSummarySchema>;

export const causeListSchema = z.object({
  rows: z.array(causeSummarySchema).describe("Most conversations first"),
  truncated: z.literal(true).optional().describe("Present when `limit` left rows out"),
});
export type CauseList = z.output<typeof causeListSchema>;

export const callKeySchema = z.object({
  id: z.string(),
  time: z.iso.datetime(),
});
export type CallKey = z.output<typeof callKeySchema>;

export const causeExampleSchema = callKeySchema.extend({
  account: z.string(),
  release: z.string(),
  model: z.string(),
  path: z.string().nullable(),
  outcome: z.enum(OUTCOMES),
  one_time: z.boolean(),
});
export type CauseExample = z.output<typeof causeExampleSchema>;

export const labelCountSchema = z.object({
  value: z.string(),
  findings: z.number(),
});
export type LabelCount = z.output<typeof labelCountSchema>;

export const HIT_LABELS = ["account", "model", "release"] as const;
export type HitLabel = (typeof HIT_LABELS)[number];

/** How a service's outlined conversations have fared since a fix. */
export const sinceFixSchema = z.object({
  conversations: z.number().describe("Begun after the fix, on a release that has it, and continued"),
  recurring: z.number().describe("Those of them that had the cause again"),
  one_time: z.number().describe("Those of them that broke only at a deploy"),
  begun_earlier: z.number().describe("Conversations begun before the fix that had the cause again"),
  on_older_releases: z.number().describe("Conversations that had it on a release without the fix, during the rollout"),
});
export type SinceFix = z.output<typeof sinceFixSchema>;

export const causeDetailSchema = z.object({
  summary: causeSummarySchema,
  series: z.array(z.object({ time: z.iso.datetime(), recurring: z.number(), one_time: z.number() })),
  hit: z.record(z.enum(HIT_LABELS), z.array(labelCountSchema)),
  examples: z
    .array(causeExampleSchema)
    .describe("Recurring ones first, then the newest. Where the range has none, they come from outside it"),
  releases: z
    .array(z.object({ release: z.string(), first_seen: z.iso.datetime() }))
    .describe("The service's latest releases, newest first"),
  fix_candidates: z
    .array(z.object({ release: z.string(), first_seen: z.iso.datetime(), rollback: z.boolean() }))
    .describe("The releases that may have fixed it, newest first"),
  since_fix: sinceFixSchema.nullable(),
});
export type CauseDetail = z.output<typeof causeDetailSchema>;

const hintSchema = z.object({
  environment: z.string(),
  service: z.string(),
  error_hint: z.string().nullable(),
  mismatch_hint: z.string().nullable(),
  calls: z.number(),
  latest: callKeySchema,
});

/** How much the diagnosis had to go on. */
export const evidenceSchema = z.object({
  replayed_blocks: z.number(),
  unknown_origin_blocks: z.number(),
  hints: z.array(hintSchema).describe("For prefix mismatches without an outline"),
  removal_hints: z.array(removalHintSchema).describe("Where token counts suggest that thinking is removed on the way"),
});
export type Evidence = z.output<typeof evidenceSchema>;
