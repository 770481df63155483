import Anthropic from "@anthropic-ai/sdk";
import { betaTool } from "@anthropic-ai/sdk/helpers/beta/json-schema";
import { describe, expect, test } from "vitest";
import { REPORTING_BETA } from "@/simulator";
import { drain, gate, MODEL, params, shapeOf, startClient } from "../support";

const lookUp = betaTool({
  name: "look_up",
  description: "Looks something up",
  inputSchema: { type: "object", properties: {} },
  run: () => "found",
});

describe.each(["middleware", "fetch"] as const)("one event for each attempt, through %s", (hook) => {
  test("a plain call", async () => {
    const now = () => Date.UTC(2026, 11, 1);
    const { client, sim, api, monitor, events } = await startClient(hook, { service: "agent", release: "1.4.0", now });
    const message = await client.messages.create(params());
    expect(message).toEqual(sim.last.message);
    expect(await monitor.flush()).toEqual({ sent: 1, dropped: 0 });
    expect(await events()).toMatchObject([
      {
        id: message.id,
        time: "2026-12-01T00:00:00.000Z",
        model: MODEL,
        status: 200,
        service: "agent",
        release: "1.4.0",
        account: "org-simulated",
        organization_id: "org-simulated",
        route: new URL(api.url).host,
        request_id: message._request_id,
        reporting_beta: "sent",
        thinking: { type: "adaptive" },
        input_transformations: [],
        content: [{ type: "thinking" }, { type: "text", chars: (message.content[1] as any).text.length }],
        stop_reason: "end_turn",
        usage: { output_tokens: message.usage.output_tokens },
        outline: { messages: [expect.any(String)] },
      },
    ]);
  });

  test("a stream, raw and through messages.stream()", async () => {
    const { client, sim, events } = await startClient(hook);
    const raw = await drain((await client.messages.create(params({ stream: true }))) as any);
    expect(raw).toEqual(sim.last.events?.filter((event) => event.type !== "ping"));
    const message = await client.messages.stream(params()).finalMessage();
    const reported = await events();
    expect(reported.map((event) => event.id)).toEqual([sim.exchanges[0]?.message?.id, message.id]);
    for (const event of reported) {
      expect(event).toMatchObject({ streamed: true, stop_reason: "end_turn", input_transformations: [] });
      expect(event.cut_off).toBeUndefined();
    }
  });

  test.each([false, true])("toolRunner (stream: %s), labelled although it starts late", async (stream) => {
    const { client, sim, monitor, events } = await startClient(hook);
    await monitor.withLabels({ account: "acme" }, () =>
      client.beta.messages.toolRunner(params({ tools: [lookUp], stream })),
    );
    const reported = await events();
    expect(reported.map((event) => event.id)).toEqual(sim.exchanges.map(({ message }) => message?.id));
    expect(reported.map((event) => [event.account, event.stop_reason])).toEqual([
      ["acme", "tool_use"],
      ["acme", "end_turn"],
    ]);
  });

  test("a retried call, and a lost connection", async () => {
    const { client, sim, events } = await startClient(hook);
    sim.script({ status: 529, headers: { "retry-after-ms": "1" } }, { disconnect: true });
    await client.messages.create(params(), { maxRetries: 2 });
    const reported = await events();
    expect(reported.map(({ status, error, model }) => [status, error?.kind, model])).toEqual([
      [529, "other", MODEL],
      [0, "other", MODEL],
      [200, undefined, MODEL],
    ]);
    expect(reported[0].id).toBe(sim.exchanges[0]?.response_headers["request-id"]);
  });

  test("the binding 400 reaches the caller, and is classified", async () => {
    const { client, events } = await startClient(hook, {}, { newAccount: true, mismatchHeader: true });
    const { content } = await client.messages.create(params({ system: "Monday" }));
    const messages = [...params().messages, { role: "assistant", content }, { role: "user", content: "More" }];
    const call = client.messages.create(params({ system: "Tuesday", messages, stream: true }));
    await expect(call).rejects.toThrow(/bound to a different conversation/);
    expect((await events())[1]).toMatchObject({
      status: 400,
      error: { kind: "prefix_binding", hint: "system_changed" },
      mismatch_hint: "system_rerendered",
    });
  });

  test.each(["break", "abort"])("a stream left half way by %s is cut off, and the API sees it", async (how) => {
    const { client, sim, events } = await startClient(hook);
    sim.script({ pause: { after: 3, until: gate().until } });
    const stream: any = await client.messages.create(params({ stream: true }));
    for await (const _ of stream) {
      if (how === "break") break;
      stream.controller.abort();
    }
    expect(await events()).toMatchObject([{ id: sim.last.message?.id, status: 200, cut_off: true }]);
    await expect.poll(() => sim.last.cancelled, { timeout: 30_000 }).toBe(true);
  });

  test.each([
    [0, "end", { status: 0 }],
    [0, "error", { status: 0 }],
    [4, "error", { status: 200, cut_off: true }],
    [4, "end", { status: 200, cut_off: true }],
  ] as const)("a stream that stops after %i events by %s", async (after, how, expected) => {
    const { client, sim, events } = await startClient(hook);
    sim.script({ cut: { after, how } });
    await expect(client.messages.stream(params()).finalMessage()).rejects.toThrow();
    expect(await events()).toMatchObject([expected]);
  });

  test("a server-side fallback names the model that answered, without the incomplete block", async () => {
    const { client, sim, events } = await startClient(hook);
    sim.script({ fallback: { to: "claude-opus-5-5", before: ["thinking", "text"], incomplete: true } });
    const message = await client.beta.messages.stream(params()).finalMessage();
    const [event] = await events();
    expect(event).toMatchObject({ model: "claude-opus-5-5", requested_model: MODEL });
    expect(shapeOf(event)).toEqual(message.content.map((block) => block.type));
  });

  test("other routes pass untouched", async () => {
    const { client, sim, events } = await startClient(hook);
    await client.messages.countTokens({ model: MODEL, messages: params().messages });
    expect(sim.last.betas).not.toContain(REPORTING_BETA);
    expect(await events()).toEqual([]);
  });
});

