/** What each platform offers. Where only some models have a feature, or it is unconfirmed, it is offered. */

import { modelFacts, shortName } from "./models";
import { COMPACTION_BETA, INLINE_TOOLS_BETA, TOOL_CHANGES_BETA } from "./wire";

export type Platform = "api" | "bedrock_mantle" | "bedrock_invoke" | "bedrock_converse" | "vertex" | "foundry";

interface Limits {
  bedrock?: true;
  noSystemMessages?: true;
  lacksBetas: string[];
  lacksModels?: string[];
}

export const PLATFORMS: Record<Platform, Limits> = {
  api: { lacksBetas: [] },
  foundry: { lacksBetas: [] },
  vertex: { lacksBetas: [INLINE_TOOLS_BETA] },
  bedrock_mantle: {
    bedrock: true,
    lacksBetas: [INLINE_TOOLS_BETA],
    lacksModels: ["sonnet-5.6", "opus-5.6", "fable-5.2"],
  },
  bedrock_invoke: { bedrock: true, lacksBetas: [INLINE_TOOLS_BETA, TOOL_CHANGES_BETA] },
  bedrock_converse: {
    bedrock: true,
    noSystemMessages: true,
    lacksBetas: [INLINE_TOOLS_BETA, TOOL_CHANGES_BETA, COMPACTION_BETA],
  },
};

export function checksPrefix(model: string, platform: Platform): boolean {
  if (PLATFORMS[platform].bedrock && shortName(model) === "mythos-5.1") return false;
  return modelFacts(model).stale !== "unchecked";
}
