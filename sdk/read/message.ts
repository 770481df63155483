/** Picks the fields of an event one by one. Nothing is copied whole, so a new API field cannot carry text out. */

import {
  type BlockShape,
  type CallEvent,
  type ThinkingSetting,
  type Transformation,
  type Usage,
  WIRE_LIMITS,
} from "../event";
import { asArray, asCount, asObject, isObject, type JsonObject } from "../json";
import { wireText } from "../text";
import { blockShape } from "./content";

const MAX_CONTEXT_EDITS = 20;

function wireType(value: unknown): string {
  return wireText(value) ?? "unknown";
}

function transformation(entry: JsonObject): Transformation {
  return { type: wireType(entry.type), path: wireText(entry.path), reason: wireText(entry.reason) };
}

function tokenUsage(usage: JsonObject): Usage {
  const thinkingTokens = asCount(asObject(usage.output_tokens_details).thinking_tokens);
  const { cache_creation: written } = usage;
  return {
    input_tokens: asCount(usage.input_tokens),
    output_tokens: asCount(usage.output_tokens),
    cache_read_input_tokens: asCount(usage.cache_read_input_tokens),
    cache_creation_input_tokens: asCount(usage.cache_creation_input_tokens),
    cache_creation: isObject(written)
      ? {
          ephemeral_5m_input_tokens: asCount(written.ephemeral_5m_input_tokens),
          ephemeral_1h_input_tokens: asCount(written.ephemeral_1h_input_tokens),
        }
      : undefined,
    output_tokens_details: thinkingTokens === undefined ? undefined : { thinking_tokens: thinkingTokens },
    speed: wireText(usage.speed),
    inference_geo: wireText(usage.inference_geo),
    service_tier: wireText(usage.service_tier),
  };
}

function contentShape(content: unknown[], toolNames: boolean): BlockShape[] {
  return content
    .slice(0, WIRE_LIMITS.contentBlocks)
    .map((block) => blockShape(asObject(block)))
    .map(({ type, chars, name }) => ({ type: wireType(type), chars, name: toolNames ? wireText(name) : undefined }));
}

export function thinkingSetting(thinking: unknown): ThinkingSetting | undefined {
  if (!isObject(thinking)) return undefined;
  const behavior = wireText(asObject(thinking.block_binding).prefix_mismatch_behavior);
  return {
    type: wireText(thinking.type),
    display: wireText(thinking.display),
    block_binding: behavior === undefined ? undefined : { prefix_mismatch_behavior: behavior },
  };
}

export function messageFields(message: JsonObject, toolNames: boolean): Partial<CallEvent> {
  const entries = message.input_transformations;
  const edits = asArray(asObject(message.context_management).applied_edits).slice(0, MAX_CONTEXT_EDITS);
  return {
    input_transformations: Array.isArray(entries)
      ? entries.slice(0, WIRE_LIMITS.entries).map(asObject).map(transformation)
      : undefined,
    content: Array.isArray(message.content) ? contentShape(message.content, toolNames) : undefined,
    stop_reason: wireText(message.stop_reason),
    usage: isObject(message.usage) ? tokenUsage(message.usage) : undefined,
    context_edits: edits.length > 0 ? edits.map((edit) => wireType(asObject(edit).type)) : undefined,
    cache_miss_reason: wireText(asObject(asObject(message.diagnostics).cache_miss_reason).type),
  };
}