test("a client with both hooks is counted once", async () => {
  const { api, monitor, events } = await startClient();
  const hooks = { middleware: [monitor.middleware], fetch: monitor.fetch };
  await new Anthropic({ baseURL: api.url, apiKey: "made-up", ...hooks }).messages.create(params());
  expect(await events()).toHaveLength(1);
});

test("labels nest, stay apart in concurrent calls, and are fitted to the wire", async () => {
  const { client, monitor, events } = await startClient("middleware", { service: "agent", account: "default" });
  const call = (labels: object) => monitor.withLabels(labels, () => client.messages.create(params()));
  const messages = await monitor.withLabels({ environment: "staging" }, () =>
    Promise.all([call({ account: 42 }), call({ account: " ", service: null }), call({ account: "🙂".repeat(300) })]),
  );
  const byId = new Map((await events()).map((event) => [event.id, event]));
  expect(messages.map(({ id }) => byId.get(id))).toMatchObject(
    ["42", "default", "🙂".repeat(200)].map((account) => ({ account, service: "agent", environment: "staging" })),
  );
});

test("labels reach the calls of a generator that is read after withLabels has returned", async () => {
  const { client, monitor, events } = await startClient();
  async function* agent() {
    try {
      yield await client.messages.create(params());
    } finally {
      await client.messages.create(params());
    }
  }
  await monitor.withLabels({ account: "acme" }, agent).next();
  for await (const _ of monitor.withLabels({ account: "globex" }, agent)) break;
  expect((await events()).map((event) => event.account)).toEqual(["acme", "globex", "globex"]);
});

test("the event describes what was sent, whatever the caller does to its objects afterwards", async () => {
  const { client, events } = await startClient();
  const request = params();
  const message = await client.messages.create(request);
  request.messages.push({ role: "assistant", content: message.content });
  request.thinking.type = "disabled";
  message.content.length = 0;
  const [event] = await events();
  expect([event.outline.messages.length, event.thinking.type, event.content.length]).toEqual([1, "adaptive", 2]);
});
