import type { Prompt, Signed } from "./prompt";
import type { MessageRequest } from "./wire";

/** What a signature stands for. */
export interface Origin {
  model: string;
  organization: string;
  endUser?: string;
  backend: string;
  /** Whether it was the first block of its response. */
  opensTurn: boolean;
  /** The signatures of all the thinking in its response, after any fallback. */
  turn: string[];
  text: unknown;
  tokens: number;
  /** The prompt with the reply after it, and the block's place there. Absent for a block with no prefix record. */
  made?: { prompt: Prompt; place: Signed };
}

export interface Thread {
  fingerprint: string;
  history: Pick<MessageRequest, "system" | "tools" | "messages">;
}

/** All that the simulated API remembers between requests. */
export class Ledger {
  readonly origins = new Map<string, Origin>();
  readonly dropped = new Set<string>();
  /** For each on-demand compaction block, by its `encrypted_content`: the request that it summarises. */
  readonly summaries = new Map<unknown, { preservesThinking: boolean; prompt: Prompt; lastRole?: string }>();
  /** By message id. */
  readonly threads = new Map<string, Thread>();
  readonly answered = new Map<string, { model: string; prompt: Prompt }>();
  /** The prompt cache as a tree: each node's children by their text. */
  readonly cache: CacheNode = new Map();
}

export interface CacheNode extends Map<string, CacheNode> {}
