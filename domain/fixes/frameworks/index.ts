import type { Framework } from "../framework";
import { AI_SDK } from "./ai-sdk";
import { LANGCHAIN } from "./langchain";
import { LITELLM } from "./litellm";
import { MASTRA } from "./mastra";
import { OPENAI_AGENTS } from "./openai-agents";
import { PI } from "./pi";
import { STRANDS } from "./strands";

/** The Anthropic SDKs have no fixes of their own: theirs are the general ones. */
export const FRAMEWORKS = {
  typescript: {
    title: "Anthropic SDK",
    language: "typescript",
    name: "@anthropic-ai/sdk",
    version: "1.25.0",
    fixes: [],
  },
  python: { title: "Anthropic SDK for Python", language: "python", name: "anthropic", version: "1.4.0", fixes: [] },
  "ai-sdk": AI_SDK,
  langchain: LANGCHAIN,
  mastra: MASTRA,
  strands: STRANDS,
  "openai-agents": OPENAI_AGENTS,
  pi: PI,
  litellm: LITELLM,
} as const satisfies Record<string, Framework>;

export type FrameworkId = keyof typeof FRAMEWORKS;
export const FRAMEWORK_IDS = Object.keys(FRAMEWORKS) as FrameworkId[];
