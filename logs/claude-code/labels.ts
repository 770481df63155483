import { CLAUDE_CODE_SERVICE } from "@/domain/claude-code";
import type { Labels } from "@/sdk/event";
import { asArray, asObject, asString, type JsonObject } from "@/sdk/json";
import { wireLabels, wireText } from "@/sdk/text";

/** Claude Code's first `system` block begins with this. */
export const ATTRIBUTION = "x-anthropic-billing-header:";

const VERSION_IN_AGENT = /^claude-(?:cli|code)\/(\d+\.\d+\.\d+)/;
const VERSION_IN_ATTRIBUTION = new RegExp(`^${ATTRIBUTION} cc_version=(\\d+\\.\\d+\\.\\d+)`);

/** The labels of a request that Claude Code or the Agent SDK sent, and none for any other. Header names are lower case. */
export function claudeCodeLabels(headers: JsonObject, request: JsonObject = {}): Labels {
  const conversation = wireText(headers["x-claude-code-session-id"]);
  const firstBlock = asString(asObject(asArray(request.system)[0]).text);
  const release =
    VERSION_IN_AGENT.exec(asString(headers["user-agent"]) ?? "")?.[1] ??
    VERSION_IN_ATTRIBUTION.exec(firstBlock ?? "")?.[1];
  return conversation || release ? wireLabels({ service: CLAUDE_CODE_SERVICE, release, conversation }) : {};
}
