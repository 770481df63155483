// The records here follow each maker's docs or source, with made-up content. All tell one story, so they must agree.

import { brotliCompressSync, gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { stringify } from "yaml";
import { checkFiles } from "@/cli/check/check-files";
import { Simulator } from "@/simulator";
import { folderWith, jsonLines, readFiles, SECRET } from "./support";

const START = Date.parse("2026-12-30T09:00:00Z");
const BETA = "thinking-binding-controls-2026-08-01";

/** Three calls, ten seconds apart. The system prompt changes on the third, and the API drops the thinking. */
const story = (() => {
  const simulator = new Simulator();
  const thinking = { type: "adaptive", display: "omitted", block_binding: { prefix_mismatch_behavior: "drop_block" } };
  const messages: any[] = [];
  return [SECRET, SECRET, "Changed"].map((system, turn) => {
    messages.push({ role: "user", content: [{ type: "text", text: `Question ${turn}` }] });
    const request = { model: "claude-fable-5-1", system, thinking, messages: [...messages] };
    simulator.script({ blocks: ["thinking", "text"] });
    const { message, response: sse } = simulator.send({ ...request, stream: true }) as any;
    messages.push({ role: "assistant", content: message.content });
    return {
      request,
      message,
      sse,
      time: new Date(START + turn * 10_000),
      id: `00000000-0000-4000-8000-00000000000${turn}`,
    };
  });
})();
type Call = (typeof story)[number];

type Files = Record<string, string | Buffer>;
const check = (files: Files) => checkFiles([folderWith(files)]);

async function expectStory(files: Files, dropped = 1) {
  const { findings, metrics, summary } = await check(files);
  expect(summary).toMatchObject({ refused: 0, errors: [] });
  expect(metrics).toMatchObject({ calls: 3, failed_calls: 0, prefix_dropped_calls: dropped, newly_stale_blocks: 2 });
  expect(findings).toMatchObject([{ cause: "system_rerendered", path: "system.0" }]);
  const { events } = await readFiles(files);
  expect(events.map(({ time }) => time).sort()).toEqual(story.map(({ time }) => time.toISOString()));
  expect(JSON.stringify(events)).not.toContain(SECRET);
  return events;
}

describe("Bedrock's invocation log", () => {
  const logged = ({ time, id }: Call, operation: string, input: object, output?: object) => ({
    schemaType: "ModelInvocationLog",
    timestamp: time.toISOString(),
    accountId: "111122223333",
    region: "eu-west-1",
    requestId: id,
    operation,
    modelId: "eu.anthropic.claude-fable-5-1",
    requestMetadata: { service: "pantry" },
    input,
    output,
  });
  const bodyOf = ({ request }: Call) => ({ ...request, model: undefined, anthropic_beta: [BETA] });
  const invoked = (call: Call) =>
    logged(call, "InvokeModel", { inputBodyJson: bodyOf(call) }, { outputBodyJson: call.message });
  const streamed = (call: Call) => {
    const events = [...call.sse.matchAll(/^data: (.*)$/gm)].map(([, data]) => JSON.parse(data));
    return logged(call, "InvokeModelWithResponseStream", { inputBodyJson: bodyOf(call) }, { outputBodyJson: events });
  };
  const conversed = (call: Call) => {
    const toBlock = ({ text, thinking, signature }) =>
      signature ? { reasoningContent: { reasoningText: { text: thinking, signature } } } : { text };
    const messages = call.request.messages.map(({ role, content }) => ({ role, content: content.map(toBlock) }));
    messages[0].content.push({ image: { format: "png", source: { s3Uri: `s3://logs/data/${call.id}_0.png` } } });
    const { content, input_transformations } = call.message;
    const answer = {
      output: { message: { role: "assistant", content: content.map(toBlock) } },
      additionalModelResponseFields: { input_transformations },
    };
    const inputBodyJson = { system: [{ text: call.request.system }], messages };
    return logged(call, "ConverseStream", { inputBodyJson }, { outputBodyJson: answer });
  };
  const records = story.map(invoked);
  const logEvents = records.map((record) => ({ timestamp: START, message: JSON.stringify(record) }));
  const subscribed = (event: object) => JSON.stringify({ messageType: "DATA_MESSAGE", logEvents: [event] });
  const greeting = { timestamp: START, message: "Permissions are correctly set for Amazon Bedrock logs." };

  test.each<[string, Files]>([
    ["streamed", { "a.jsonl": jsonLines(story.map(streamed)) }],
    ["of Converse, whose media has a new address each time", { "a.jsonl": jsonLines(story.map(conversed)) }],
    [
      "in S3's folders",
      Object.fromEntries(records.map((one, at) => [`2026/12/${at}/a.json.gz`, gzipSync(jsonLines([one]))])),
    ],
    ["newest first", { "a.jsonl": jsonLines(records.toReversed()) }],
    ["from filter-log-events", { "a.json": JSON.stringify({ events: [greeting, ...logEvents] }, null, 4) }],
    ["from Firehose", { "a.gz": gzipSync(Buffer.concat(logEvents.map((event) => gzipSync(subscribed(event))))) }],
    [
      "exported from CloudWatch",
      { "000000.gz": gzipSync(logEvents.map(({ message }) => `2026-12-30T09:00:00.000Z ${message}\n`).join("")) },
    ],
    [
      "from Logs Insights' page",
      { "a.json": JSON.stringify(records.map((one) => ({ "@message": one })).reverse(), null, 2) },
    ],
    [
      "from get-query-results",
      {
        "a.json": JSON.stringify({ results: logEvents.map(({ message }) => [{ field: "@message", value: message }]) }),
      },
    ],
  ])("%s", async (_name, files) => {
    const labels = { account: "111122223333", service: "pantry", route: "bedrock-runtime.eu-west-1.amazonaws.com" };
    expect(await expectStory(files)).toMatchObject([labels, labels, labels]);
  });

  test("counts a call once that both S3 and CloudWatch delivered", async () => {
    const { metrics } = await check({ "a.jsonl": jsonLines(records), "b.json": JSON.stringify({ events: logEvents }) });
    expect(metrics).toMatchObject({ calls: 3, prefix_dropped_calls: 1 });
  });

  test("with large bodies in files of their own, and counted without them", async () => {
    const path = (call: Call) => `09/data/${call.id}_input.json.gz`;
    const log = story.map((call) => ({ ...invoked(call), input: { inputBodyS3Path: `s3://logs/${path(call)}` } }));
    const bodies = story.map((call) => [path(call), gzipSync(JSON.stringify(bodyOf(call)))]);
    await expectStory({ "09/a.json": jsonLines(log), ...Object.fromEntries(bodies) });
    const unpacked = story.map((call) => [path(call).replace(".gz", ""), JSON.stringify(bodyOf(call))]);
    await expectStory({ "09/a.json": jsonLines(log), ...Object.fromEntries(unpacked) });
    expect(await check({ "a.json": jsonLines(log) })).toMatchObject({
      findings: [],
      metrics: { calls: 3, outlined_calls: 0 },
    });
  });

  test("without text has counts and no shapes; a failure has its status; other models are skipped", async () => {
    const { events, summary } = await readFiles({
      "a.jsonl": jsonLines([
        logged(story[0], "Converse", { inputTokenCount: "12" }, { outputTokenCount: 3 }),
        { ...logged(story[1], "InvokeModel", {}), errorCode: "ThrottlingException" },
        { ...conversed(story[2]), modelId: "amazon.titan-text-v1" },
      ]),
    });
    expect(events).toMatchObject([{ status: 200, usage: { input_tokens: 12, output_tokens: 3 } }, { status: 429 }]);
    expect([events[0].content, events[0].outline, summary.skipped]).toEqual([undefined, undefined, 1]);
  });
});

describe("LiteLLM's payloads", () => {
  const asChat = ({ role, content }) => ({ role, content: content.at(-1).text, thinking_blocks: content.slice(0, -1) });
  const payload = ({ request, message, time, id }: Call, call_type = "acompletion") => ({
    id,
    call_type,
    status: "success",
    startTime: time.getTime() / 1000,
    model: request.model,
    model_parameters: { thinking: request.thinking },
    messages: [
      { role: "system", content: request.system },
      ...(call_type === "acompletion" ? request.messages.map(asChat) : request.messages),
    ],
    response: { id, model: request.model, choices: [{ finish_reason: "stop", message: asChat(message) }] },
  });

  test.each(["acompletion", "anthropic_messages"])("of %s", async (type) => {
    const [event] = await expectStory({ "a.json": JSON.stringify(story.map((call) => payload(call, type))) }, 0);
    expect(event.outline.notes.includes("request partial")).toBe(type === "anthropic_messages");
  });

  test.each([
    ["redacted", { messages: [{ role: "user", content: "redacted-by-litellm" }] }],
    ["cut short", { messages: "[{'role': ...truncated by litellm", response: "{'id': ...truncated by litellm" }],
  ])("that are %s are counted, and not diagnosed", async (_name, fields) => {
    const { metrics } = await check({ "a.jsonl": jsonLines(story.map((call) => ({ ...payload(call), ...fields }))) });
    expect(metrics).toMatchObject({ calls: 3, outlined_calls: 0, content_known_calls: 0 });
  });

  test("are read with their numbers written as text", async () => {
    const quoted = story.map((call) => payload(call));
    for (const { response } of quoted) {
      Object.assign(response, { usage: { prompt_tokens: "7", completion_tokens: "2" } });
      Object.assign(response.choices[0], { index: "0" });
    }
    const [event] = await expectStory({ "a.jsonl": jsonLines(quoted) }, 0);
    expect(event.usage).toMatchObject({ input_tokens: 7, output_tokens: 2 });
  });

  test("of an embedding or a cached answer are skipped", async () => {
    const lines = [payload(story[0], "aembedding"), { ...payload(story[0]), cache_hit: true }];
    expect(await readFiles({ "a.jsonl": jsonLines(lines) })).toMatchObject({ events: [], summary: { skipped: 2 } });
  });
});

describe("a cassette", () => {
  const uri = "https://api.anthropic.com/v1/messages?beta=true";
  const vcrpy = ({ request, time }: Call, string: unknown, encoding = "identity") => ({
    request: { method: "POST", uri, body: JSON.stringify(request), headers: { "anthropic-beta": [Buffer.from(BETA)] } },
    response: {
      status: { code: 200 },
      body: { string },
      headers: { Date: [time.toUTCString()], "Content-Encoding": [encoding] },
    },
  });
  const yaml = (interactions: object[]) => ({ "a.yaml": stringify({ interactions }, { version: "1.1" }) });
  const ruby = ({ request, sse, time }: Call) => ({
    request: { method: "post", uri, body: { encoding: "UTF-8", string: JSON.stringify(request) } },
    response: { status: { code: 200 }, body: { encoding: "ASCII-8BIT", string: Buffer.from(sse) } },
    recorded_at: time.toUTCString(),
  });
  const go = ({ request, sse, time }: Call) => ({
    request: { method: "POST", url: uri, body: JSON.stringify(request) },
    response: { code: 200, body: sse, headers: { Date: [time.toUTCString()] } },
  });

  test.each<[string, Files]>([
    [
      "of vcrpy",
      { ...yaml(story.map((call) => vcrpy(call, call.sse))), "settings.yml": "a: 1", "chart.yaml": "{{ a }" },
    ],
    ["with gzipped bodies", yaml(story.map((call) => vcrpy(call, gzipSync(JSON.stringify(call.message)), "gzip")))],
    ["with Brotli", yaml(story.map((call) => vcrpy(call, brotliCompressSync(call.sse), "br")))],
    [
      "in JSON",
      { "a.json": JSON.stringify({ version: 1, interactions: story.map((call) => vcrpy(call, call.sse)) }, null, 4) },
    ],
    [
      "of Ruby's VCR",
      {
        "a.yml": stringify({ http_interactions: story.map(ruby) }, { version: "1.1" }).replaceAll(
          "!!binary",
          "!binary",
        ),
      },
    ],
    ["of go-vcr", yaml(story.map(go))],
  ])("%s", async (_name, files) => void (await expectStory(files)));
});

describe("Claude Code's folder of bodies", () => {
  const redacted = (body: object) =>
    JSON.stringify(body, (key, value) => (key === "thinking" && typeof value === "string" ? "<REDACTED>" : value));
  const folder = (display: string) => ({
    "index.jsonl": jsonLines(
      story.map(({ id, time }) => ({
        timestamp: time,
        session_id: "session-1",
        request_file: `${id}.request.json`,
        response_file: `${id}.response.json`,
      })),
    ),
    "unanswered.request.json": redacted(story[0].request),
    ...Object.fromEntries(
      story.flatMap(({ id, request, message }) => [
        [`${id}.request.json`, redacted({ ...request, thinking: { ...request.thinking, display } })],
        [`${id}.response.json`, redacted(message)],
      ]),
    ),
  });

  test("is paired by its index", async () => {
    const [first] = await expectStory(folder("omitted"));
    expect(first).toMatchObject({ service: "claude-code", conversation: "session-1", content: [{ chars: 0 }, {}] });
    expect((await readFiles(folder("omitted"))).summary.skips).toMatchObject([
      { count: 1, file: expect.stringContaining("unanswered") },
    ]);
  });

  test("is read with each file gzipped", async () => {
    const packed = Object.entries(folder("omitted")).map(([name, text]) => [`${name}.gz`, gzipSync(text)]);
    await expectStory(Object.fromEntries(packed));
  });

  test("does not guess whether redacted thinking had text", async () => {
    expect((await expectStory(folder("updates"))).map(({ content }) => content)).toEqual([
      undefined,
      undefined,
      undefined,
    ]);
  });
});

test.each<[string, object]>([
  ["Langfuse", { id: "a", model: "claude-opus-5-6", type: "GENERATION", traceId: "t" }],
  ["Langfuse", { data: [{ id: "a", model: "claude-opus-5-6", type: "GENERATION", traceId: "t" }], meta: {} }],
  ["LangSmith", { id: "a", run_type: "llm", events: [{ name: "start" }], inputs: {}, session_id: "s" }],
  ["LangChain", { type: "ai", data: { content: "Hi" } }],
  ["Codex", { timestamp: "2026-12-30T09:00:00Z", type: "session_meta", payload: { id: "a" } }],
  ["Cline", [{ ts: 1, type: "say", say: "text" }]],
  ["OpenTelemetry", { resourceSpans: [] }],
  ["CloudTrail", { Records: [] }],
  ["spend logs", { request_id: "a", call_type: "acompletion", spend: 0, model: "m" }],
  ["without its response", { model: "m", messages: [] }],
  ["not in a format", { id: "a", model: "m", error_message: "bound to a different conversation" }],
  ["not in a format", { type: "log", text: "Hi" }],
])("a record is refused with the words %j", async (words, record) => {
  for (const indent of [0, 2]) {
    const { events, summary } = await readFiles({ "a.jsonl": JSON.stringify(record, null, indent) });
    expect([events, summary.refusals]).toMatchObject([[], [{ reason: expect.stringContaining(words) }]]);
  }
});

test("a gzip that is cut off is named", async () => {
  const { summary } = await readFiles({ "a.jsonl.gz": gzipSync(jsonLines(story)).subarray(0, 100) });
  expect(summary.errors).toEqual([expect.stringContaining("a.jsonl.gz: its gzip is damaged")]);
});

test("signatures that are scrubbed to one value are pointed out and not diagnosed, in either order", async () => {
  const lines = story.map(({ request, message, time }) => ({ time, request, response: message }));
  for (const records of [lines, lines.toReversed()]) {
    const { findings, summary } = await check({
      "a.jsonl": jsonLines(records).replace(/"signature":"[^"]+"/g, '"signature":"x"'),
    });
    expect([findings, summary.scrubbed_signatures]).toMatchObject([[], { count: 3, first: { line: 1 } }]);
  }
  expect(
    (await check({ "a.jsonl": jsonLines(lines), "b.jsonl": jsonLines(lines) })).summary.scrubbed_signatures.count,
  ).toBe(0);
});

test("a request to count tokens is an event only when it is refused over its thinking", async () => {
  const counted = (status: number, message: string) => ({
    url: "/v1/messages/count_tokens",
    request: story[1].request,
    status,
    response: { error: { message } },
  });
  const lines = [counted(200, ""), counted(400, "too long"), counted(400, "bound to a different conversation")];
  const { events, summary } = await readFiles({ "a.jsonl": jsonLines(lines) });
  expect([events, summary.skipped]).toMatchObject([[{ count_tokens: true, error: { kind: "prefix_binding" } }], 2]);
});

test("a capture keeps what its hook knew", async () => {
  const known = { rescue: "stripped", rescue_stripped_blocks: 2, framework: { name: "ai-sdk", version: "7.1.0" } };
  const { events } = await readFiles({
    "a.jsonl": jsonLines([{ request: story[0].request, response: story[0].message, ...known }]),
  });
  expect(events).toMatchObject([known]);
});
