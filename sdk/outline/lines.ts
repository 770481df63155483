import { WIRE_LIMITS } from "../event";
import { asArray, asObject, asString, type JsonObject } from "../json";
import { canonical, contentBlocks, isBlankText, noContents } from "./canonical";
import type { Digest } from "./digest";
import {
  BLANK,
  type BlockKind,
  KIND_LETTERS,
  type NoteWord,
  OUTLINE_LIMITS,
  ROLE_LETTERS,
  TOOL_LETTERS,
} from "./format";

function kindOf(type: string): BlockKind {
  if (Object.hasOwn(KIND_LETTERS, type)) return type as BlockKind;
  if (type.endsWith("_tool_use")) return "server_tool_use";
  return type.endsWith("_tool_result") ? "server_tool_result" : "other";
}

function blockToken(value: unknown, digest: Digest, deferred?: ReadonlySet<unknown>): string {
  const block = asObject(value);
  const kind = kindOf(asString(block.type) ?? "");
  if (kind === "thinking" || kind === "redacted_thinking") {
    const signature = asString(block.signature) ?? asString(block.data);
    return signature ? KIND_LETTERS[kind] + digest(signature) : BLANK;
  }
  // A compaction that failed has no summary, and replaces nothing.
  if (isBlankText(block) || (kind === "compaction" && !block.content)) return BLANK;

  const contents = noContents();
  // Clients often send a summary back without its opaque fields.
  const text = canonical(kind === "compaction" ? { type: kind, content: block.content } : block, contents);
  let token = KIND_LETTERS[kind] + digest(text);
  if (kind === "text") token += `:${String(block.text).trim().length}`;
  if (kind === "tool_result") token += `:${text.length}`;
  if ((kind === "tool_use" || kind === "server_tool_use") && typeof block.id === "string") {
    token += `#${digest(block.id)}`;
  }
  if (kind === "compaction" && typeof block.signature === "string") token += `#${digest(block.signature)}`;
  for (const media of contents.media) token += `+${digest(media)}`;
  if (contents.urls.length > 0) token += `~${digest(contents.urls.join("\n"))}`;
  if (kind === "compaction") canonical(block.tool_changes, contents);
  if (kind === "tool_use" && deferred?.has(block.name)) contents.toolReferences.push(String(block.name));
  for (const name of contents.toolReferences) token += `@${digest(name)}`;
  return token;
}

/** Claude Code opens `system` with this block. It can change on every call, and the API removes it unread. */
const ATTRIBUTION = "x-anthropic-billing-header:";

export function systemLine(block: unknown, index: number, digest: Digest): string {
  return index === 0 && asString(asObject(block).text)?.startsWith(ATTRIBUTION) ? BLANK : blockToken(block, digest);
}

export function deferredNames(request: JsonObject): Set<unknown> {
  const tools = asArray(request.tools).map(asObject);
  return new Set(tools.filter((tool) => tool.defer_loading === true).map((tool) => tool.name));
}

export function messageLine(message: JsonObject, digest: Digest, deferred: ReadonlySet<unknown>): string {
  const { role, content } = message;
  let line: string = role === "assistant" || role === "system" ? ROLE_LETTERS[role] : ROLE_LETTERS.user;
  for (const block of contentBlocks(content)) line += ` ${blockToken(block, digest, deferred)}`;
  if (role !== "system") return line;
  const text = canonical({ ...message, role: null, content: null }, noContents());
  return text === "{}" ? line : `${line} ${KIND_LETTERS.message_settings}${digest(text)}`;
}

export function toolLine(tool: JsonObject, digest: Digest, withName: boolean): string {
  const name = asString(tool.name) ?? asString(tool.mcp_server_name) ?? asString(tool.type) ?? "";
  const letter = tool.defer_loading === true ? TOOL_LETTERS.deferred : TOOL_LETTERS.loaded;
  const line = `${letter}${digest(canonical(tool, noContents()))}#${digest(name)}`;
  const printable = name !== "" && name.length <= WIRE_LIMITS.textChars && !/[\p{Cc}\p{Cs}\u2028\u2029]/u.test(name);
  return withName && printable ? `${line} ${name}` : line;
}

type Note = [word: NoteWord, digest?: string];

/** The last two are the chat reader's own. */
const THINKING_FIELDS = new Set(["type", "thinking", "signature", "data", "index", "rearranged"]);

function thinkingNotes(block: JsonObject, digest: Digest): Note[] {
  if (block.type !== "thinking" && block.type !== "redacted_thinking") return [];
  if (!(asString(block.signature) ?? asString(block.data))) return [["unsigned"]];
  const others = Object.keys(block).filter((name) => !THINKING_FIELDS.has(name) && block[name] != null);
  const notes: Note[] = others.length > 0 ? [["fields", digest(others.sort().join(" "))]] : [];
  if (block.rearranged === true) notes.push(["rearranged"]);
  if (block.type === "redacted_thinking" || block.thinking === "") return notes;
  return [...notes, typeof block.thinking === "string" ? ["text", digest(block.thinking)] : ["textless"]];
}

/** A compaction block's token covers only its summary. */
function compactionNotes(block: JsonObject, digest: Digest): Note[] {
  if (block.type !== "compaction" || !asString(block.content)) return [];
  return [["fields", digest(canonical({ ...block, content: null }, noContents()))]];
}

function toolsetNotes(toolset: JsonObject, digest: Digest): Note[] {
  const notes: Note[] = [];
  if (asArray(toolset.tools).length > 0)
    notes.push(["like", digest(canonical({ ...toolset, tools: null }, noContents()))]);
  if (asObject(toolset.default_config).defer_loading === true) notes.push(["deferred"]);
  return notes;
}

/** `answer` is the response's content. Only an attempt without one pays for digesting the thinking that it replays. */
export function noteLines(request: JsonObject, answer: unknown[] | undefined, digest: Digest): string[] | undefined {
  const lines: string[] = [];
  const write = (place: string, notes: Note[]): void => {
    for (const note of notes) lines.push(`${place} ${note.join(" ")}`);
  };
  asArray(request.tools).forEach((value, index) => {
    const tool = asObject(value);
    if (tool.type === "mcp_toolset") write(`tools.${index}`, toolsetNotes(tool, digest));
  });
  asArray(request.messages).forEach((message, at) => {
    asArray(asObject(message).content).forEach((value, index) => {
      const block = asObject(value);
      if (block.type === "tool_result" && block.status === "failed") {
        const respelled = canonical({ ...block, status: null, is_error: true }, noContents());
        write(`messages.${at}.content.${index}`, [["like", digest(respelled)]]);
      } else if (block.type === "compaction") write(`messages.${at}.content.${index}`, compactionNotes(block, digest));
      else if (!answer) write(`messages.${at}.content.${index}`, thinkingNotes(block, digest));
    });
  });
  answer?.forEach((block, index) => {
    write(`response.${index}`, [
      ...thinkingNotes(asObject(block), digest),
      ...compactionNotes(asObject(block), digest),
    ]);
  });
  return lines.length <= OUTLINE_LIMITS.lines ? lines : undefined;
}
