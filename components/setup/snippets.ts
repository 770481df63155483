/** What to paste into a service, for each way in. Tests check the code against the real packages. */

import { npmInstall, pipInstall } from "@/domain/install-commands";
import { BETA } from "@/domain/metrics/descriptions";

export interface Snippet {
  id: string;
  title: string;
  language: "ts" | "py" | "sh";
  code: string;
  note: string;
  /** A line for the note to point at. */
  line?: string;
}

interface Language {
  id: Snippet["language"];
  title: string;
  install?: (serverUrl: string) => string;
  /** Labels that change from call to call. It follows any of the language's snippets. */
  labels?: string;
}

export const LABELS_SNIPPET = `await monitor.withLabels({ account: "acme", conversation: "c-17" }, () => runAgent());`;
export const PYTHON_LABELS_SNIPPET = `with monitor.labels(account="acme", conversation="c-17"):\n    run_agent()`;

export const LANGUAGES: readonly Language[] = [
  { id: "ts", title: "TypeScript", install: npmInstall, labels: LABELS_SNIPPET },
  { id: "py", title: "Python", install: pipInstall, labels: PYTHON_LABELS_SNIPPET },
  { id: "sh", title: "Other, and Claude Code" },
];

export function environmentLines(serverUrl: string, key = "YOUR_INGEST_KEY"): string {
  return `export BINDWATCH_URL=${serverUrl}\nexport BINDWATCH_KEY=${key}`;
}

function sdkSnippet(id: string, title: string, imports: string, hook: string, note: string, line?: string): Snippet {
  const code = `${imports}
import { createMonitor } from "bindwatch-sdk";

const monitor = createMonitor({ service: "my-agent", release: "1.0.0", environment: "production" });
${hook}`;
  return { id, title, language: "ts", code, note, line };
}

function pythonSnippet(id: string, title: string, imports: string, hook: string, note: string, line?: string): Snippet {
  const code = `${imports}
from bindwatch import Monitor

monitor = Monitor(service="my-agent", release="1.0.0", environment="production")
${hook}`;
  return { id: `python-${id}`, title, language: "py", code, note, line };
}

/** Each reads the variables of `environmentLines`. */
export const SNIPPETS: readonly Snippet[] = [
  sdkSnippet(
    "anthropic",
    "Anthropic SDK",
    `import Anthropic from "@anthropic-ai/sdk";`,
    "const client = new Anthropic({ middleware: [monitor.middleware] });",
    "If you use toolRunner or a thread, add this line to its parameters. The hook cannot add it safely, and without it the API reports nothing.",
    `betas: ["${BETA}"],`,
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
    "On AWS Lambda, await monitor.flush() before returning. Vercel, Netlify and Cloudflare need nothing.",
  ),
  sdkSnippet(
    "langchain",
    "LangChain",
    `import { ChatAnthropic } from "@langchain/anthropic";`,
    `const model = new ChatAnthropic({ model: "claude-fable-5-1", clientOptions: { fetch: monitor.fetch } });`,
    "Every call of an agent or a LangGraph graph built on this model is reported.",
  ),
  sdkSnippet(
    "mastra",
    "Mastra",
    `import { createAnthropic } from "@ai-sdk/anthropic";`,
    `const model = createAnthropic({ fetch: monitor.fetch })("claude-fable-5-1");`,
    "Give each Agent this model in place of a model's name. Mastra's default memory of 10 messages breaks longer conversations.",
  ),
  sdkSnippet(
    "strands",
    "Strands",
    `import { AnthropicModel } from "@strands-agents/sdk/models/anthropic";`,
    `const model = new AnthropicModel({ modelId: "claude-fable-5-1", clientConfig: { fetch: monitor.fetch } });`,
    "Give each Agent this model. Strands' default window of 40 messages breaks longer conversations.",
  ),
  sdkSnippet(
    "openai-agents",
    "OpenAI Agents",
    `import { createAnthropic } from "@ai-sdk/anthropic";\nimport { aisdk } from "@openai/agents-extensions/ai-sdk";`,
    `const model = aisdk(createAnthropic({ fetch: monitor.fetch })("claude-fable-5-1"));`,
    "Give each Agent this model.",
  ),
  sdkSnippet(
    "pi",
    "pi",
    `import Anthropic from "@anthropic-ai/sdk";`,
    "const client = new Anthropic({ middleware: [monitor.middleware] });",
    "Pass { client } among the options of stream or complete. streamSimple takes no client, so use the proxy for that.",
  ),
  sdkSnippet(
    "converse",
    "Bedrock Converse",
    `import { BedrockRuntimeClient } from "@aws-sdk/client-bedrock-runtime";`,
    "const client = new BedrockRuntimeClient({});\nclient.middlewareStack.use(monitor.awsPlugin);",
    "Covers Converse, ConverseStream and InvokeModel. Calls to other makers' models pass untouched.",
  ),
  pythonSnippet(
    "anthropic",
    "Anthropic SDK",
    "from anthropic import Anthropic",
    "client = Anthropic(middleware=[monitor.middleware])",
    "AsyncAnthropic takes the same middleware; put it after any other. If you use tool_runner or a thread, add this line to its parameters, or the API reports nothing.",
    `betas=["${BETA}"],`,
  ),
  pythonSnippet(
    "bedrock",
    "Bedrock",
    "from anthropic import AnthropicBedrock",
    `client = AnthropicBedrock(aws_region="us-east-1", middleware=[monitor.middleware])`,
    "Middleware runs before the request is signed, so it can ask for the API's report.",
  ),
  pythonSnippet(
    "vertex",
    "Vertex AI",
    "from anthropic import AnthropicVertex",
    `client = AnthropicVertex(region="us-east5", middleware=[monitor.middleware])`,
    "Where a response names no organisation, the account is unknown until you label it.",
  ),
  pythonSnippet(
    "boto3",
    "boto3",
    "import boto3",
    `client = monitor.instrument(boto3.client("bedrock-runtime"))`,
    "Covers Converse and InvokeModel, plain and streamed. Calls to other makers' models pass untouched.",
  ),
  pythonSnippet(
    "litellm",
    "LiteLLM",
    "from litellm.llms.custom_httpx.http_handler import HTTPHandler",
    "client = monitor.instrument(HTTPHandler())",
    "Pass client=client to litellm.completion. For acompletion, hook an AsyncHTTPHandler.",
  ),
  pythonSnippet(
    "openai",
    "OpenAI client",
    "from openai import OpenAI",
    "client = monitor.instrument(OpenAI())",
    "For Claude behind an OpenAI-style gateway. Gateways leave out the API's report, so only errors show a mismatch.",
  ),
  {
    id: "proxy",
    title: "Proxy",
    language: "sh",
    code: `# In a checkout of Bindwatch, beside your service:
node cli/bin.js proxy --upstream https://api.anthropic.com --service my-agent --environment production

# In your service's environment:
export ANTHROPIC_BASE_URL=http://127.0.0.1:4681`,
    note: "The proxy forwards each call unchanged but for the reporting beta. Label a call with an x-bindwatch-account header.",
  },
];
