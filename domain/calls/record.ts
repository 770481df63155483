import { z } from "zod";
import { CAUSES, type Cause, OUTCOMES, type Outcome } from "../causes/causes";
import { type Counter, type Counts, type Entry, REPORTED_COUNTERS, type TokenCounter } from "../metrics/counters";
import { METRICS, type Metric } from "../metrics/definitions";
import type { Group } from "../metrics/dimensions";
import { commaList, limitParam, QUERY_LIMITS, type QueryScope, scopeParams, toScope } from "../metrics/query";
import { storableText } from "../text";
import { parseTime } from "../time";
import type { Block } from "./progress-updates";

/** What a sender's calls mostly have in common, so it is stored once for each combination. */
export interface CallSettings {
  thinking_type?: string;
  thinking_display?: string;
  prefix_mismatch_behavior?: string;
  reporting_beta?: string;
  requested_model?: string;
  organization_id?: string;
  streamed?: boolean;
  /** What the call answers: `user`, `tool`, `mixed` or `interjection`. A helper call has `helper`. */
  trigger?: string;
  /** What made the call, such as an agent framework or the Anthropic SDK. */
  framework?: { name: string; version?: string };
  /** The API holds the history, as a thread. Known only from an outline. */
  thread?: boolean;
  /** These three come from `usage`, and bear on the price. */
  speed?: string;
  inference_geo?: string;
  service_tier?: string;
}

/** What few calls have. */
export interface CallDetails {
  cut_off?: boolean;
  error_hint?: string;
  error_hint_path?: string;
  mismatch_hint?: string;
  context_edits?: string[];
  cache_miss_reason?: string;
  /** The request was to count tokens, and was refused over its thinking. */
  count_tokens?: boolean;
  /** How the hook mended the attempt: `drop_block` or `stripped`. All else describes the application's own request. */
  rescue?: string;
  /** The thinking blocks that the hook left out. */
  rescue_stripped_blocks?: number;
  /** Why a hook with rescue on did not send a refused attempt again. */
  not_rescued?: string;
}

export interface CallUsage extends Partial<Record<TokenCounter, number>> {
  thinking_tokens?: number;
}

/** One stored attempt, as ingest makes it and as the API returns it. */
export interface CallRecord extends Required<Group>, CallSettings, CallDetails, CallUsage {
  id: string;
  time: string;
  time_estimated?: boolean;
  conversation?: string;
  request_id?: string;
  user?: string;
  trace_id?: string;
  status: number;
  error_kind?: string;
  /** Absent when the API did not report. */
  input_transformations?: Entry[];
  content: Block[];
  stop_reason?: string;
  duration_ms?: number;
  first_byte_ms?: number;
  counts: Counts;
}

/** What the call adds to a counter, or undefined where neither the API nor the sender said. */
export function knownCount({ counts, input_transformations }: CallRecord, counter: Counter): number | undefined {
  const unknown: Counter[] = [
    ...(input_transformations ? [] : REPORTED_COUNTERS),
    ...(counts.trigger_known_calls ? [] : (["interjections", "swallowed_replies"] as const)),
    ...(counts.content_known_calls ? [] : (["empty_responses"] as const)),
    ...(counts.rescue_known_calls ? [] : (["rescued_calls", "rescue_lost_blocks"] as const)),
  ];
  return unknown.includes(counter) ? undefined : (counts[counter] ?? 0);
}

export interface CallsQuery extends QueryScope {
  /** Only the calls that count towards this metric. */
  metric?: Metric;
  /** Only the calls that add nothing to any of these. */
  without?: readonly Metric[];
  /** A whole message id, request id, conversation label, user or trace id. */
  search?: string;
  /** Only the calls with a finding like this. */
  finding?: { cause?: Cause; path?: string; outcome?: Outcome };
  after?: { time: string; id: string };
  limit?: number;
}

export interface CallsResult {
  /** Newest first. */
  rows: CallRecord[];
  next_cursor: string | null;
}

export function toCursor({ time, id }: CallRecord): string {
  return `${time}_${id}`;
}

const cursorParam = z.string().transform((cursor, context) => {
  const [time = "", ...id] = storableText(cursor).split("_");
  const parsed = parseTime(time);
  if (parsed === undefined) context.addIssue("is not a `next_cursor` of this route");
  return { time: new Date(parsed ?? 0).toISOString(), id: id.join("_") };
});

const selectionParams = {
  ...scopeParams,
  metric: z.enum(METRICS).optional().describe("Only the calls that count towards this metric"),
  without: commaList(METRICS).optional().describe("Only the calls that add nothing to any of these metrics"),
  search: z.string().trim().transform(storableText).optional(),
  cause: z.enum(CAUSES).optional().describe("Only the calls with a finding of this cause"),
  path: z.string().transform(storableText).optional().describe("The cause's `path`, in `system` or `tools`"),
  outcome: z.enum(OUTCOMES).optional().describe("Only the calls whose finding has this outcome"),
};

function toCallsQuery(params: z.output<z.ZodObject<typeof selectionParams>>, context: z.RefinementCtx): CallsQuery {
  const { metric, without, search, cause, path, outcome } = params;
  return { ...toScope(params, context), metric, without, search, finding: { cause, path, outcome } };
}

export const callsQuerySchema = z
  .strictObject({ ...selectionParams, cursor: cursorParam.optional(), limit: limitParam(QUERY_LIMITS.calls) })
  .transform(
    (params, context): CallsQuery => ({ ...toCallsQuery(params, context), after: params.cursor, limit: params.limit }),
  );

export const callsCountSchema = z.strictObject(selectionParams).transform(toCallsQuery);

export const EXPORT_FORMATS = ["csv", "jsonl"] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

export const callsExportSchema = z
  .strictObject({ ...selectionParams, format: z.enum(EXPORT_FORMATS).default("csv") })
  .transform((params, context) => ({ ...toCallsQuery(params, context), format: params.format }));
