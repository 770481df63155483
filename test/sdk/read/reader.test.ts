import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseEvent } from "@/ingest/parse-event";
import { BodyFolder, readBody } from "@/sdk/read/body";
import { messageEndpoint } from "@/sdk/read/endpoint";
import { readExchange } from "@/sdk/read/exchange";
import { type Exchange, Simulator } from "@/simulator";
import { awsFrame } from "../platform-front";
import { MESSAGES_URL, params, postInit, startMonitor } from "../support";

const SEEDED = { seed: 20261225, numRuns: 200 };
const read = (exchange: object) => readExchange(exchange, { time: "2026-12-25T09:30:00.000Z", makeId: () => "made" });
const sse = (...events: object[]) => events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join("");
const asSent = (value: unknown) => JSON.parse(JSON.stringify(value));

const block = fc.oneof(
  fc.constantFrom("thinking", "update", "redacted_thinking"),
  fc.string({ unit: "grapheme", minLength: 1 }).map((text) => ({ type: "text", text })),
  fc.string({ unit: "grapheme" }).map((city) => ({ type: "tool_use", name: "look_up", input: { city } })),
);
const fallback = fc.record({
  to: fc.constant("claude-opus-5-5"),
  before: fc.array(block, { minLength: 1, maxLength: 2 }),
  incomplete: fc.boolean(),
});
const streamed = fc
  .record({ blocks: fc.array(block, { maxLength: 6 }), fallback: fc.option(fallback, { nil: undefined }) })
  .map((reply) => {
    const sim = new Simulator({ seed: 1 });
    sim.script(reply);
    return sim.send(params({ stream: true, thinking: { type: "adaptive", display: "summarized" } }));
  });

const encodings: Record<string, (exchange: Exchange) => Buffer> = {
  sse: ({ response }) => Buffer.from(String(response)),
  "sse as saved on Windows": ({ response }) =>
    Buffer.from(`\uFEFF${String(response).trimEnd().replaceAll("\n", "\r\n")}`),
  aws: ({ events = [] }) =>
    Buffer.concat(
      events.map((event) => awsFrame("chunk", { bytes: Buffer.from(JSON.stringify(event)).toString("base64") })),
    ),
};
const encoding = fc.constantFrom(...Object.values(encodings));
const places = fc.array(fc.oneof(fc.nat(8), fc.nat(5_000)));

function split(bytes: Buffer, at: number[]) {
  const ends = [...new Set([...at.map((place) => place % (bytes.length + 1)), bytes.length])].sort((a, b) => a - b);
  return ends.map((end, index) => bytes.subarray(ends[index - 1] ?? 0, end));
}

test("a stream, however it is encoded and split, reads as the plain response does", () => {
  fc.assert(
    fc.property(streamed, encoding, places, (exchange, encode, at) => {
      const folder = new BodyFolder();
      for (const chunk of split(encode(exchange), at)) folder.write(chunk);
      const { message, cutOff } = folder.result();
      expect(cutOff).toBe(false);
      expect(read({ ...exchange, response: message })).toEqual(read({ ...exchange, response: exchange.message }));
    }),
    SEEDED,
  );
});

test("a stream cut at any byte is a failed attempt before message_start, and cut off after it", () => {
  fc.assert(
    fc.property(streamed, fc.nat(), (exchange, place) => {
      const text = String(exchange.response);
      const cut = place % text.trimEnd().length;
      const event = read({ ...exchange, response: text.slice(0, cut) });
      if (cut < text.indexOf("\n\n")) expect(event).toMatchObject({ status: 0, error: { kind: "other" } });
      else expect(event).toMatchObject({ status: 200, cut_off: true, id: exchange.message?.id });
    }),
    SEEDED,
  );
});

test("a damaged or failing stream reaches the caller unchanged, and gives one event that ingest takes", async () => {
  let body: ReadableStream;
  const { monitor, events } = await startMonitor({ fetch: async () => new Response(body) });
  const damage = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { maxLength: 5 });
  await fc.assert(
    fc.asyncProperty(
      streamed,
      encoding,
      places,
      damage,
      fc.option(fc.nat()),
      async (exchange, encode, at, flips, fail) => {
        const bytes = encode(exchange);
        for (const [place, value] of flips) bytes[place % bytes.length] = value;
        const whole = split(bytes, at);
        const chunks = fail === null ? whole : whole.slice(0, fail % whole.length);
        const failure = new Error("connection lost");
        const waiting = [...chunks];
        const pull = (controller: ReadableStreamDefaultController) => {
          if (waiting.length > 0) controller.enqueue(waiting.shift());
          else if (fail === null) controller.close();
          else controller.error(failure);
        };
        body = new ReadableStream({ pull }, { highWaterMark: 0 });
        const before = (await events()).length;

        const got: unknown[] = [];
        try {
          for await (const chunk of (await monitor.fetch(MESSAGES_URL, postInit())).body ?? []) got.push(chunk);
        } catch (error) {
          got.push(error);
        }
        expect(got).toEqual(fail === null ? chunks : [...chunks, failure]);
        expect((await events()).slice(before).map((event) => "error" in parseEvent(event))).toEqual([false]);
      },
    ),
    SEEDED,
  );
});

