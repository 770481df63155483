/** The conditions on the features that the fixes use. The API's own words for these errors are not published. */

import { Refusal } from "./errors";
import type { Ledger } from "./ledger";
import { modelFacts } from "./models";
import { PLATFORMS, type Platform } from "./platforms";
import {
  type Block,
  blocksOf,
  CLEAR_AT_BETA,
  COMPACTION_BETA,
  INLINE_TOOLS_BETA,
  type MessageRequest,
  TOOL_CHANGES_BETA,
  type Tool,
  type Turn,
} from "./wire";

function requireBeta(path: string, oneOf: string[], betas: string[]): void {
  if (!oneOf.some((beta) => betas.includes(beta))) throw new Refusal(`${path}: needs the beta \`${oneOf[0]}\`.`);
}

const onlySetsEffort = (turn: Turn): boolean => turn.role === "system" && blocksOf(turn.content).length === 0;

function mayPrecedeSystemMessage(turn: Turn | undefined): boolean {
  const last = blocksOf(turn?.content).at(-1)?.type ?? "";
  return turn?.role === "user" || last.endsWith("_tool_result") || last === "compaction";
}

function checkSystemMessage({ model, messages }: MessageRequest, index: number, platform: Platform): void {
  if (PLATFORMS[platform].noSystemMessages || !modelFacts(model).systemMessages) {
    throw new Refusal(`messages.${index}: role 'system' is not supported on this model or platform.`);
  }
  if (onlySetsEffort(messages[index] as Turn)) return;
  const before = messages.findLast(({ role }, at) => at < index && role !== "system");
  const after = messages.find(({ role }, at) => at > index && role !== "system");
  if (!mayPrecedeSystemMessage(before) || after?.role === "user") {
    throw new Refusal(
      `messages.${index}: a system-role message goes after a user message, and never right before one.`,
    );
  }
}

const nameOf = (tool: Tool): unknown => (tool.type === "mcp_toolset" ? `mcp ${tool.mcp_server_name}` : tool.name);

/** `declared` gains the tool that the block defines. */
function checkToolChange(block: Block, path: string, declared: Set<unknown>, betas: string[]): void {
  requireBeta(path, [TOOL_CHANGES_BETA, INLINE_TOOLS_BETA], betas);
  const { type, name, server_name, definition } = (block.tool ?? {}) as Partial<Block>;
  if (type === "tool_definition" && block.type === "tool_addition") {
    requireBeta(path, [INLINE_TOOLS_BETA], betas);
    declared.add(nameOf((definition ?? {}) as Tool));
  } else if (!declared.has(server_name ? `mcp ${server_name}` : name)) {
    throw new Refusal(`${path}.tool: refers to a tool that \`tools\` does not declare.`);
  }
}

export function checkFeatures(request: MessageRequest, betas: string[], ledger: Ledger, platform: Platform): void {
  const tools = request.tools ?? [];
  if (tools.length > 0 && tools.every((tool) => tool.defer_loading)) {
    throw new Refusal("tools: at least one tool must not have `defer_loading`.");
  }
  if (request.compaction) requireBeta("compaction", [COMPACTION_BETA], betas);
  const declared = new Set(tools.map(nameOf));
  for (const [index, turn] of request.messages.entries()) {
    if (turn.role === "system") checkSystemMessage(request, index, platform);
    if (turn.clear_at) requireBeta(`messages.${index}.clear_at`, [CLEAR_AT_BETA], betas);
    for (const [at, block] of blocksOf(turn.content).entries()) {
      const path = `messages.${index}.content.${at}`;
      if (block.type === "tool_addition" || block.type === "tool_removal") {
        if (turn.role !== "system") throw new Refusal(`${path}: a tool change goes in a system-role message.`);
        checkToolChange(block, path, declared, betas);
      }
      if (block.type === "compaction" && ledger.summaries.has(block.encrypted_content)) {
        requireBeta(path, [COMPACTION_BETA], betas);
      }
    }
  }
}
