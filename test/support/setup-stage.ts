import { devNull } from "node:os";
import { onTestFinished } from "vitest";
import { environmentLines, SNIPPETS } from "@/components/setup/snippets";
import { startPlatforms } from "../sdk/platforms";
import { serve, startCollector } from "../sdk/support";
import { chatGateway } from "./chat-gateway";

/** Every API that a Set up snippet can call, and variables that send its client there with made-up credentials. */
export async function startSetupStage() {
  const [{ sim, url, http2Url }, collector] = await Promise.all([startPlatforms(), startCollector()]);
  const [api, gateway] = await Promise.all([sim.listen(), serve(chatGateway(sim))]);
  onTestFinished(() => api.close());
  const exported = environmentLines(collector.url, collector.key).matchAll(/^export (\w+)=(.*)$/gm);
  const env: Record<string, string> = {
    ...Object.fromEntries([...exported].map(([, name, value]) => [name, value])),
    ...{ ANTHROPIC_BASE_URL: api.url, ANTHROPIC_API_BASE: api.url, ANTHROPIC_API_KEY: "made-up" },
    ...{ OPENAI_BASE_URL: gateway.url, OPENAI_API_KEY: "made-up" },
    ...{ ANTHROPIC_VERTEX_BASE_URL: url, ANTHROPIC_VERTEX_PROJECT_ID: "made-up", CLOUD_ML_REGION: "global" },
    ...{ ANTHROPIC_BEDROCK_BASE_URL: url, AWS_ENDPOINT_URL: url, AWS_EC2_METADATA_DISABLED: "true" },
    ...{ AWS_REGION: "us-east-1", AWS_DEFAULT_REGION: "us-east-1", AWS_CONFIG_FILE: devNull },
    ...{ AWS_ACCESS_KEY_ID: "made-up", AWS_SECRET_ACCESS_KEY: "made-up", AWS_SHARED_CREDENTIALS_FILE: devNull },
  };
  return { sim, collector, env, http2Url };
}

export const snippetsIn = (language: string) => SNIPPETS.filter((snippet) => snippet.language === language);

/** What the snippets and the labels example put on a call. */
export const LABELLED = { status: 200, service: "my-agent", environment: "production", account: "acme" };