test("JSON of any shape, in the fields that are read, gives an event that ingest takes", () => {
  const names = `type id model content usage thinking display messages system tools role text name input_transformations
    reason path stop_reason output message input_tokens output_tokens index delta content_block to toolUse
    reasoningContent additionalModelRequestFields __proto__`.split(/\s+/);
  const words = `message message_start message_delta content_block_start content_block_delta content_block_stop thinking
    tool_use fallback assistant`.split(/\s+/);
  const { json } = fc.letrec<{ json: unknown }>((tie) => ({
    json: fc.oneof(
      { maxDepth: 4 },
      fc.oneof(fc.constantFrom(...words, "x".repeat(300), "", " ", "\0", null, true, -1, 0, 1.5, 1e300)),
      fc.array(tie("json"), { maxLength: 3 }),
      fc.dictionary(fc.constantFrom(...names), tie("json"), { maxKeys: 8 }),
    ),
  }));
  const message = fc.dictionary(fc.constantFrom(...names), json).map((fields) => ({ ...fields, type: "message" }));
  const stream = fc.array(json).map((events) => sse({ type: "message_start", message: {} }, ...(events as object[])));
  const url = fc.constantFrom(MESSAGES_URL, "http://127.0.0.1/model/claude%/converse", "");
  fc.assert(
    fc.property(fc.record({ url, request: message, response: fc.oneof(json, message, stream) }), (exchange) => {
      expect(parseEvent(asSent(read(asSent(exchange))))).not.toHaveProperty("error");
    }),
    { ...SEEDED, numRuns: 1_000 },
  );
});

describe("a stream's later events", () => {
  const entry = (reason: string) => ({ type: "thinking_dropped", path: "messages.1.content.0", reason });
  const usage = { input_tokens: 9, output_tokens: 1 };
  const start = { type: "message_start", message: { input_transformations: [entry("first")], usage } };

  test("replace the report and the usage, and never add to them", () => {
    const last = { type: "message_delta", input_transformations: [entry("second")], usage: { output_tokens: 7 } };
    expect(read({ response: sse(start, { type: "message_delta", usage: { output_tokens: 4 } }, last) })).toMatchObject({
      input_transformations: [entry("second")],
      usage: { input_tokens: 9, output_tokens: 7 },
    });
  });

  test("erase nothing with a null", () => {
    const last = { type: "message_delta", input_transformations: null, usage: { input_tokens: null } };
    expect(read({ response: sse(start, last) })).toMatchObject({ input_transformations: [entry("first")], usage });
  });

  test("may be of kinds that are not known yet", () => {
    const opened = { type: "content_block_start", index: 0, content_block: { type: "connector_text" } };
    const delta = { type: "content_block_delta", index: 0, delta: { type: "new_delta", connector_text: "abc" } };
    expect(readBody(sse(start, { type: "new" }, opened, delta, delta)).message?.content).toEqual([
      { type: "connector_text", connector_text: "abcabc" },
    ]);
  });
});

test("the id is the message's, else the request's, else made", () => {
  const response_headers = { "Request-Id": "req_1" };
  expect(read({ response: { id: "msg_1", content: [] }, response_headers }).id).toBe("msg_1");
  expect(read({ status: 500, response: { id: "error_1" }, response_headers }).id).toBe("req_1");
  expect(read({ status: 500, response: "<html>" })).toMatchObject({ id: "made", model: "unknown" });
});

test.each([
  ["/v1/messages?beta=true", { dialect: "messages" }],
  ["/v1/messages/count_tokens", undefined],
  ["/v1/messages/batches", undefined],
  ["/v1/projects/p/locations/l/publishers/anthropic/models/claude-x@2025:streamRawPredict", { model: "claude-x@2025" }],
  ["/v1/projects/p/locations/l/publishers/anthropic/models/count-tokens:rawPredict", undefined],
  ["/model/arn%3Aaws%3Ab%2Fus.anthropic.claude-x/converse-stream", { model: "arn:aws:b/us.anthropic.claude-x" }],
  ["/model/anthropic.claude-x/count-tokens", undefined],
])("the endpoint of %s", (path, expected) => {
  expect(messageEndpoint(`https://example.com${path}`)).toEqual(expected && expect.objectContaining(expected));
});
