/** What to paste into a service, for each way in. A test type-checks the TypeScript against the real packages. */

export interface Snippet {
  id: string;
  title: string;
  language: "ts" | "sh";
  /** Whether `installLine` comes first. */
  needsSdk: boolean;
  code: string;
  note: string;
}

export function installLine(serverUrl: string): string {
  return `npm install ${serverUrl}/bindwatch-sdk.tgz`;
}

export function environmentLines(serverUrl: string, key = "YOUR_INGEST_KEY"): string {
  return `export BINDWATCH_URL=${serverUrl}\nexport BINDWATCH_KEY=${key}`;
}

function sdkSnippet(id: string, title: string, imports: string, hook: string, note: string): Snippet {
  const code = `${imports}
import { createMonitor } from "bindwatch-sdk";

const monitor = createMonitor({ service: "my-agent", release: "1.0.0", environment: "production" });
${hook}`;
  return { id, title, language: "ts", needsSdk: true, code, note };
}

/** Labels that change from call to call. It follows any of the SDK's snippets. */
export const LABELS_SNIPPET = `await monitor.withLabels({ account: "acme", conversation: "c-17" }, () => runAgent());`;

/** Each reads the variables of `environmentLines`. */
export const SNIPPETS: readonly Snippet[] = [
  sdkSnippet(
    "anthropic",
    "Anthropic SDK",
    `import Anthropic from "@anthropic-ai/sdk";`,
    "const client = new Anthropic({ middleware: [monitor.middleware] });",
    `Threads, which toolRunner uses by default, are never changed: add "thinking-binding-controls-2026-08-01" to their betas yourself.`,
  ),
  sdkSnippet(
    "bedrock",
    "Bedrock",
    `import { AnthropicBedrock } from "@anthropic-ai/bedrock-sdk";`,
    "const client = new AnthropicBedrock({ middleware: [monitor.middleware] });",
    "Use middleware, not fetch: it runs before the request is signed, so it can ask for the API's report.",
  ),
  sdkSnippet(
    "vertex",
    "Vertex AI",
    `import { AnthropicVertex } from "@anthropic-ai/vertex-sdk";`,
    "const client = new AnthropicVertex({ middleware: [monitor.middleware] });",
    "Where a response names no organisation, the account is unknown until you label it.",
  ),
  sdkSnippet(
    "ai-sdk",
    "Vercel AI SDK",
    `import { createAnthropic } from "@ai-sdk/anthropic";`,
    "const anthropic = createAnthropic({ fetch: monitor.fetch });",
    "On a serverless host, pass its waitUntil to createMonitor, or await monitor.flush() before returning.",
  ),
  sdkSnippet(
    "langchain",
    "LangChain",
    `import { ChatAnthropic } from "@langchain/anthropic";`,
    `const model = new ChatAnthropic({ model: "claude-fable-5-1", clientOptions: { fetch: monitor.fetch } });`,
    "Every call of an agent built on this model is reported.",
  ),
  sdkSnippet(
    "converse",
    "Bedrock Converse",
    `import { BedrockRuntimeClient } from "@aws-sdk/client-bedrock-runtime";`,
    "const client = new BedrockRuntimeClient({});\nclient.middlewareStack.use(monitor.awsPlugin);",
    "Covers Converse, ConverseStream and InvokeModel. Calls to other makers' models pass untouched.",
  ),
  {
    id: "proxy",
    title: "Python, Go, Claude Code",
    language: "sh",
    needsSdk: false,
    code: `# In a checkout of Bindwatch, beside your service:
node cli/bin.js proxy --upstream https://api.anthropic.com --service my-agent

# In your service's environment:
export ANTHROPIC_BASE_URL=http://127.0.0.1:4681`,
    note: "The proxy forwards each call unchanged but for the reporting beta. Label a call with an x-bindwatch-account header.",
  },
];
