import { z } from "zod";
import { parseTime, TIME_FORMATS } from "@/domain/time";
import { ERROR_HINTS } from "@/sdk/event";
import { amount, length, lenient, name, quotedCount, requiredName, word } from "./fields";

const time = z
  .union([z.string(), z.number()], {
    error: ({ input }) => (input == null ? "is required" : `expected ${TIME_FORMATS}`),
  })
  .transform((value, context) => {
    const parsed = parseTime(value);
    if (parsed === undefined) context.addIssue(`expected ${TIME_FORMATS}`);
    return parsed ?? z.NEVER;
  })
  .describe(`When the attempt began: ${TIME_FORMATS}`);

const STATUS_RULE = "expected an HTTP status, or 0 when nothing came";
const status = z
  .union([z.int(STATUS_RULE), quotedCount], STATUS_RULE)
  .refine((code) => code === 0 || (code >= 100 && code <= 599), STATUS_RULE);

const error = z.object({
  kind: z.string().nullish(),
  message: z.string().nullish().describe("Classified, then discarded"),
  details: lenient(z.object({ error_code: z.string() })),
  hint: lenient(z.enum(ERROR_HINTS)),
  hint_path: lenient(z.string().regex(/^messages(\.\d{1,9})(\.content\.\d{1,9})?$/)),
});

const block = z
  .looseObject({ type: word, chars: length, name: lenient(word) })
  .describe("`{type, chars}`, or the API's own block, of which only the shape is kept");

const label = name.nullish();

export const eventSchema = z.object(
  {
    id: requiredName,
    time,
    time_estimated: z.boolean().nullish(),
    relayed: lenient(z.boolean()).describe("Seen in front of a gateway: a duplicate of any call with its id"),
    imported: lenient(z.boolean()).describe("Read from a log: a duplicate of any call with its id, whatever the time"),
    model: requiredName,
    account: label,
    service: label,
    release: label,
    environment: label,
    route: label,
    conversation: label,
    user: lenient(name),
    trace_id: lenient(name),
    trigger: lenient(word).describe(
      "What the call answers: `user`, `tool`, `mixed` or `interjection`. A helper call has `helper`",
    ),
    framework: lenient(z.object({ name: requiredName, version: lenient(name) })).describe("What made the call"),
    count_tokens: lenient(z.boolean()).describe("A request to count tokens, refused over its thinking: a failed call"),
    rescue: lenient(word).describe("How the sender mended the attempt: `drop_block` or `stripped`"),
    rescue_stripped_blocks: amount.describe("The thinking blocks that the sender left out to mend it"),
    not_rescued: lenient(word).describe("Why a sender with rescue on did not send this refused attempt again"),
    status: status.nullish(),
    error: z.union([error, z.string()], "expected an object with a kind or a message").nullish(),
    thinking: z
      .object({
        type: word.nullish(),
        display: word.nullish(),
        block_binding: lenient(z.object({ prefix_mismatch_behavior: word.nullish() })),
      })
      .nullish(),
    input_transformations: z.array(z.object({ type: word, path: lenient(word), reason: word.nullish() })).nullish(),
    content: z.array(block).nullish(),
    stop_reason: lenient(word),
    usage: lenient(
      z.object({
        input_tokens: amount,
        output_tokens: amount,
        cache_read_input_tokens: amount,
        cache_creation_input_tokens: amount,
        cache_creation: lenient(z.object({ ephemeral_5m_input_tokens: amount, ephemeral_1h_input_tokens: amount })),
        output_tokens_details: lenient(z.object({ thinking_tokens: amount })),
        speed: lenient(word),
        inference_geo: lenient(word),
        service_tier: lenient(word),
      }),
    ),
    requested_model: lenient(name),
    request_id: lenient(name),
    organization_id: lenient(name),
    reporting_beta: lenient(word),
    streamed: lenient(z.boolean()),
    cut_off: lenient(z.boolean()),
    duration_ms: amount,
    first_byte_ms: amount,
    context_edits: lenient(z.array(word).max(100)),
    cache_miss_reason: lenient(word),
    mismatch_hint: lenient(word),
    outline: z.unknown().optional().describe("The history outline. One that cannot be read is left out"),
  },
  "expected an object",
);
export type ValidEvent = z.output<typeof eventSchema>;

const total = z.int().min(0);

export const senderSchema = z.object({
  id: requiredName,
  service: lenient(name),
  environment: lenient(name),
  losses: z
    .record(z.string().regex(/^[a-z_]{1,40}$/), total)
    .refine((losses) => Object.keys(losses).length <= 50)
    .nullish(),
  unmonitored: total.nullish(),
});
