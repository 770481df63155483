/** The wire format: what a sender posts to `POST /api/v1/events`. */

export const LABEL_NAMES = ["account", "service", "release", "environment", "route", "conversation"] as const;
export type LabelName = (typeof LABEL_NAMES)[number];
export type Labels = Partial<Record<LabelName, string>>;

/** What a call answers. `mixed` is tool results and then text, which may be a person's or the application's. */
export const TRIGGERS = ["user", "tool", "mixed", "interjection", "helper"] as const;
export type Trigger = (typeof TRIGGERS)[number];

/** What the server takes. Senders keep within these, so that it refuses nothing of theirs. */
export const WIRE_LIMITS = {
  batchEvents: 5_000,
  batchBytes: 10 * 1024 * 1024,
  /** Ids, labels and model names, in code points. */
  textChars: 200,
  contentBlocks: 10_000,
  entries: 20_000,
  nesting: 256,
} as const;

export const ERROR_KINDS = [
  "prefix_binding",
  "signature",
  "thinking_modified",
  "thinking_missing",
  "beta_stripped",
  "beta_refused",
  "thread",
  "thinking_other",
  "other",
] as const;
export type ErrorKind = (typeof ERROR_KINDS)[number];

/** What the last sentence of a binding 400 said. */
export const ERROR_HINTS = [
  "system_changed",
  "tools_changed",
  "system_and_tools_changed",
  "content_changed",
  "content_missing",
  "predecessor_missing",
] as const;
export type ErrorHint = (typeof ERROR_HINTS)[number];

export interface EventError {
  kind: ErrorKind;
  hint?: ErrorHint;
  /** The place that the hint named, or the block that an error about thinking names, such as `messages.0.content.0`. */
  hint_path?: string;
}

/** `sent`: the request carried the reporting beta. The other words say why it did not; `thread` also stands for a token. */
export const BETA_STATES = ["sent", "off", "thread", "signed", "refused"] as const;
export type BetaState = (typeof BETA_STATES)[number];

export type Rescue = "drop_block" | "stripped";

/** Why a refused attempt was not sent again. docs/rescue.md explains each. */
export type NotRescued =
  | "own_setting"
  | "signed"
  | "thread"
  | "open_tool_turn"
  | "empty_turn"
  | "no_thinking"
  | "no_remedy"
  | "retried"
  | "cancelled"
  | "unreadable";

export interface BlockShape {
  type: string;
  /** The length of a text or thinking block's text. */
  chars?: number;
  /** The tool that a tool call names. */
  name?: string;
}

export interface Transformation {
  type: string;
  path?: string;
  reason?: string;
}

export interface ThinkingSetting {
  type?: string;
  display?: string;
  block_binding?: { prefix_mismatch_behavior?: string };
}

export interface Usage {
  input_tokens?: number;
  output_tokens?: number;
  cache_read_input_tokens?: number;
  cache_creation_input_tokens?: number;
  /** `cache_creation_input_tokens` by the cache's lifetime, which sets their price. */
  cache_creation?: { ephemeral_5m_input_tokens?: number; ephemeral_1h_input_tokens?: number };
  output_tokens_details?: { thinking_tokens?: number };
  /** These three change the price of every token. */
  speed?: string;
  inference_geo?: string;
  service_tier?: string;
}

/** One HTTP attempt to create a message. */
export interface CallEvent extends Labels {
  id: string;
  time: string;
  time_estimated?: boolean;
  /** Read from a log, whose clock is not the hook's: a duplicate of any call with its id. */
  imported?: boolean;
  model: string;
  /** Only where it differs from `model`. */
  requested_model?: string;
  /** Calls can be searched by these two, and are never grouped by them. */
  user?: string;
  trace_id?: string;
  trigger?: Trigger;
  status?: number;
  error?: EventError;
  thinking?: ThinkingSetting;
  input_transformations?: Transformation[];
  /** Empty for an empty answer, and absent where the answer is not known. */
  content?: BlockShape[];
  stop_reason?: string;
  usage?: Usage;
  request_id?: string;
  organization_id?: string;
  reporting_beta?: BetaState;
  /** What made the call, by the name that its package is installed by. */
  framework?: { name: string; version?: string };
  /** The request was to count tokens. It is an event only because it was refused over its thinking. */
  count_tokens?: boolean;
  /** How the hook mended the attempt. Every other field describes the request as the application made it. */
  rescue?: Rescue;
  rescue_stripped_blocks?: number;
  not_rescued?: NotRescued;
  streamed?: boolean;
  cut_off?: boolean;
  duration_ms?: number;
  first_byte_ms?: number;
  /** The `type` of each edit that the API's own context management applied. */
  context_edits?: string[];
  cache_miss_reason?: string;
  /** The `pattern`, or else the `kind`, of the API's diagnosis header. */
  mismatch_hint?: string;
  /** The history outline; see `outline/`. */
  outline?: object;
}

export const LOSS_REASONS = [
  "queue_full",
  "outline_shed",
  "too_large",
  "refused",
  "unauthorized",
  "undelivered",
  "unreadable",
] as const;
export type LossReason = (typeof LOSS_REASONS)[number];

/** A sender's own losses since it started. Totals, so that a resent report changes nothing. */
export interface SenderReport {
  id: string;
  service?: string;
  environment?: string;
  losses: Partial<Record<LossReason, number>>;
  /** Model calls that the sender passed on but cannot read, such as a message batch. */
  unmonitored?: number;
}

export interface IngestResult {
  accepted: number;
  duplicates: number;
  rejected: { index: number; error: string }[];
  /** The events that were not stored, because the server lacks the base of their outline. */
  resend?: number[];
}
