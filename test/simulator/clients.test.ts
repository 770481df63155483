import { createAnthropic } from "@ai-sdk/anthropic";
import Anthropic from "@anthropic-ai/sdk";
import { betaTool } from "@anthropic-ai/sdk/helpers/beta/json-schema";
import { ChatAnthropic } from "@langchain/anthropic";
import { generateText, stepCountIs, streamText, tool } from "ai";
import { createAgent, tool as langchainTool } from "langchain";
import { describe, expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { REPORTING_BETA, Simulator } from "@/simulator";

const model = "claude-opus-5-6";
const ask = { model, max_tokens: 1024, messages: [{ role: "user" as const, content: "Hello" }] };

function expectCleanToolLoop(simulator) {
  expect(simulator.exchanges.map(({ status, message }) => [status, message?.stop_reason])).toEqual([
    [200, "tool_use"],
    [200, "end_turn"],
  ]);
  expect(simulator.last.verdict.stale).toEqual([]);
}

describe.each(["in process", "over HTTP"])("the Anthropic SDK %s", (way) => {
  async function setUp() {
    const simulator = new Simulator();
    const server = await simulator.listen();
    onTestFinished(server.close);
    const fetch = way === "in process" ? simulator.fetch : undefined;
    return { simulator, client: new Anthropic({ apiKey: "test", baseURL: server.url, fetch, maxRetries: 0 }) };
  }

  test("folds a stream into the message that was made", async () => {
    const { simulator, client } = await setUp();
    simulator.script({ blocks: ["thinking", "redacted_thinking", "server_tool_use", "text", "tool_use"] });
    const message = await client.beta.messages.stream({ ...ask, betas: [REPORTING_BETA] }).finalMessage();
    expect(message).toMatchObject(simulator.last.message as object);
    expect(message.input_transformations).toEqual([]);
  });

  test("follows a fallback that leaves a block incomplete", async () => {
    const { simulator, client } = await setUp();
    simulator.script({ fallback: { to: "claude-opus-4-8", before: ["thinking"], incomplete: true } });
    const message = await client.beta.messages.stream(ask).finalMessage();
    expect(message.content.map(({ type }) => type)).toEqual(["thinking", "fallback", "thinking", "text"]);
  });

  test.each([false, true])("runs tools over a thread (stream: %s)", async (stream) => {
    const { simulator, client } = await setUp();
    const lookup = betaTool({ name: "lookup", description: "Look", inputSchema: { type: "object" }, run: () => "ok" });
    await client.beta.messages.toolRunner({ ...ask, tools: [lookup], stream } as any).runUntilDone();
    expectCleanToolLoop(simulator);
    expect(simulator.last.request.thread?.type).toBe("continue");
  });

  test("sees scripted faults", async () => {
    const { simulator, client } = await setUp();
    simulator.script({ status: 529 }, { disconnect: true }, { cut: { after: 3 } }, { cut: { after: 3, how: "error" } });
    await expect(client.messages.create(ask)).rejects.toMatchObject({ status: 529 });
    await expect(client.messages.create(ask)).rejects.toBeInstanceOf(Anthropic.APIConnectionError);
    await expect(client.messages.stream(ask).finalMessage()).rejects.toThrow("Connection error");
    await expect(client.messages.stream(ask).finalMessage()).rejects.toThrow("Overloaded");
  });

  test("is seen to leave a paused stream", async () => {
    const { simulator, client } = await setUp();
    simulator.script({ pause: { after: 1, until: new Promise(() => {}) } });
    for await (const _event of await client.messages.create({ ...ask, stream: true })) break;
    await expect.poll(() => simulator.last.cancelled).toBe(true);
  });

  test("counts tokens without making a call", async () => {
    const { simulator, client } = await setUp();
    const { input_tokens } = await client.messages.countTokens({ model, messages: ask.messages });
    expect(simulator.capture()).toEqual([]);
    expect((await client.messages.create(ask)).usage.input_tokens).toBe(input_tokens);
  });
});

test.each([generateText, streamText])("the AI SDK runs a tool loop (%#)", async (run: any) => {
  const simulator = new Simulator();
  const result = await run({
    model: createAnthropic({ apiKey: "test", baseURL: "http://simulator.invalid/v1", fetch: simulator.fetch })(model),
    prompt: "Hello",
    tools: { lookup: tool({ inputSchema: z.object({ query: z.string() }), execute: async () => "ok" }) },
    stopWhen: stepCountIs(3),
  });
  expect(await result.text).toContain("Here is what I found");
  expectCleanToolLoop(simulator);
  expect(simulator.last.request.messages[1]?.content[0]).toMatchObject({ type: "thinking" });
});

test.each([false, true])("LangChain runs a tool loop (streaming: %s)", async (streaming) => {
  const simulator = new Simulator();
  const clientOptions = { baseURL: "http://simulator.invalid", fetch: simulator.fetch };
  const agent = createAgent({
    model: new ChatAnthropic({ model, apiKey: "test", streaming, clientOptions }),
    tools: [langchainTool(async () => "ok", { name: "lookup", schema: z.object({ query: z.string() }) })],
  });
  await agent.invoke({ messages: ask.messages });
  expectCleanToolLoop(simulator);
  expect(simulator.last.request.messages[1]?.content[0]).toMatchObject({ type: "thinking" });
});
