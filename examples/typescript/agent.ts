// A small agent. With --broken it puts the time into its system prompt, which edits the history on every call.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import Anthropic from "@anthropic-ai/sdk";
import { createMonitor } from "bindwatch-sdk";

const monitor = createMonitor({
  service: "example-agent",
  release: process.env.RELEASE,
  environment: "development",
  captureFile: process.env.CAPTURE_FILE,
});
const client = new Anthropic({ middleware: [monitor.middleware] });

const broken = process.argv.includes("--broken");
const INSTRUCTIONS = "You answer questions about orders.";
const tools: Anthropic.Tool[] = [{ name: "find_order", input_schema: { type: "object" } }];
// With HISTORY_FILE, each run goes on with the same conversation.
const file = process.env.HISTORY_FILE;
const messages: Anthropic.MessageParam[] = file && existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : [];
process.on("exit", () => file && writeFileSync(file, JSON.stringify(messages)));
const now = (): string => `It is ${new Date().toISOString()}.`;

async function ask(question: string): Promise<void> {
  // The fix: a value that changes goes into the newest user message, and stays there.
  messages.push({ role: "user", content: broken ? question : `${now()} ${question}` });
  for (;;) {
    const system = broken ? `${INSTRUCTIONS} ${now()}` : INSTRUCTIONS;
    const { content } = await client.messages.create({
      model: process.env.CLAUDE_MODEL ?? "claude-fable-5-1",
      max_tokens: 1024,
      thinking: { type: "adaptive" },
      system,
      tools,
      messages,
    });
    messages.push({ role: "assistant", content });
    const calls = content.filter((block) => block.type === "tool_use");
    if (calls.length === 0) return;
    messages.push({
      role: "user",
      content: calls.map(({ id }) => ({ type: "tool_result", tool_use_id: id, content: "Shipped on Monday." })),
    });
  }
}

await ask("Where is order 17?");
await ask("And order 18?");
await monitor.flush();
