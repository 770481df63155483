import {
  BLANK,
  type BlockKind,
  DIGEST_CHARS,
  KIND_LETTERS,
  OUTLINE_LIMITS,
  ROLE_LETTERS,
  type Role,
} from "@/sdk/outline/format";
import { digestOf } from "../digest";

export interface Block {
  kind: BlockKind;
  /** Its place in its message. */
  index: number;
  /** For thinking, this is the block's id. */
  digest: string;
  size?: number;
  /** Of a tool call's id, or of a compaction block's signature. */
  id?: string;
  url?: string;
  /** The images and documents inside it. */
  media: string[];
  /** The deferred tools that it loads or calls. */
  refers: string[];
}

export interface Message {
  line: string;
  role: Role;
  /** Every block that is not blank. */
  written: Block[];
  /** Those that the prefix check reads. */
  blocks: Block[];
  thinking: Block[];
  content: Block[];
  /** The indexes of the blocks that the outline leaves blank. */
  blanks: number[];
  /** Its last compaction block, before which nothing is checked. */
  cut?: Block;
  textChars: number;
  lineDigest: number;
  contentDigest: number;
}

function byLetter<Name extends string>(letters: Record<Name, string>): Map<string | undefined, Name> {
  return new Map(Object.entries<string>(letters).map(([name, letter]) => [letter, name as Name]));
}
const KINDS = byLetter(KIND_LETTERS);
const ROLES = byLetter(ROLE_LETTERS);

export const isThinking = ({ kind }: Pick<Block, "kind">): boolean =>
  kind === "thinking" || kind === "redacted_thinking";

export const pathOf = (message: number, block: number): string => `messages.${message}.content.${block}`;

const BLOCK_PATH = /^messages\.(0|[1-9]\d*)\.content\.(0|[1-9]\d*)$/;

/** The reverse of `pathOf`. */
export function placeAt(path = ""): [message: number, block: number] | undefined {
  const match = BLOCK_PATH.exec(path);
  return match ? [Number(match[1]), Number(match[2])] : undefined;
}

const NO_DIGESTS: string[] = [];

function readBlock(token: string, index: number): Block {
  let at = 1 + DIGEST_CHARS;
  const kind = KINDS.get(token[0]) ?? "other";
  const block: Block = {
    kind,
    index,
    digest: token.slice(1, at),
    size: undefined,
    id: undefined,
    media: NO_DIGESTS,
    refers: NO_DIGESTS,
  };
  if (token[at] === ":") {
    block.size = Number.parseInt(token.slice(++at), 10);
    while (token.charAt(at) >= "0" && token.charAt(at) <= "9") at++;
  }
  for (; at < token.length; at += 1 + DIGEST_CHARS) {
    const digest = token.slice(at + 1, at + 1 + DIGEST_CHARS);
    if (token[at] === "#") block.id = digest;
    else if (token[at] === "~") block.url = digest;
    else {
      const list = token[at] === "+" ? "media" : "refers";
      if (block[list] === NO_DIGESTS) block[list] = [];
      block[list].push(digest);
    }
  }
  return block;
}

export function readBlocks(tokens: readonly string[]): Block[] {
  const blocks: Block[] = [];
  for (const [index, token] of tokens.entries()) if (token !== BLANK) blocks.push(readBlock(token, index));
  return blocks;
}

/**
 * What a model that declined had thought or called may be left out, as may connector text that the API dropped. An
 * outline does not say which server tool calls have a result, so those are judged by their results alone.
 */
function isChecked(block: Block, lastFallback: number): boolean {
  if (block.kind === "fallback" || block.kind === "connector_text") return false;
  return (
    block.index > lastFallback || !(isThinking(block) || block.kind === "tool_use" || block.kind === "server_tool_use")
  );
}

const NO_BLOCKS: Block[] = [];
const NO_BLANKS: number[] = [];
const isFallback = ({ kind }: Block): boolean => kind === "fallback";
const isContent = (block: Block): boolean => !isThinking(block);

/** A history can be long, so lists are shared where they can be. */
function only(blocks: Block[], isWanted: (block: Block) => boolean): Block[] {
  if (blocks.every(isWanted)) return blocks;
  // `filter` leaves room to grow, which the copy gives up.
  return blocks.some(isWanted) ? blocks.filter(isWanted).slice() : NO_BLOCKS;
}

export function contentDigestOf(role: Role, content: readonly Block[]): number {
  return content.reduce((digest, block) => digestOf(block.digest, digest), role.length);
}

export function readMessage(line: string): Message {
  const tokens = line.length > 1 ? line.slice(2).split(" ") : [];
  const hasBlanks = tokens.includes(BLANK);
  const written = hasBlanks ? readBlocks(tokens) : tokens.map(readBlock);
  const lastFallback = written.findLast(isFallback)?.index ?? -1;
  const blocks = only(written, (block) => isChecked(block, lastFallback));
  const content = only(blocks, isContent);
  const role = ROLES.get(line[0]) ?? "user";
  return {
    line,
    role,
    written,
    blocks,
    thinking: only(blocks, isThinking),
    content,
    blanks: hasBlanks ? tokens.flatMap((token, at) => (token === BLANK && at > lastFallback ? at : [])) : NO_BLANKS,
    cut: content.findLast(({ kind }) => kind === "compaction"),
    textChars: content.reduce((chars, { kind, size = 0 }) => (kind === "text" ? chars + size : chars), 0),
    lineDigest: digestOf(line),
    contentDigest: contentDigestOf(role, content),
  };
}

/** Thinking before a message's own compaction block is never read again. */
export function checkedThinking({ thinking, cut }: Message): Block[] {
  return cut ? thinking.filter((block) => block.index > cut.index) : thinking;
}

export type MessageReader = (line: string) => Message;

/** Twice what one outline may hold. */
const MOST_KNOWN_CHARS = 2 * OUTLINE_LIMITS.chars;

/** A conversation repeats its lines on every turn, so each is read once. */
export function createMessageReader(): MessageReader {
  const places = new Map<string, number>();
  const known: Message[] = [];
  let [last, chars] = [0, 0];
  function placeOf(line: string): number {
    // A history is read from one end to the other, many times, and a neighbour is found much faster than a key.
    if (known[last + 1]?.line === line) return last + 1;
    if (last > 0 && known[last - 1]?.line === line) return last - 1;
    const place = places.get(line);
    if (place !== undefined) return place;
    if (chars >= MOST_KNOWN_CHARS) {
      places.clear();
      [known.length, chars] = [0, 0];
    }
    chars += line.length;
    places.set(line, known.length);
    return known.push(readMessage(line)) - 1;
  }
  return (line) => {
    last = placeOf(line);
    return known[last] as Message;
  };
}
