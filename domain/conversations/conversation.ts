import { z } from "zod";
import { callRecordSchema } from "../calls/record-schema";
import { messageFateSchema, replySchema, type Silence, silenceSchema } from "../calls/replies";
import { silentRunSchema } from "../calls/silent-runs";
import { CAUSES, type Cause, OUTCOMES } from "../causes/causes";
import { outlineDiffSchema } from "../causes/outline-diff";
import { callKeySchema } from "../causes/report";
import { causeKeySchema } from "../causes/status";
import { type QueryScope, scopeParams, timeParam, toScope } from "../metrics/query";
import { storableText } from "../text";
import { toIso } from "../time";
import { VERDICTS, type Verdict } from "./readiness";

export const CONVERSATION_LIMITS = { rows: 100, pageCalls: 100, findings: 50 } as const;

export const CONVERSATION_VIEWS = ["all", "broken", "stuck", "silent"] as const;
export type ConversationView = (typeof CONVERSATION_VIEWS)[number];

const CONVERSATION_STATES = ["stuck", "recovered", "broken", "dropped", "stripped", "intact", "not_reported"] as const;
export type ConversationState = (typeof CONVERSATION_STATES)[number];

/** The known reasons for a mismatch, beside the prefix and the model. */
export const OTHER_REASONS = ["organization_binding_mismatch", "end_user_binding_mismatch"] as const;
export type OtherReason = (typeof OTHER_REASONS)[number];

export const conversationCountsSchema = z.object({
  attempts: z.number().describe("Every attempt, failed ones too"),
  rejected: z.number().describe("Binding 400s and other thinking errors"),
  rejected_since_answer: z.number().describe("Those of them whose history no answer has continued since"),
  recovery_checked: z.boolean().describe("False where no outline tells what a later answer continued"),
  failed: z.number().describe("Other failures"),
  cut_off: z.number(),
  prefix_mismatches: z.number(),
  model_mismatches: z.number(),
  other_mismatches: z.number(),
  other_reasons: z.record(z.enum(OTHER_REASONS), z.number()).describe("Those of them with a known reason"),
  other_dropped_blocks: z.number(),
  hidden_responses: z.number(),
  swallowed_replies: z.number(),
  empty_responses: z.number(),
  outlined: z.number(),
  reporting: z.number(),
  breaks: z.number(),
  stripped_blocks: z.number(),
});
export type ConversationCounts = z.output<typeof conversationCountsSchema>;

export const conversationSummarySchema = conversationCountsSchema.extend({
  first_call: callKeySchema,
  matched_call: callKeySchema.describe("The call that was searched for, or that put it in the list"),
  last_time: z.iso.datetime(),
  label: z.string().nullable().describe("The sender's `conversation` label"),
  account: z.string(),
  environment: z.string(),
  service: z.string(),
  models: z.array(z.string()),
  cause: z.enum(CAUSES).nullable().describe("Of its latest 400, or else the first known one"),
  state: z.enum(CONVERSATION_STATES),
});
export type ConversationSummary = z.output<typeof conversationSummarySchema>;

export function conversationState(counts: ConversationCounts): ConversationState {
  if (counts.rejected_since_answer > 0) return "stuck";
  if (counts.rejected > 0) return "recovered";
  if (counts.breaks + counts.prefix_mismatches > 0) return "broken";
  if (counts.other_dropped_blocks > 0) return "dropped";
  if (counts.stripped_blocks > 0) return "stripped";
  return counts.outlined + counts.reporting > 0 ? "intact" : "not_reported";
}

export const conversationListSchema = z.object({
  rows: z.array(conversationSummarySchema).describe("By their latest matching call, newest first"),
  searched_from: z.iso
    .datetime()
    .nullable()
    .describe("Set when the list stops short: calls before this time were not looked at"),
  left_out: z.number().optional().describe("With `verdict`: how many older ones are not listed"),
});
export type ConversationList = z.output<typeof conversationListSchema>;

export const findingSchema = callKeySchema.extend({
  number: z.number().describe("Its place among the conversation's findings, from 1"),
  key: causeKeySchema,
  path: z.string().nullable().describe("The exact place, also in the messages"),
  outcome: z.enum(OUTCOMES),
  stale_blocks: z.number(),
  stripped_blocks: z.number(),
  one_time: z.boolean(),
});
export type Finding = z.output<typeof findingSchema>;

