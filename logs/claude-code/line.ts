import { asArray, asObject, asString, isObject, type JsonObject, withoutNulls } from "@/sdk/json";

/** A sub-agent's line can stand inside a `progress` line of its parent. */
function unwrapped(line: JsonObject): JsonObject {
  const { message, agentId } = asObject(line.data);
  if (line.type !== "progress" || !isObject(message)) return line;
  const { sessionId, version, timestamp, parentToolUseID } = line;
  return { sessionId, version, timestamp, agentId: agentId ?? parentToolUseID ?? "progress", ...withoutNulls(message) };
}

/**
 * A line of a transcript or of the Agent SDK's stream, under the transcript's names. One without any id is named by
 * the hash of this, so a change to its fields or their order would count such a call again on the next import.
 */
export function transcriptLine(written: JsonObject): JsonObject {
  const line = withoutNulls(unwrapped(written));
  const renamed = {
    sessionId: line.session_id,
    requestId: line.request_id,
    version: line.claude_code_version,
    isFromStream: line.session_id !== undefined && line.sessionId === undefined,
    thinkingDisplay: line.thinking_display,
    agentId: line.parent_tool_use_id ?? (line.isSidechain === true ? "sidechain" : undefined),
  };
  return Object.assign(renamed, line);
}

export function blocksOf({ content }: JsonObject): JsonObject[] {
  return typeof content === "string" ? [{ type: "text", text: content }] : asArray(content).map(asObject);
}

export function textOf(message: JsonObject): string {
  return blocksOf(message)
    .map(({ text }) => asString(text) ?? "")
    .join("\n");
}

const OWN_TYPES = /^(?:attachment|progress|summary|api-request.*|file-history-.*|queue-operation)$/;
const OWN_FIELDS = ["sessionId", "session_id", "uuid", "leafUuid", "messageId", "subtype"];

/** New types of line keep coming, and any field may be missing, so one sign is enough. */
export function isTranscriptLine(line: JsonObject): boolean {
  const { type, message } = line;
  if (typeof type !== "string" || type === "message") return false;
  const isTurn = (type === "user" || type === "assistant") && isObject(message);
  return isTurn || OWN_TYPES.test(type) || OWN_FIELDS.some((name) => name in line);
}
