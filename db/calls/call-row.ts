import type { CallDetails, CallRecord, CallSettings } from "@/domain/calls/record";
import { CALL_COUNTERS, type Counts } from "@/domain/metrics/counters";
import type { StoredBlock, StoredEntry } from "../schema/calls";
import { packBlocks, packEntries, unpackBlocks, unpackEntries } from "./stored-lists";

/** A row of `calls` as it is read, without its two ids. A null column is left out. */
export interface CallRow
  extends Counts,
    Omit<CallRecord, "content" | "input_transformations" | "counts" | "user" | keyof CallSettings | keyof CallDetails> {
  end_user?: string;
  content?: StoredBlock[];
  entries?: StoredEntry[];
  details?: CallDetails;
}

export function settingsOf(call: CallRecord): CallSettings {
  return {
    thinking_type: call.thinking_type,
    thinking_display: call.thinking_display,
    prefix_mismatch_behavior: call.prefix_mismatch_behavior,
    reporting_beta: call.reporting_beta,
    requested_model: call.requested_model,
    organization_id: call.organization_id,
    streamed: call.streamed,
    trigger: call.trigger,
    framework: call.framework,
    thread: call.thread,
    speed: call.speed,
    inference_geo: call.inference_geo,
    service_tier: call.service_tier,
  };
}

function detailsOf(call: CallRecord): CallDetails | undefined {
  const details = {
    cut_off: call.cut_off,
    error_hint: call.error_hint,
    error_hint_path: call.error_hint_path,
    mismatch_hint: call.mismatch_hint,
    context_edits: call.context_edits,
    cache_miss_reason: call.cache_miss_reason,
    count_tokens: call.count_tokens,
    rescue: call.rescue,
    rescue_stripped_blocks: call.rescue_stripped_blocks,
    not_rescued: call.not_rescued,
  };
  return Object.values(details).some((value) => value !== undefined) ? details : undefined;
}

export function toRow(call: CallRecord, sourceId: string, settingsId: string, arrivedAt?: string): object {
  return {
    id: call.id,
    time: call.time,
    time_estimated: call.time_estimated,
    arrived_at: arrivedAt,
    source_id: sourceId,
    settings_id: settingsId,
    account: call.account,
    conversation: call.conversation,
    request_id: call.request_id,
    end_user: call.user,
    trace_id: call.trace_id,
    status: call.status,
    error_kind: call.error_kind,
    stop_reason: call.stop_reason,
    input_tokens: call.input_tokens,
    output_tokens: call.output_tokens,
    cache_read_input_tokens: call.cache_read_input_tokens,
    cache_creation_input_tokens: call.cache_creation_input_tokens,
    cache_creation_5m_input_tokens: call.cache_creation_5m_input_tokens,
    cache_creation_1h_input_tokens: call.cache_creation_1h_input_tokens,
    thinking_tokens: call.thinking_tokens,
    duration_ms: call.duration_ms,
    first_byte_ms: call.first_byte_ms,
    content: packBlocks(call.content),
    entries: call.input_transformations && packEntries(call.input_transformations),
    details: detailsOf(call),
    ...call.counts,
  };
}

/** Reads a row of `calls` as `row_to_json` gives it, with its labels and settings added. */
export function toCallRecord(json: Record<string, unknown>): CallRecord {
  const counts: Counts = {};
  const columns: Record<string, unknown> = {};
  for (const [name, value] of Object.entries(json)) {
    if (value === null || name === "source_id" || name === "settings_id" || name === "arrived_at") continue;
    const counter = CALL_COUNTERS.find((known) => known === name);
    if (counter) counts[counter] = value as number;
    else columns[name] = value;
  }
  const {
    content = [],
    entries,
    details,
    settings,
    end_user,
    ...rest
  } = columns as unknown as CallRow & { settings?: CallSettings };
  return {
    ...rest,
    ...settings,
    ...details,
    ...(end_user && { user: end_user }),
    time: new Date(rest.time).toISOString(),
    content: unpackBlocks(content),
    input_transformations: entries && unpackEntries(entries),
    counts,
  };
}
