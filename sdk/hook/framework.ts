import { asObject, asString, type JsonObject, parseJson } from "../json";
import { clientOf, type Framework } from "../read/framework";
import { builtin, ownProcess } from "../runtime";

/** Frameworks that send through another's client, and a header that each one's requests always have. */
const BUILT_ON: [name: string, client: string, header?: string][] = [
  ["@mastra/core", "@ai-sdk/anthropic"],
  ["@openai/agents", "@ai-sdk/anthropic"],
  ["@langchain/anthropic", "@anthropic-ai/sdk", "anthropic-dangerous-direct-browser-access"],
  ["@strands-agents/sdk", "@anthropic-ai/sdk", "x-stainless-helper-method"],
  ["@mariozechner/pi-ai", "@anthropic-ai/sdk"],
];

/** The nearest such file, from the working directory upwards. */
function nearestJson(file: string): JsonObject {
  // Deno would ask its user for leave to read.
  if (!ownProcess || ownProcess.versions.deno) return {};
  for (const up of ["", "../", "../../", "../../../"]) {
    try {
      return asObject(parseJson(new TextDecoder().decode(builtin("node:fs")?.readFileSync(up + file))));
    } catch {
      // Not in this folder.
    }
  }
  return {};
}

function installedFrameworks(): Map<string, Framework> {
  const dependencies = asObject(nearestJson("package.json").dependencies);
  const names = ["ai", ...BUILT_ON.map(([name]) => name)].filter((name) => name in dependencies);
  const versionOf = (name: string): string | undefined =>
    asString(nearestJson(`node_modules/${name}/package.json`).version);
  return new Map(names.map((name) => [name, { name, version: versionOf(name) }]));
}

/** Names what made a call: the one framework of the application's that sends such requests, or else the client. */
export class FrameworkFinder {
  private installed: Map<string, Framework> | undefined;

  of(headers: Headers): Framework | undefined {
    const client = clientOf(headers.get("user-agent"));
    this.installed ??= installedFrameworks();
    const [only, another] = BUILT_ON.filter(
      ([, name, header]) => name === client?.name && (!header || headers.has(header)),
    ).flatMap(([name]) => this.installed?.get(name) ?? []);
    if (only) return another ? client : only;
    // The AI SDK names itself in `generateText`, but not in `streamText`.
    return (client?.name === "@ai-sdk/anthropic" && this.installed.get("ai")) || client;
  }
}
