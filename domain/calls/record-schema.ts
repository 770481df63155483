import { z } from "zod";
import { COUNTERS, TOKEN_COUNTERS } from "../metrics/counters";
import { DIMENSIONS } from "../metrics/dimensions";
import type { CallRecord } from "./record";

/** A schema's fields, one for each name. */
export function fields<Name extends string, Schema>(
  names: readonly Name[],
  schema: (name: Name) => Schema,
): Record<Name, Schema> {
  return Object.fromEntries(names.map((name) => [name, schema(name)])) as Record<Name, Schema>;
}

export const labelFields = fields(DIMENSIONS, () => z.string());

export const callRecordSchema: z.ZodType<CallRecord> = z.object({
  id: z.string(),
  time: z.iso.datetime(),
  ...labelFields,
  status: z.int(),
  ...fields(
    [
      "conversation",
      "request_id",
      "user",
      "trace_id",
      "trigger",
      "organization_id",
      "requested_model",
      "stop_reason",
      "error_kind",
      "error_hint",
      "error_hint_path",
      "mismatch_hint",
      "cache_miss_reason",
      "thinking_type",
      "thinking_display",
      "prefix_mismatch_behavior",
      "reporting_beta",
      "speed",
      "inference_geo",
      "service_tier",
      "rescue",
      "not_rescued",
    ],
    () => z.string().optional(),
  ),
  ...fields([...TOKEN_COUNTERS, "thinking_tokens", "duration_ms", "first_byte_ms", "rescue_stripped_blocks"], () =>
    z.int().optional(),
  ),
  ...fields(["time_estimated", "streamed", "thread", "cut_off", "count_tokens"], () => z.boolean().optional()),
  framework: z.object({ name: z.string(), version: z.string().optional() }).optional(),
  context_edits: z.array(z.string()).optional(),
  input_transformations: z
    .array(z.object({ type: z.string(), path: z.string().optional(), reason: z.string().optional() }))
    .optional()
    .describe("Absent when the API did not report"),
  content: z.array(z.object({ type: z.string(), chars: z.number().optional(), name: z.string().optional() })),
  counts: z.partialRecord(z.enum(COUNTERS), z.int()).describe("What the call adds to each counter, if not 0"),
});
