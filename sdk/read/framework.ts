import type { CallEvent } from "../event";

export type Framework = NonNullable<CallEvent["framework"]>;

/** How each client names itself in `user-agent`. The first that fits counts. */
const CLIENTS: [pattern: RegExp, name: string][] = [
  [/(?:^| )ai\/(\d[\w.-]{0,30})/, "ai"],
  [/ai-sdk[-/]anthropic\/(\d[\w.-]{0,30})/, "@ai-sdk/anthropic"],
  [/litellm\/(\d[\w.-]{0,30})/, "litellm"],
  [/Anthropic\w{0,20}\/JS (\d[\w.-]{0,30})/, "@anthropic-ai/sdk"],
  [/Anthropic\w{0,20}\/Python (\d[\w.-]{0,30})/, "anthropic"],
  [/OpenAI\/JS (\d[\w.-]{0,30})/, "openai"],
];

/** The client library that sent a request. A framework built on one does not show here. */
export function clientOf(userAgent: unknown): Framework | undefined {
  for (const [pattern, name] of CLIENTS) {
    const version = pattern.exec(String(userAgent))?.[1];
    if (version) return { name, version };
  }
  return undefined;
}
