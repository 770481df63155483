import type { Platform } from "./platforms";
import type { Block, Entry, MessageRequest } from "./wire";

/**
 * A block of a scripted reply. `thinking` is reasoning, `update` a progress update, and `note` a remark before a tool
 * call, which is an update on the models that swallow text. An object's fields replace the made-up ones.
 */
export type ScriptedBlock = string | Block;

/** What to do with one request. A request that the API would refuse is refused, and leaves its reply for the next. */
export interface Reply {
  /** An empty list makes an on-demand compaction fail. */
  blocks?: ScriptedBlock[];
  stopReason?: string;
  /** The requested model declines after `before`, and `to` answers. `incomplete` leaves a block open at the switch. */
  fallback?: { to: string; before?: ScriptedBlock[]; incomplete?: boolean };
  /** The reply's thinking gets no prefix record, so it mismatches on an intact history. */
  unrecorded?: boolean;
  /** Reported beside the real entries. */
  extraEntries?: Entry[];
  headers?: Record<string, string>;
  /** Fail with this status before looking at the request. */
  status?: number;
  errorMessage?: string;
  /** Close the connection without an answer. */
  disconnect?: boolean;
  /** Stop a stream after this many events: by a lost connection, a clean end, or an `error` event. */
  cut?: { after: number; how?: "reset" | "end" | "error" };
  /** Hold a stream after this many events until the promise settles. */
  pause?: { after: number; until: Promise<unknown> };
}

export interface Settings {
  /** Whose limits apply. The wire format is always the Claude API's. */
  platform: Platform;
  /** Accounts made from 31 August 2026 get the 400 where older ones get `thinking_mismatch_allowed`. */
  newAccount: boolean;
  organization: string;
  endUser?: string;
  /** A backend refuses every signature that another one made. */
  backend: string;
  /** Whether a model that does not check the prefix answers an edit with a plain signature error, as some users report. */
  refusesEdits: boolean;
  /** Whether the differences that the rules leave open are edits: a failed result's spelling, and MCP toolsets. */
  mindsDoubtful: boolean;
  /** `refused`: the endpoint answers the reporting beta with a 400. `stripped`: a gateway removes it. */
  beta: "accepted" | "refused" | "stripped";
  /** `flat` is Bedrock's `{message}`; `nested` is a gateway's wrapping, which loses the backticks. */
  errorStyle: "api" | "flat" | "nested";
  /** Whether a binding 400 ends with its hint. */
  hints: boolean;
  /** Whether a mismatch sends the `anthropic-thinking-prefix-mismatch` header. */
  mismatchHeader: boolean;
  charsPerToken: number;
  /** What each thinking block costs. By default it is drawn by chance. */
  thinkingTokens?: number;
  /** A gateway's change to each request, which the client cannot see. */
  rewrite?: (request: MessageRequest) => MessageRequest;
  /** The bytes behind a media URL. By default every URL has its own. */
  media?: (url: string) => string;
  /** The reply when none is scripted. By default: think and call a tool, then think and answer. */
  reply?: (request: MessageRequest) => Reply | undefined;
}

export const DEFAULT_SETTINGS: Settings = {
  platform: "api",
  newAccount: false,
  organization: "org-simulated",
  backend: "simulated",
  refusesEdits: false,
  mindsDoubtful: false,
  beta: "accepted",
  errorStyle: "api",
  hints: true,
  mismatchHeader: false,
  charsPerToken: 4,
};
