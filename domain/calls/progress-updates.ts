export interface Block {
  type: string;
  chars?: number;
  name?: string;
}

export interface ThinkingMode {
  type?: string;
  display?: string;
}

export interface ProgressUpdate {
  /** The thinking block's place in the content; the tool call follows it. */
  index: number;
  certainty: "confirmed" | "probable" | "undetermined";
  hasText: boolean;
}

export function isToolCall(block: Block | undefined): boolean {
  return block?.type === "tool_use" || block?.type === "server_tool_use" || block?.type === "mcp_tool_use";
}

/** Finds the thinking blocks that are, or may be, text written between tool calls. */
export function progressUpdates(content: readonly Block[], mode: ThinkingMode): ProgressUpdate[] {
  const updates: ProgressUpdate[] = [];
  const onlyUpdatesHaveText = mode.display === "updates";
  for (const [index, block] of content.entries()) {
    if (block.type !== "thinking" || !isToolCall(content[index + 1])) continue;
    const hasText = (block.chars ?? 0) > 0;
    if (mode.type === "between_tools" || (onlyUpdatesHaveText && hasText)) {
      updates.push({ index, certainty: "confirmed", hasText });
    } else if (content[index - 1]?.type === "thinking") updates.push({ index, certainty: "probable", hasText });
    else if (!onlyUpdatesHaveText) updates.push({ index, certainty: "undetermined", hasText });
  }
  return updates;
}
