/** The parts of the Messages API's wire format that the simulator reads or writes. */

export const REPORTING_BETA = "thinking-binding-controls-2026-08-01";
export const UPDATES_BETA = "thinking-display-updates-2026-08-18";
export const CLEAR_AT_BETA = "mid-conversation-system-clear-at-2026-08-21";
export const TOOL_CHANGES_BETA = "mid-conversation-tool-changes-2026-07-01";
export const INLINE_TOOLS_BETA = "inline-tools-2026-09-15";
export const COMPACTION_BETA = "compact-2026-09-04";

export interface Block {
  type: string;
  [field: string]: unknown;
}

export interface Turn {
  role: string;
  content: string | Block[];
  clear_at?: string | null;
}

export interface Tool {
  name?: string;
  type?: string | null;
  defer_loading?: boolean;
  input_schema?: Schema;
  [field: string]: unknown;
}

export interface Schema {
  type?: string;
  enum?: unknown[];
  required?: string[];
  properties?: Record<string, Schema>;
}

export interface Thinking {
  type?: string;
  display?: string | null;
  /** `mismatch_behavior` is Bedrock's other spelling. */
  block_binding?: { prefix_mismatch_behavior?: string | null; mismatch_behavior?: string | null } | null;
}

export interface ContextEdit {
  type: string;
  trigger?: { type: string; value: number } | null;
  keep?: { value?: number };
}

export interface MessageRequest {
  model: string;
  messages: Turn[];
  system?: string | Block[];
  tools?: Tool[];
  tool_choice?: { type: string; name?: string };
  thinking?: Thinking;
  stream?: boolean;
  thread?: { type: string; previous_message_id?: string } | null;
  compaction?: object | null;
  context_management?: { edits?: ContextEdit[] } | null;
  diagnostics?: { previous_message_id?: string | null } | null;
  anthropic_beta?: string[];
  [field: string]: unknown;
}

export interface Entry {
  type: string;
  path: string;
  reason: string;
}

export interface InputUsage {
  input_tokens: number;
  cache_read_input_tokens: number;
  cache_creation_input_tokens: number;
  cache_creation: { ephemeral_5m_input_tokens: number; ephemeral_1h_input_tokens: number };
}

export interface Usage extends InputUsage {
  output_tokens: number;
  output_tokens_details: { thinking_tokens: number };
  iterations?: object[];
}

export interface Message {
  id: string;
  type: "message";
  role: "assistant";
  model: string;
  content: Block[];
  stop_reason: string;
  stop_sequence: null;
  usage: Usage;
  input_transformations?: Entry[];
  context_management?: { applied_edits: Block[] };
  diagnostics?: { cache_miss_reason: Block | null };
}

export function blocksOf(content: string | Block[] | undefined): Block[] {
  return typeof content === "string" ? [{ type: "text", text: content }] : (content ?? []);
}

export function answersToolCall(turn: Turn | undefined): boolean {
  return blocksOf(turn?.content).some((block) => block.type === "tool_result");
}

export function isThinking(block: Block): boolean {
  return block.type === "thinking" || block.type === "redacted_thinking";
}

export function signatureOf(block: Block): string {
  return String(block.type === "redacted_thinking" ? block.data : block.signature);
}
