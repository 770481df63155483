// Run in an empty folder that has only the two clients installed.
import Anthropic from "@anthropic-ai/sdk";
// biome-ignore lint/style/noRestrictedImports: the installed package is what this tests
import { createMonitor } from "bindwatch-sdk";

const monitor = createMonitor({ service: "my-agent" });
const client = new Anthropic({ middleware: [monitor.middleware] });
await client.messages.create({
  model: "claude-opus-5-5",
  max_tokens: 2048,
  messages: [{ role: "user", content: "Hi" }],
});
