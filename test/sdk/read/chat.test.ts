import path from "node:path";
import OpenAI from "openai";
import { describe, expect, onTestFinished, test } from "vitest";
import { checkFiles } from "@/cli/check/check-files";
import { readExchange } from "@/sdk/read/exchange";
import { Simulator } from "@/simulator";
import { chatGateway, type GatewayStyle } from "../../support/chat-gateway";
import { tempFolder } from "../../support/temp-folder";
import { drain, serve, shapeOf, startMonitor } from "../support";

const model = "anthropic/claude-opus-5.6";
const tools = [{ type: "function" as const, function: { name: "read", parameters: { type: "object" } } }];

async function startAgent(style: GatewayStyle, stream: boolean) {
  const sim = new Simulator();
  const captureFile = path.join(tempFolder(onTestFinished), "capture.jsonl");
  const rig = await startMonitor({ captureFile });
  const { url } = await serve(chatGateway(sim, style));
  const client = new OpenAI({ baseURL: `${url}/v1`, apiKey: "made-up", maxRetries: 0, fetch: rig.monitor.fetch });
  const messages: any[] = [
    { role: "system", content: "Be brief." },
    { role: "user", content: "Count the crates." },
  ];
  /** The history is built from the simulator's own record, and so does not depend on the reader. */
  async function turn(...blocks: any[]) {
    sim.script({ blocks });
    const answer = await client.chat.completions.create({ model, messages, tools, stream });
    if (stream) await drain(answer as any);
    const content: any[] = sim.last.message?.content ?? [];
    const thinking = content.filter(({ type }) => type.endsWith("thinking"));
    const calls = content.filter(({ type }) => type === "tool_use");
    const details = thinking.map(({ thinking: text, signature, data }) =>
      data ? { type: "reasoning.encrypted", data } : { type: "reasoning.text", text, signature },
    );
    messages.push(
      {
        role: "assistant",
        content: content.filter(({ type }) => type === "text"),
        tool_calls: calls.map(({ id, name, input }) => ({ id, function: { name, arguments: JSON.stringify(input) } })),
        ...(style === "litellm" ? { thinking_blocks: structuredClone(thinking) } : { reasoning_details: details }),
      },
      ...calls.map(({ id }) => ({ role: "tool", tool_call_id: id, content: "12" })),
    );
  }
  async function findings() {
    await rig.monitor.flush();
    return (await checkFiles([captureFile])).findings;
  }
  const thinkingField = style === "litellm" ? "thinking_blocks" : "reasoning_details";
  return { ...rig, sim, messages, turn, findings, thinkingField };
}

describe.each([
  ["openrouter", false],
  ["openrouter", true],
  ["litellm", false],
  ["litellm", true],
] as const)("through %s, streamed: %s", (style, stream) => {
  test("a faithful tool loop has its shapes and usage, and no finding", async () => {
    const { turn, events, findings, sim } = await startAgent(style, stream);
    await turn("thinking", "redacted_thinking", "text", "tool_use", "tool_use");
    await turn("thinking", "thinking", "tool_use");
    await turn("thinking", "text");
    const all = await events();
    expect(all.map(shapeOf)).toEqual(sim.exchanges.map(({ message }) => shapeOf(message)));
    expect(all.map(({ trigger, stop_reason }) => `${trigger} ${stop_reason}`)).toEqual([
      "user tool_use",
      "tool tool_use",
      "tool end_turn",
    ]);
    const { input_tokens, output_tokens } = sim.last.message?.usage ?? {};
    expect(all[2]).toMatchObject({ model, status: 200, usage: { input_tokens, output_tokens } });
    expect(all[2].outline.messages[1]).toBe(all[0].outline.response);
    expect(JSON.stringify(all)).not.toMatch(/crates|brief|cut_off/);
    expect(await findings()).toEqual([]);
  });

  test("a changed system prompt is a binding error with its cause", async () => {
    const { turn, messages, events, findings } = await startAgent(style, stream);
    await turn("thinking", "tool_use");
    messages[0].content = "Be briefer.";
    await expect(turn("text")).rejects.toMatchObject({ status: 400 });
    expect((await events())[1]).toMatchObject({ status: 400, error: { kind: "prefix_binding" } });
    expect(await findings()).toMatchObject([{ cause: "system_rerendered", path: "system.0" }]);
  });

  test("thinking that the client leaves out is stripped", async () => {
    const { turn, messages, findings, thinkingField } = await startAgent(style, stream);
    await turn("thinking", "text");
    delete messages[2][thinkingField];
    messages.push({ role: "user", content: "And the barrels?" });
    await turn("text");
    expect(await findings()).toMatchObject([{ cause: "thinking_stripped" }]);
  });

  test("a changed signature is a signature error", async () => {
    const { turn, messages, events, thinkingField } = await startAgent(style, stream);
    await turn("thinking", "tool_use");
    messages[2][thinkingField][0].signature = "ZGFtYWdlZA";
    await expect(turn("text")).rejects.toMatchObject({ status: 400 });
    const [made, refused] = await events();
    expect(refused.error.kind).toBe("signature");
    expect(refused.outline.messages[1]).not.toBe(made.outline.response);
  });
});

