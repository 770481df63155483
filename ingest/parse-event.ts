import { z } from "zod";
import { parseOutline } from "@/diagnosis/parse-outline";
import { foldModelName } from "@/domain/calls/model-name";
import type { Block } from "@/domain/calls/progress-updates";
import type { CallRecord } from "@/domain/calls/record";
import { isSuccess } from "@/domain/calls/status";
import { describeInvalid } from "@/domain/errors";
import type { EventRefusal } from "@/domain/health/refusals";
import { countCall } from "@/domain/metrics/count-call";
import { UNKNOWN_LABEL } from "@/domain/metrics/dimensions";
import { toIso } from "@/domain/time";
import { ERROR_KINDS, type EventError, WIRE_LIMITS } from "@/sdk/event";
import { asArray, asObject, type JsonObject } from "@/sdk/json";
import { answeringModel, blockShape } from "@/sdk/read/content";
import { classifyError } from "@/sdk/read/error";
import { eventSchema, type ValidEvent } from "./event-schema";
import { requiredName } from "./fields";

export interface ParsedEvent {
  call: CallRecord;
  outline?: NonNullable<ReturnType<typeof parseOutline>>;
  imported?: boolean;
}

export interface RefusedEvent {
  reason: EventRefusal;
  error: string;
}

const compiledEvent = z.compile(eventSchema);
const compiledName = z.compile(requiredName);

function nestsDeeper(value: unknown, levels: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  if (levels === 0) return true;
  if (Array.isArray(value)) return value.some((child) => nestsDeeper(child, levels - 1));
  for (const key in value) if (nestsDeeper((value as JsonObject)[key], levels - 1)) return true;
  return false;
}

function pastLimit(raw: unknown): string | undefined {
  const { content, input_transformations: entries } = asObject(raw);
  if (asArray(content).length > WIRE_LIMITS.contentBlocks) {
    return `content: has more than the limit of ${WIRE_LIMITS.contentBlocks} blocks`;
  }
  if (asArray(entries).length > WIRE_LIMITS.entries) {
    return `input_transformations: has more than the limit of ${WIRE_LIMITS.entries} entries`;
  }
  return nestsDeeper(raw, WIRE_LIMITS.nesting)
    ? `nests deeper than the limit of ${WIRE_LIMITS.nesting} levels`
    : undefined;
}

function readError({ error, status }: ValidEvent): EventError | undefined {
  if (error == null) return status == null || isSuccess(status) ? undefined : { kind: "other" };
  if (typeof error === "string") return classifyError(error, status ?? undefined);
  const kind = ERROR_KINDS.find((known) => known === error.kind);
  if (kind) return { kind, hint: error.hint ?? undefined, hint_path: error.hint_path ?? undefined };
  return classifyError(`${error.message ?? ""} ${error.details?.error_code ?? ""}`, status ?? undefined);
}

function readContent({ content }: ValidEvent): Block[] {
  return (content ?? [])
    .filter((block) => block.incomplete !== true)
    .map((block) => {
      const { type, chars, name } = blockShape(block);
      return { type, chars: block.chars ?? chars, name };
    });
}

/** Validates and classifies one event. Whether its time is acceptable is for the server to say. */
export function parseEvent(raw: unknown): ParsedEvent | RefusedEvent {
  const limit = pastLimit(raw);
  if (limit) return { reason: "event_too_large", error: limit };
  const { data: event, error: invalid } = compiledEvent.safeParse(raw);
  if (invalid) return { reason: "invalid_event", error: describeInvalid(invalid) };

  const error = readError(event);
  const status = event.status ?? 200;
  const content = readContent(event);
  const entries = event.input_transformations?.map(({ type, path, reason }) => ({
    type,
    path: path ?? undefined,
    reason: reason ?? undefined,
  }));
  const thinking = { type: event.thinking?.type ?? undefined, display: event.thinking?.display ?? undefined };
  const trigger = event.trigger ?? undefined;
  const reportingBeta = event.reporting_beta ?? undefined;
  const countTokens = event.count_tokens || undefined;
  const rescue = event.rescue || undefined;
  const rescueStrippedBlocks = event.rescue_stripped_blocks || undefined;
  const outline = event.outline == null ? undefined : parseOutline(event.outline);
  const answered = compiledName.safeParse(answeringModel(asObject(raw))).data ?? event.model;
  const requested = event.requested_model || event.model;
  const model = foldModelName(answered);
  const requestedModel = requested === answered ? model : foldModelName(requested);

  const call: CallRecord = {
    id: event.id,
    time: toIso(event.time),
    time_estimated: event.time_estimated || undefined,
    model,
    account: event.account || UNKNOWN_LABEL,
    service: event.service || UNKNOWN_LABEL,
    release: event.release || UNKNOWN_LABEL,
    environment: event.environment || UNKNOWN_LABEL,
    route: event.route || UNKNOWN_LABEL,
    conversation: event.conversation || undefined,
    request_id: event.request_id || undefined,
    user: event.user || undefined,
    trace_id: event.trace_id || undefined,
    trigger,
    thread: outline?.thread,
    framework: event.framework
      ? { name: event.framework.name, version: event.framework.version || undefined }
      : undefined,
    count_tokens: countTokens,
    rescue,
    rescue_stripped_blocks: rescueStrippedBlocks,
    not_rescued: event.not_rescued || undefined,
    status,
    error_kind: error?.kind,
    error_hint: error?.hint,
    error_hint_path: error?.hint_path,
    input_transformations: entries,
    content,
    stop_reason: event.stop_reason ?? undefined,
    thinking_type: thinking.type,
    thinking_display: thinking.display,
    prefix_mismatch_behavior: event.thinking?.block_binding?.prefix_mismatch_behavior ?? undefined,
    reporting_beta: reportingBeta,
    requested_model: requestedModel === model ? undefined : requestedModel,
    organization_id: event.organization_id || undefined,
    streamed: event.streamed || undefined,
    cut_off: event.cut_off || undefined,
    mismatch_hint: event.mismatch_hint ?? undefined,
    context_edits: event.context_edits?.length ? event.context_edits : undefined,
    cache_miss_reason: event.cache_miss_reason ?? undefined,
    input_tokens: event.usage?.input_tokens ?? undefined,
    output_tokens: event.usage?.output_tokens ?? undefined,
    cache_read_input_tokens: event.usage?.cache_read_input_tokens ?? undefined,
    cache_creation_input_tokens: event.usage?.cache_creation_input_tokens ?? undefined,
    cache_creation_5m_input_tokens: event.usage?.cache_creation?.ephemeral_5m_input_tokens ?? undefined,
    cache_creation_1h_input_tokens: event.usage?.cache_creation?.ephemeral_1h_input_tokens ?? undefined,
    thinking_tokens: event.usage?.output_tokens_details?.thinking_tokens ?? undefined,
    speed: event.usage?.speed || undefined,
    inference_geo: event.usage?.inference_geo || undefined,
    service_tier: event.usage?.service_tier || undefined,
    duration_ms: event.duration_ms ?? undefined,
    first_byte_ms: event.first_byte_ms ?? undefined,
    counts: countCall({
      status,
      errorKind: error?.kind,
      entries,
      content: event.content ? content : undefined,
      cutOff: event.cut_off ?? undefined,
      trigger,
      thinking,
      reportingBeta,
      outlined: !!outline,
      countTokens,
      rescue,
      rescueStrippedBlocks,
    }),
  };
  return { call, outline, imported: event.imported || event.relayed || undefined };
}
