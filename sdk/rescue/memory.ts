/** Knows a mended conversation again by digests of its signatures, so it needs no label and holds no content. */

import type { Call } from "../hook/call";
import { asString, type JsonObject, parseJson } from "../json";
import { answerTexts } from "../outline/known-messages";
import type { History, Turn } from "./history";
import { digestOf, Marks } from "./marks";
import type { Mend } from "./remedy";

/** About 5 MB. */
const MAX_MARKS = 100_000;

/** On the end of every signature in a mended conversation, since a window may come to begin at any of them. */
const NOTED = 1;
/** On a signature: its conversation is sent with `drop_block`. */
const DROPS = 2;
/** On a signature, and on the history up to it: it was left out there. */
const LEFT_OUT = 4;
/** On a signature: it was made while earlier blocks were left out. */
const MADE_WITHOUT = 8;

/** How many messages a request may have gained at either end, since the last that was seen. */
const NEW_MESSAGES = 8;

const END_CHARS = 16;
/** Without its first letters, which are common and so slow to search for. */
const SIGNATURE_FIELD = /gnature"\s*:\s*"/g;
const THINKING_BLOCK = /"type"\s*:\s*"(?:thinking|redacted_thinking|reasoning[.\w]*)"|"reasoningContent"/g;

/** Clients move `cache_control` on every turn, which is no edit. */
function textOf(value: unknown): string {
  return JSON.stringify(value, (key, field) => (key === "cache_control" ? undefined : field));
}

/** For each message up to `last`, a digest of it and all that precedes it. */
function historyDigests(
  { system, instructions, tools, toolConfig }: JsonObject,
  { messages }: History,
  last = -1,
): number[] {
  let digest = digestOf(textOf([system, instructions, tools, toolConfig]));
  return messages.slice(0, last + 1).map((message) => {
    digest = digestOf(digest + textOf(message));
    return digest;
  });
}

function signaturesIn(text: string): string[] {
  const signatures: string[] = [];
  SIGNATURE_FIELD.lastIndex = 0;
  while (SIGNATURE_FIELD.test(text)) {
    const start = SIGNATURE_FIELD.lastIndex;
    const end = text.indexOf('"', start);
    if (end <= start) continue;
    SIGNATURE_FIELD.lastIndex = end;
    const written = text.slice(start, end);
    // Some languages escape the `+`, `/` or `=` of base64.
    signatures.push(written.includes("\\") ? (asString(parseJson(`"${written}"`)) ?? "") : written);
  }
  return signatures;
}

const endDigest = (signature: string): number => digestOf(signature.slice(-END_CHARS));
const isUnsigned = ({ signatures }: Turn): boolean => signatures.length === 0;

export class Memory {
  private readonly marks = new Marks(MAX_MARKS);
  /** Some marked turn has no `signature` field to search for: its thinking is redacted, or unsigned. */
  private hasUnsearchable = false;
  /** The most messages in a row that a mended conversation has had without thinking. */
  private longestGap = 0;

  /**
   * Judges by the text of the oldest and the newest thinking, so that a healthy request is neither parsed nor searched
   * whole. The newest is known unless another process made it, and the oldest unless the history reaches further back.
   */
  mayKnow(call: Call): boolean {
    if (this.marks.isEmpty) return false;
    // The outline needs the cut anyway. A body that has none is parsed whole later, which costs far more than a search.
    const { cut } = call;
    if (!cut) return this.knowsFirstThinking([call.request.body]) ?? false;
    const reach = this.longestGap + NEW_MESSAGES;
    const newest = this.knowsFirstThinking(answerTexts(cut, "newest", reach));
    const isSearched = newest === undefined && reach >= (cut.starts?.length ?? 0);
    return newest || (!isSearched && this.knowsFirstThinking(answerTexts(cut, "oldest", reach)) === true);
  }

  /** How the conversation's earlier requests were mended. */
  recall(body: JsonObject, history: History): Mend {
    const keyed = history.turns.map((turn) => ({ turn, digests: this.digestsOf(turn) }));
    const marked = (flag: number): Turn[] =>
      keyed.filter(({ digests }) => digests.some((digest) => this.marks.has(digest, flag))).map(({ turn }) => turn);
    let leftOut = marked(LEFT_OUT);
    // A block that was stale in one fork may be valid in another, so the request must continue the mended one.
    if (leftOut.length > 0 && marked(MADE_WITHOUT).length === 0) {
      const digests = historyDigests(body, history, leftOut.at(-1)?.index);
      leftOut = leftOut.filter((turn) => isUnsigned(turn) || this.marks.has(digests[turn.index] ?? 0, LEFT_OUT));
    }
    // An application that lost one signature loses the next, and the API takes no block without one.
    if (leftOut.some(isUnsigned)) {
      const known = new Set(leftOut);
      leftOut = history.turns.filter((turn) => known.has(turn) || isUnsigned(turn));
    }
    return { dropBlock: marked(DROPS).length > 0 ? [] : undefined, leftOut };
  }

  /** Notes a mend that a refusal has just called for. */
  rememberRemedy(body: JsonObject, history: History, mend: Mend): void {
    const digests = historyDigests(body, history, mend.leftOut.at(-1)?.index);
    for (const { index } of mend.leftOut) this.marks.add(digests[index] ?? 0, LEFT_OUT);
    this.rememberRequest(history, mend);
  }

  /** A window moves on, so the newest turn is marked each time. */
  rememberRequest({ turns, messages }: History, { dropBlock, leftOut }: Mend): void {
    for (const [at, next] of [...turns.map(({ index }) => index), messages.length].entries()) {
      this.longestGap = Math.max(this.longestGap, next - (turns[at - 1]?.index ?? 0));
    }
    for (const { signatures } of turns) for (const signature of signatures) this.note(signature);
    for (const turn of leftOut) this.markTurn(turn, LEFT_OUT);
    if (dropBlock) for (const turn of [...dropBlock, ...turns.slice(-1)]) this.markTurn(turn, DROPS);
  }

  rememberAnswer(signatures: string[], { dropBlock, leftOut }: Mend): void {
    for (const signature of signatures) {
      this.note(signature);
      this.marks.add(digestOf(signature), (dropBlock ? DROPS : 0) | (leftOut[0] ? MADE_WITHOUT : 0));
    }
  }

  /** Goes by the first of the texts that has thinking. Undefined if none has. */
  private knowsFirstThinking(texts: Iterable<string>): boolean | undefined {
    for (const text of texts) {
      const signatures = signaturesIn(text);
      if (signatures.some((signature) => this.marks.has(endDigest(signature), NOTED))) return true;
      if (this.hasUnsearchable && (text.match(THINKING_BLOCK)?.length ?? 0) > signatures.length) return true;
      if (signatures.length > 0) return false;
    }
    return undefined;
  }

  private digestsOf(turn: Turn): number[] {
    return isUnsigned(turn) ? [digestOf(textOf(turn.message))] : turn.signatures.map(digestOf);
  }

  private markTurn(turn: Turn, flag: number): void {
    this.hasUnsearchable ||= !turn.isSearchable;
    for (const digest of this.digestsOf(turn)) this.marks.add(digest, flag);
  }

  private note(signature: string): void {
    this.marks.add(endDigest(signature), NOTED);
  }
}
