import { context, INVALID_SPAN_CONTEXT, propagation, trace } from "@opentelemetry/api";
import { NodeTracerProvider } from "@opentelemetry/sdk-trace-node";
import { expect, onTestFinished, test } from "vitest";
import { readExchange } from "@/sdk/read/exchange";
import { params, postInit, startClient } from "../support";

const HEADER_TRACE = "4bf92f3577b34da6a3ce929d0e0e4736";
const withHeader = { headers: { traceparent: `00-${HEADER_TRACE}-00f067aa0ba902b7-01` } };

test.each(["middleware", "fetch"] as const)(
  "%s: the trace is the label's, the span's or the header's",
  async (hook) => {
    const { client, monitor, api, events } = await startClient(hook);
    const call = (options = {}) => client.messages.create(params(), options);
    await call(withHeader);
    await call({ headers: { traceparent: "00-not-a-trace" } });
    new NodeTracerProvider().register();
    onTestFinished(() => [trace, context, propagation].forEach((api) => void api.disable()));
    const spanTrace = await trace.getTracer("agent").startActiveSpan("turn", async (span) => {
      await monitor.withLabels({ traceId: "mine", user: 17 }, () => monitor.withLabels({ user: null }, call));
      await call(withHeader);
      span.end();
      return span.spanContext().traceId;
    });
    // The Anthropic client would begin a trace of its own here.
    await context.with(trace.setSpanContext(context.active(), INVALID_SPAN_CONTEXT), () =>
      monitor.fetch(`${api.url}/v1/messages`, { ...postInit(), ...withHeader }),
    );
    expect((await events()).map((event) => [event.trace_id, event.user])).toEqual([
      [HEADER_TRACE, undefined],
      [undefined, undefined],
      ["mine", "17"],
      [spanTrace, undefined],
      [HEADER_TRACE, undefined],
    ]);
  },
);

const read = (response: unknown) => readExchange({ response }, { time: "2026-12-25T09:30:00Z", makeId: () => "id" });
const sse = (...events: object[]) => events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join("");

test("an empty answer has empty content, and an answer that is not known has none", () => {
  expect(read({ type: "message", content: [] }).content).toEqual([]);
  expect(read(sse({ type: "message_start", message: {} }, { type: "message_stop" })).content).toEqual([]);
  expect(read({ type: "message" }).content).toBeUndefined();
});

test("cache writes keep their lifetimes, in a stream and from Converse", () => {
  const cache_creation = { ephemeral_5m_input_tokens: 3, ephemeral_1h_input_tokens: 40 };
  const stream = sse(
    { type: "message_start", message: { usage: { cache_creation } } },
    { type: "message_delta", usage: { output_tokens: 9, cache_creation: null } },
  );
  const cacheDetails = [
    { ttl: "1h", inputTokens: 40 },
    { ttl: "5m", inputTokens: 3 },
  ];
  for (const response of [stream, { output: { message: { content: [] } }, usage: { cacheDetails } }]) {
    expect(read(response).usage?.cache_creation).toEqual(cache_creation);
  }
});