const timelineCallSchema = callRecordSchema.and(
  z.object({
    finding: findingSchema.optional(),
    stands_alone: z.boolean().optional().describe("A helper call: another model, and a history of its own"),
    reply: replySchema.optional().describe("For an answered call that carries a person's message"),
    message_fate: messageFateSchema.optional().describe("For the same calls, where later outlines tell"),
  }),
);
export type TimelineCall = z.output<typeof timelineCallSchema>;

export const conversationDetailSchema = z.object({
  summary: conversationSummarySchema,
  findings: z.array(findingSchema).describe("The earliest ones, and those of the call asked for"),
  findings_total: z.number(),
  silence: silenceSchema,
  asked: z.object({
    call: timelineCallSchema,
    number: z.number().describe("Its place among the calls, from 1"),
    finding_id: z.string().nullable().describe("The finding behind it: its own, or the earlier one that it repeats"),
  }),
  // One page of the calls, in order, and how many come before it.
  calls: z.array(timelineCallSchema),
  offset: z.number(),
  silent_runs: z.array(silentRunSchema).describe("Those that touch this page"),
  previous_model: z.string().nullable().describe("Of the call before this page"),
});
export type ConversationDetail = z.output<typeof conversationDetailSchema>;

/** The number of the call that most likely made someone open this conversation. */
export function notableCall({ state, attempts }: ConversationSummary, silence: Silence): number | undefined {
  if (state === "stuck") return attempts;
  return (silence.swallowed_replies?.latest ?? silence.longest_run?.first ?? silence.empty_responses?.latest)?.number;
}

export function pageOf(callNumber: number): number {
  return Math.ceil(callNumber / CONVERSATION_LIMITS.pageCalls);
}

export const comparedCallSchema = callKeySchema.extend({
  release: z.string().nullable(),
  service: z.string().nullable(),
  route: z.string().nullable(),
  organization_id: z.string().nullable(),
});
export type ComparedCall = z.output<typeof comparedCallSchema>;

/** A finding's call beside the call that made its block. */
export const comparisonSchema = z.object({
  last_good: comparedCallSchema.nullable(),
  first_bad: comparedCallSchema,
  diff: outlineDiffSchema.nullable().describe("Null when either outline is unknown or past its retention"),
});
export type Comparison = z.output<typeof comparisonSchema>;

export interface ConversationsQuery extends QueryScope {
  show: ConversationView;
  search?: string;
  cause?: Cause;
  path?: string;
  verdict?: Verdict;
}

const text = z.string().transform(storableText);

export const conversationsQuerySchema = z
  .strictObject({
    ...scopeParams,
    show: z.enum(CONVERSATION_VIEWS).default("all"),
    search: z
      .string()
      .trim()
      .transform(storableText)
      .optional()
      .describe(
        "A whole conversation label, message id, request id, user or trace id. It ignores the range, filters and `show`",
      ),
    cause: z.enum(CAUSES).optional().describe("Only those with a finding of this cause. It replaces `show`"),
    path: text.optional().describe("The cause's `path`, in `system` or `tools`"),
    verdict: z
      .enum(VERDICTS)
      .optional()
      .describe("Only those with this verdict under Readiness. It replaces `show` and `cause`"),
  })
  .transform(
    ({ show, search, cause, path, verdict, ...params }, context): ConversationsQuery => ({
      ...toScope(params, context),
      ...{ show, search, cause, path, verdict },
    }),
  );

const callParams = {
  call: text.describe("The `id` of a call"),
  time: timeParam.transform(toIso).optional().describe("That call's `time`, where several have the id"),
};

export const timelineQuerySchema = z.strictObject({
  ...callParams,
  page: z.coerce.number().int().min(1).max(1e6).optional().describe("The default is the page that holds the call"),
  open: z.literal("notable").optional().describe("Without `page`, prefer the one where it is stuck or went silent"),
});
export type TimelineQuery = z.output<typeof timelineQuerySchema>;

export const comparisonQuerySchema = z.strictObject(callParams);
export type CallQuery = z.output<typeof comparisonQuerySchema>;