test.each([
  ["openai/gpt-6", "openai/gpt-6", 0, undefined],
  ["openrouter/auto", "google/gemini-4", 0, undefined],
  ["openrouter/auto", model, 1, undefined],
  ["team-sonnet", "team-sonnet", 1, undefined],
  ["default", "default", 0, 1],
])("asking for %s and getting %s gives %i events", async (asked, answered, count, unmonitored) => {
  const completion = { id: "gen-1", model: answered, choices: [{ message: { content: "Hi" }, finish_reason: "stop" }] };
  const sent: any[] = [];
  const { monitor, events, collector } = await startMonitor({
    fetch: async (_, init) => {
      sent.push(new Headers(init?.headers).get("anthropic-beta"));
      return Response.json(completion);
    },
  });
  const client = new OpenAI({ baseURL: "http://127.0.0.1/v1", apiKey: "made-up", fetch: monitor.fetch });
  expect(await client.chat.completions.create({ model: asked, messages: [] })).toEqual(completion);
  expect([(await events()).length, collector.sender?.unmonitored, sent]).toEqual([count, unmonitored, [null]]);
});

describe("a record without a URL", () => {
  const read = (response: unknown, messages: object[] = []) =>
    readExchange({ request: { model, messages }, response }, { time: "2026-12-25T09:30:00Z", makeId: () => "id" });
  const chunk = (delta: object, rest = {}) =>
    `data: ${JSON.stringify({ id: "gen-1", choices: [{ delta, ...rest }] })}\n\n`;
  const error = { code: 400, message: "The block is bound to a different conversation." };
  const thinking = (signature: string) => ({ type: "thinking", thinking: "Hm.", signature });
  const call = (id: string) => ({ id, function: { name: "read", arguments: "" } });

  test("fails with the status inside a 200, or is cut off once something has come", () => {
    const failure = chunk({ content: "" }, { finish_reason: "error", error });
    expect(read(failure)).toMatchObject({ status: 400, error: { kind: "prefix_binding" } });
    expect(read({ error }, [{ role: "tool", tool_call_id: "t1" }])).toMatchObject({ status: 400 });
    expect(read(chunk({ content: "Twel" }) + failure)).toMatchObject({ status: 200, cut_off: true });
    expect(read(chunk({ content: "Twel" }))).toMatchObject({ status: 200, cut_off: true });
  });

  test("keeps thinking around a server tool apart, so that it is not taken for swallowed text", () => {
    const message = { thinking_blocks: [thinking("a"), thinking("b")], tool_calls: [call("srvtoolu_1"), call("t1")] };
    expect(shapeOf(read({ choices: [{ message }] }))).toEqual(["thinking", "server_tool_use", "thinking", "tool_use"]);
  });

  test("reads a turn alike in one piece, in a stream's pieces, and in its true order", () => {
    const pieces = [{ text: "H" }, { text: "m." }, { signature: "a" }].map((piece) => ({
      type: "reasoning.text",
      ...piece,
    }));
    const foreign = { type: "reasoning.encrypted", data: "x", format: "google-gemini-v1" };
    const text = (text: string) => ({ type: "text", text });
    const { outline }: any = read(
      { choices: [{ message: { content: "One two", thinking_blocks: [thinking("a")] } }] },
      [
        { role: "assistant", content: "One two", reasoning_details: [foreign, ...pieces] },
        { role: "assistant", content: [text("One "), thinking("a"), text("two")] },
      ],
    );
    expect(outline.messages).toEqual([outline.response, outline.response]);
  });

  test("has an unsigned block where the gateway gives only the thinking's text", () => {
    const event = read({ choices: [{ message: { content: null, reasoning_content: "Hm." } }] });
    expect(event).toMatchObject({ content: [{ type: "thinking", chars: 3 }], outline: { response: "a -" } });
  });
});
