import { WIRE_LIMITS } from "../event";
import { asObject, asString, type JsonObject } from "../json";
import { canonical, contentBlocks, isBlankText, noContents } from "./canonical";
import type { Digest } from "./digest";
import { BLANK, type BlockKind, KIND_LETTERS, ROLE_LETTERS, TOOL_LETTERS } from "./format";

function kindOf(type: string): BlockKind {
  if (Object.hasOwn(KIND_LETTERS, type)) return type as BlockKind;
  if (type.endsWith("_tool_use")) return "server_tool_use";
  return type.endsWith("_tool_result") ? "server_tool_result" : "other";
}

export function blockToken(value: unknown, digest: Digest): string {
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
  for (const media of contents.media) token += `+${digest(media)}`;
  if (contents.urls.length > 0) token += `~${digest(contents.urls.join("\n"))}`;
  if (kind === "compaction") canonical(block.tool_changes, contents);
  for (const name of contents.toolReferences) token += `@${digest(name)}`;
  return token;
}

export function messageLine({ role, content, ...settings }: JsonObject, digest: Digest): string {
  let line: string = role === "assistant" || role === "system" ? ROLE_LETTERS[role] : ROLE_LETTERS.user;
  for (const block of contentBlocks(content)) line += ` ${blockToken(block, digest)}`;
  if (role !== "system") return line;
  const text = canonical(settings, noContents());
  return text === "{}" ? line : `${line} ${KIND_LETTERS.message_settings}${digest(text)}`;
}

export function toolLine(tool: JsonObject, digest: Digest, withName: boolean): string {
  const name = asString(tool.name) ?? asString(tool.mcp_server_name) ?? asString(tool.type) ?? "";
  const letter = tool.defer_loading === true ? TOOL_LETTERS.deferred : TOOL_LETTERS.loaded;
  const line = `${letter}${digest(canonical(tool, noContents()))}#${digest(name)}`;
  const printable = name !== "" && name.length <= WIRE_LIMITS.textChars && !/[\p{Cc}\p{Cs}\u2028\u2029]/u.test(name);
  return withName && printable ? `${line} ${name}` : line;
}
