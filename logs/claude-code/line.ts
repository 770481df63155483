import { asArray, asObject, asString, isObject, type JsonObject, withoutNulls } from "@/sdk/json";

/** A sub-agent's line can stand inside a `progress` line of its parent. */
function unwrapped(line: JsonObject): JsonObject {
  const { message, agentId } = asObject(line.data);
  if (line.type !== "progress" || !isObject(message)) return line;
  const { sessionId, version, timestamp, parentToolUseID } = line;
  return { sessionId, version, timestamp, agentId: agentId ?? parentToolUseID ?? "progress", ...withoutNulls(message) };
}

/** A line of a transcript or of the Agent SDK's stream, under the transcript's names. */
export function transcriptLine(written: JsonObject): JsonObject {
  const line = withoutNulls(unwrapped(written));
  line.isFromStream = line.session_id !== undefined && line.sessionId === undefined;
  line.sessionId ??= line.session_id;
  line.requestId ??= line.request_id;
  line.version ??= line.claude_code_version;
  line.thinkingDisplay ??= line.thinking_display;
  line.agentId ??= line.parent_tool_use_id ?? (line.isSidechain === true ? "sidechain" : undefined);
  return line;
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
