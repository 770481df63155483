import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { FrameworkFinder } from "@/sdk/hook/framework";
import { tempFolder } from "../../support/temp-folder";

const SDK = { "user-agent": "AnthropicBedrock/JS 1.25.0" };
const PROVIDER = { "user-agent": "ai-sdk/anthropic/3.0.146 ai-sdk/provider-utils/4.0.1 runtime/node.js/20" };

test.each<[string[] | string, Record<string, string>, string | undefined]>([
  [[], SDK, "@anthropic-ai/sdk 1.25.0"],
  [[], { "user-agent": "ai/6.0.347 ai-sdk/provider-utils/4.0.1" }, "ai 6.0.347"],
  [[], { "user-agent": "AsyncAnthropic/Python 1.4.0" }, "anthropic 1.4.0"],
  [[], { "user-agent": "litellm/1.82.6" }, "litellm 1.82.6"],
  [["@mastra/core"], {}, undefined],
  [["@mastra/core"], PROVIDER, "@mastra/core 9.9.9"],
  [["ai"], PROVIDER, "ai 9.9.9"],
  [["ai", "@mastra/core"], PROVIDER, "@mastra/core 9.9.9"],
  [["@mastra/core"], SDK, "@anthropic-ai/sdk 1.25.0"],
  [["@mastra/core", "@openai/agents"], PROVIDER, "@ai-sdk/anthropic 3.0.146"],
  [["@langchain/anthropic"], SDK, "@anthropic-ai/sdk 1.25.0"],
  ["not JSON", PROVIDER, "@ai-sdk/anthropic 3.0.146"],
])("with the dependencies %j, a request with %j is from %s", (names, headers, expected) => {
  const [folder, before] = [tempFolder(), process.cwd()];
  const isList = Array.isArray(names);
  const dependencies = Object.fromEntries(isList ? names.map((name) => [name, "*"]) : []);
  writeFileSync(path.join(folder, "package.json"), isList ? `\ufeff${JSON.stringify({ dependencies })}` : names);
  for (const name of Object.keys(dependencies)) {
    mkdirSync(path.join(folder, "node_modules", name), { recursive: true });
    writeFileSync(path.join(folder, "node_modules", name, "package.json"), '{"version": "9.9.9"}');
  }
  process.chdir(folder);
  onTestFinished(() => process.chdir(before));
  const found = new FrameworkFinder().of(new Headers(headers));
  expect(found && `${found.name} ${found.version}`).toBe(expected);
});
