import { z } from "zod";
import { EXPORT_FORMATS } from "../calls/record";
import { CAUSES, type Cause } from "../causes/causes";
import { limitParam, type QueryScope, scopeParams, timeParam, toScope } from "../metrics/query";
import { RELEASE_COUNTS, type ReleaseCount } from "../releases/comparison";
import { storableText } from "../text";
import { toIso } from "../time";
import { CONVERSATION_LIMITS, CONVERSATION_VIEWS, type ConversationView } from "./conversation";
import { type ReadinessVerdict, VERDICTS } from "./readiness";

/** A place in a list: the time of a conversation's last call, and its id. */
export interface Cursor {
  time: number;
  id: string;
}

export interface ConversationsQuery extends QueryScope {
  show?: ConversationView;
  search?: string;
  cause?: Cause;
  path?: string;
  verdict?: ReadinessVerdict;
  incident?: string;
  releaseCount?: ReleaseCount;
  cursor?: Cursor;
  limit?: number;
}

const text = z.string().transform(storableText);

export const cursorText = ({ time, id }: Cursor): string => `${time}_${id}`;

const cursorParam = z.string().transform((cursor, context): Cursor => {
  const [, time, id] = /^(\d{1,14})_(-?\d{1,19})$/.exec(cursor) ?? [];
  if (id && BigInt.asIntN(64, BigInt(id)) === BigInt(id)) return { time: Number(time), id };
  context.addIssue("is not a `next_cursor` of this route");
  return z.NEVER;
});

const selectionParams = {
  ...scopeParams,
  show: z.enum(CONVERSATION_VIEWS).default("all"),
  search: z
    .string()
    .trim()
    .transform(storableText)
    .optional()
    .describe("A whole conversation label, message id, request id, user or trace id. It ignores the range"),
  cause: z.enum(CAUSES).optional().describe("Only those with a finding of this cause in the range"),
  path: text.optional().describe("The cause's `path`, in `system` or `tools`"),
  verdict: z.enum(VERDICTS).optional().describe("Only those with this verdict under Readiness"),
  incident: z.uuid().optional().describe("Only those that this incident counts. It ignores the range"),
  release_count: z
    .enum(RELEASE_COUNTS)
    .optional()
    .describe(
      "Only those in this count of `releases/compare`, for one `environment`, `service` and `release`. It ignores the range",
    ),
};

function toSelection(
  params: z.output<z.ZodObject<typeof selectionParams>>,
  context: z.RefinementCtx,
): ConversationsQuery {
  const { show, search, cause, path, verdict, incident, release_count: releaseCount } = params;
  const scope = toScope(params, context);
  const { environment, service, release } = scope.filters;
  if (releaseCount && (incident || [environment, service, release].some((labels) => labels?.length !== 1))) {
    const message = "needs exactly one environment, service and release, and no incident";
    context.addIssue({ code: "custom", path: ["release_count"], message });
  }
  return { ...scope, show, search, cause, path, verdict, incident, releaseCount };
}

export const conversationsQuerySchema = z
  .strictObject({ ...selectionParams, cursor: cursorParam.optional(), limit: limitParam(CONVERSATION_LIMITS.rows) })
  .transform(
    (params, context): ConversationsQuery => ({
      ...toSelection(params, context),
      cursor: params.cursor,
      limit: params.limit,
    }),
  );

export const conversationsExportSchema = z
  .strictObject({ ...selectionParams, format: z.enum(EXPORT_FORMATS).default("csv") })
  .transform((params, context) => ({ ...toSelection(params, context), format: params.format }));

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
