import { z } from "zod";
import { callRecordSchema } from "../calls/record-schema";
import { messageFateSchema, replySchema, type SilentTurns, silentTurnsSchema } from "../calls/replies";
import { silentRunSchema } from "../calls/silent-runs";
import { CAUSES, OUTCOMES } from "../causes/causes";
import { outlineDiffSchema } from "../causes/outline-diff";
import { callKeySchema } from "../causes/report";
import { causeKeySchema } from "../causes/status";

export const CONVERSATION_LIMITS = {
  defaultRows: 100,
  rows: 1_000,
  pageCalls: 100,
  findings: 50,
  /** A label can be reused without end. Only its newest calls are then read again. */
  callsOfLabel: 100_000,
} as const;

export const CONVERSATION_VIEWS = ["all", "broken", "stuck", "silent"] as const;
export type ConversationView = (typeof CONVERSATION_VIEWS)[number];

const CONVERSATION_STATES = ["stuck", "recovered", "broken", "dropped", "stripped", "intact", "not_reported"] as const;
export type ConversationState = (typeof CONVERSATION_STATES)[number];

/** The known reasons for a mismatch, beside the prefix and the model. */
export const OTHER_REASONS = ["organization_binding_mismatch", "end_user_binding_mismatch"] as const;
export type OtherReason = (typeof OTHER_REASONS)[number];

const conversationCountsSchema = z.object({
  attempts: z.number().describe("Every attempt, failed ones too"),
  helper_calls: z.number().describe("Those of them that were helper calls. No other count includes them"),
  rejected: z.number().describe("Binding 400s and other thinking errors"),
  rejected_since_answer: z.number().describe("Those of them that no answer has followed"),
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

/** What is counted of a conversation, call by call. */
export const COUNTS = [
  ...conversationCountsSchema.keyof().exclude(["recovery_checked", "other_reasons"]).options,
  ...OTHER_REASONS,
  "rejected_without_outline",
] as const;
export type Count = (typeof COUNTS)[number];

export const conversationSummarySchema = conversationCountsSchema.extend({
  first_call: callKeySchema.describe("Its first call that is no helper call"),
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

export const conversationListSchema = z.object({
  rows: z.array(conversationSummarySchema).describe("By their last call, newest first"),
  total: z.number().describe("Of the whole list"),
  unlinked_calls: z
    .number()
    .describe("How many of those are single calls in no conversation, which only a search finds"),
  next_cursor: z.string().nullable(),
  counts: z
    .record(z.enum(CONVERSATION_VIEWS), z.number())
    .describe("What each `show` gives in this range, with these filters and no search"),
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
    helper: z.boolean().optional().describe("A helper call, as for a title. It decides nothing about the conversation"),
    reply: replySchema.optional().describe("For an answered call that carries a person's message"),
    message_fate: messageFateSchema.optional().describe("For the same calls, where later outlines tell"),
  }),
);
export type TimelineCall = z.output<typeof timelineCallSchema>;

export const conversationDetailSchema = z.object({
  summary: conversationSummarySchema,
  findings: z.array(findingSchema).describe("The earliest ones, and those of the call asked for"),
  findings_total: z.number(),
  rescued_calls: z.number().describe("Its turns that were answered because the hook mended them"),
  last_turn: timelineCallSchema.describe("Its last call that is no helper call"),
  silence: silentTurnsSchema,
  asked: z.object({
    call: timelineCallSchema,
    number: z.number().describe("Its place among the calls, from 1"),
    finding_id: z.string().nullable().describe("The finding behind it: its own, or the earlier one that it repeats"),
  }),
  // One page of the calls, in order, and how many come before it.
  calls: z.array(timelineCallSchema),
  offset: z.number(),
  silent_runs: z.array(silentRunSchema).describe("Those that touch this page"),
  previous_model: z.string().nullable().describe("Of the last turn before this page"),
});
export type ConversationDetail = z.output<typeof conversationDetailSchema>;

/** The number of the call that most likely made someone open this conversation. */
export function notableCall({ state }: ConversationSummary, silent: SilentTurns, lastTurn: number): number | undefined {
  if (state === "stuck") return lastTurn;
  return (silent.swallowed_replies?.latest ?? silent.longest_run?.first ?? silent.empty_responses?.latest)?.number;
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
  goes_back: z.boolean().describe("The later call is on an older release, so the edit may be the earlier call's"),
  diff: outlineDiffSchema.nullable().describe("Null when either outline is unknown or past its retention"),
});
export type Comparison = z.output<typeof comparisonSchema>;
