import { devNull } from "node:os";
import { createAnthropic } from "@ai-sdk/anthropic";
import { AnthropicBedrock } from "@anthropic-ai/bedrock-sdk";
import Anthropic from "@anthropic-ai/sdk";
import { AnthropicVertex } from "@anthropic-ai/vertex-sdk";
import * as aws from "@aws-sdk/client-bedrock-runtime";
import { ChatAnthropic } from "@langchain/anthropic";
import { generateText, streamText } from "ai";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { foldModelName } from "@/domain/calls/model-name";
import type { Monitor } from "@/sdk/index";
import { outlineOf } from "@/sdk/outline";
import { type Exchange, REPORTING_BETA, type Simulator } from "@/simulator";
import { toConverseBlock } from "../platform-front";
import { startPlatforms } from "../platforms";
import { drain, MODEL, params, shapeOf, startMonitor, startSimulator } from "../support";

const BEDROCK_MODEL = `us.anthropic.${MODEL}`;
const REGION = "us-east-1";

beforeAll(() => {
  // Every client gets made-up credentials; none may go looking for real ones, or report anywhere.
  for (const name of Object.keys(process.env)) {
    if (/^(?:AWS|ANTHROPIC|GOOGLE|LANGCHAIN|LANGSMITH)_/.test(name)) vi.stubEnv(name, undefined);
  }
  vi.stubEnv("AWS_EC2_METADATA_DISABLED", "true");
  vi.stubEnv("AWS_CONFIG_FILE", devNull);
  vi.stubEnv("AWS_SHARED_CREDENTIALS_FILE", devNull);
  vi.stubEnv("METADATA_SERVER_DETECTION", "none");
  return () => void vi.unstubAllEnvs();
});

/** Sends the next turn of one conversation, kept in the client's own form. */
type Say = (system: string) => Promise<void>;
type Connect = (monitor: Monitor, url: string, stream: boolean, sim: Simulator) => Say;

function throughMessages(client: any, model: string, stream: boolean): Say {
  const messages: object[] = [];
  return async (system) => {
    messages.push({ role: "user", content: "Go on" });
    const request = params({ model, system, messages });
    const { content } = await (stream
      ? client.messages.stream(request).finalMessage()
      : client.messages.create(request));
    messages.push({ role: "assistant", content });
  };
}

function bedrockClient(baseURL: string, hooks: object) {
  return new AnthropicBedrock({
    baseURL,
    awsRegion: REGION,
    awsAccessKey: "made-up",
    awsSecretKey: "made-up",
    ...hooks,
  });
}

function awsClient(monitor: Monitor, endpoint: string) {
  const client = new aws.BedrockRuntimeClient({
    endpoint,
    region: REGION,
    defaultsMode: "standard",
    credentials: { accessKeyId: "made-up", secretAccessKey: "made-up" },
  });
  client.middlewareStack.use(monitor.awsPlugin);
  return client;
}

const ask = { modelId: BEDROCK_MODEL, messages: [{ role: "user" as const, content: [{ text: "Go on" }] }] };

const DIRECT: Record<string, Connect> = {
  "Anthropic SDK": (monitor, baseURL, stream) =>
    throughMessages(new Anthropic({ baseURL, apiKey: "made-up", middleware: [monitor.middleware] }), MODEL, stream),

  "AI SDK": (monitor, url, stream) => {
    const model = createAnthropic({ baseURL: `${url}/v1`, apiKey: "made-up", fetch: monitor.fetch })(MODEL);
    const messages: any[] = [];
    return async (system) => {
      messages.push({ role: "user", content: "Go on" });
      const request = { model, system, messages, providerOptions: { anthropic: { thinking: { type: "adaptive" } } } };
      messages.push(...(await (stream ? streamText(request) : await generateText(request)).response).messages);
    };
  },

  LangChain: (monitor, anthropicApiUrl, streaming) => {
    const settings = { anthropicApiUrl, apiKey: "made-up", streaming, thinking: { type: "adaptive" as const } };
    const model = new ChatAnthropic({
      model: MODEL,
      maxTokens: 1024,
      clientOptions: { fetch: monitor.fetch },
      ...settings,
    });
    const messages: any[] = [];
    return async (system) => {
      messages.push({ role: "user", content: "Go on" });
      messages.push(await model.invoke([{ role: "system", content: system }, ...messages]));
    };
  },
};

const ON_PLATFORMS: Record<string, Connect> = {
  "Bedrock client": (monitor, url, stream) =>
    throughMessages(bedrockClient(url, { middleware: [monitor.middleware] }), BEDROCK_MODEL, stream),

  ...Object.fromEntries(
    ["middleware", "fetch"].map((hook): [string, Connect] => [
      `Vertex client by ${hook}`,
      (monitor, baseURL, stream) => {
        const authClient: any = { getRequestHeaders: async () => new Headers({ authorization: "Bearer made-up" }) };
        const hooks = hook === "fetch" ? { fetch: monitor.fetch } : { middleware: [monitor.middleware] };
        const client = new AnthropicVertex({ baseURL, region: "global", projectId: "made-up", authClient, ...hooks });
        return throughMessages(client, MODEL, stream);
      },
    ]),
  ),

  Converse: (monitor, url, stream, sim) => {
    const client = awsClient(monitor, url);
    const messages: any[] = [];
    return async (system) => {
      messages.push(...ask.messages);
      const additionalModelRequestFields = { thinking: { type: "adaptive" } };
      const input = { ...ask, system: [{ text: system }], messages, additionalModelRequestFields };
      if (!stream) return void messages.push((await client.send(new aws.ConverseCommand(input))).output?.message);
      await drain((await client.send(new aws.ConverseStreamCommand(input))).stream as AsyncIterable<unknown>);
      messages.push({ role: "assistant", content: sim.last.message?.content.map(toConverseBlock) });
    };
  },

  InvokeModel: (monitor, url, stream, sim) => {
    const client = awsClient(monitor, url);
    const messages: object[] = [];
    return async (system) => {
      messages.push({ role: "user", content: "Go on" });
      const input = { modelId: BEDROCK_MODEL, body: JSON.stringify(params({ model: undefined, system, messages })) };
      if (stream) await drain((await client.send(new aws.InvokeModelWithResponseStreamCommand(input))).body as any);
      else JSON.parse((await client.send(new aws.InvokeModelCommand(input))).body.transformToString());
      messages.push({ role: "assistant", content: sim.last.message?.content });
    };
  },
};

async function startApi(name: string, settings = {}) {
  if (name in ON_PLATFORMS) {
    const { sim, url, http2Url } = await startPlatforms(settings);
    return { sim, url: name.includes("client") ? url : http2Url };
  }
  const { sim, api } = await startSimulator(settings);
  return { sim, url: api.url };
}

describe.each(Object.entries({ ...DIRECT, ...ON_PLATFORMS }))("%s", (name, connect) => {
  test.each([false, true])(
    "gives the API's report and the outline of what the API saw (stream: %s)",
    async (stream) => {
      const { sim, url } = await startApi(name);
      const { monitor, events } = await startMonitor();
      const say = connect(monitor, url, stream, sim);
      for (const system of ["Monday", "Monday", "Tuesday"])
        await monitor.withLabels({ account: "acme" }, () => say(system));

      const reported = await events();
      expect(reported.map((event) => event.input_transformations.length)).toEqual([0, 0, 2]);
      for (const [index, event] of reported.entries()) {
        const { request, message } = sim.exchanges[index] as Exchange;
        expect(event.outline).toEqual(outlineOf(request, message?.content));
        expect(foldModelName(event.model)).toBe(MODEL);
        expect(shapeOf(event)).toEqual(["thinking", "text"]);
        expect([event.streamed ?? false, event.cut_off]).toEqual([stream, undefined]);
        expect(event).toMatchObject({
          account: "acme",
          thinking: { type: "adaptive" },
          input_transformations: message?.input_transformations,
          stop_reason: "end_turn",
          usage: { output_tokens: message?.usage.output_tokens },
        });
      }
      // The diagnosis sees only outlines: each turn must be replayed as it was made, and the edit must show.
      const [first, second, third] = reported.map((event) => event.outline);
      expect([third.messages[1], third.messages[3]]).toEqual([first.response, second.response]);
      expect(second.system).toEqual(first.system);
      expect(third.system).not.toEqual(first.system);
    },
  );

  test.each([
    ["drop_block", false, "accepted"],
    ["drop_block", true, "accepted"],
    ["stripped", false, "stripped"],
    ["stripped", true, "stripped"],
  ])("is rescued (%s, stream: %s), and reports the request as it was made", async (rescue, stream, beta) => {
    const { sim, url } = await startApi(name, { newAccount: true, beta });
    const { monitor, events } = await startMonitor({ rescue: true });
    const say = connect(monitor, url, stream, sim);
    for (const system of ["Monday", "Tuesday", "Tuesday", "Tuesday"]) await say(system);

    expect(sim.exchanges.map(({ status }) => status)).toEqual([200, 400, 200, 200, 200]);
    const reported = (await events()).toSorted((a, b) => a.time.localeCompare(b.time));
    expect(reported.map((event) => event.rescue)).toEqual([undefined, undefined, rescue, rescue, rescue]);
    expect(reported[2].outline.messages).toEqual(reported[1].outline.messages);
    // Only the block from before the edit is lost.
    expect(reported[4].rescue_stripped_blocks ?? reported[4].input_transformations.length).toBe(1);
  });

  test("does not notice a refused beta", async () => {
    const { sim, url } = await startApi(name, { beta: "refused" });
    const { monitor, events } = await startMonitor();
    const say = connect(monitor, url, true, sim);
    await say("Monday");
    await say("Monday");
    expect(sim.exchanges.map(({ status }) => status)).toEqual([400, 200, 200]);
    expect(await events()).toMatchObject(Array(2).fill({ status: 200, reporting_beta: "refused" }));
  });
});

test.each([false, true])("the Bedrock client by fetch is read but never changed (stream: %s)", async (stream) => {
  const { sim, url } = await startPlatforms();
  const { monitor, events } = await startMonitor();
  await throughMessages(bedrockClient(url, { fetch: monitor.fetch }), BEDROCK_MODEL, stream)("Monday");
  expect(sim.last.betas).toEqual([]);
  expect(await events()).toMatchObject([
    { id: sim.last.message?.id, reporting_beta: "signed", stop_reason: "end_turn" },
  ]);
});

describe("Bedrock's CountTokens", () => {
  type Count = (monitor: Monitor, urls: { url: string; http2Url: string }, request: any) => Promise<number | undefined>;
  const modelId = `anthropic.${MODEL}`;
  const byAws =
    (inputOf: (request: any) => any): Count =>
    async (monitor, { http2Url }, request) =>
      (await awsClient(monitor, http2Url).send(new aws.CountTokensCommand({ modelId, input: inputOf(request) })))
        .inputTokens;
  const byBedrockClient =
    (hooksOf: (monitor: Monitor) => object): Count =>
    async (monitor, { url }, { max_tokens, ...request }) =>
      (await bedrockClient(url, hooksOf(monitor)).messages.countTokens({ ...request, model: modelId })).input_tokens;
  const COUNTS: Record<string, Count> = {
    Converse: byAws(({ system, messages, thinking }) => ({
      converse: {
        system: [{ text: system }],
        messages: messages.map(({ role, content }) => ({ role, content: content.map(toConverseBlock) })),
        additionalModelRequestFields: { thinking },
      },
    })),
    InvokeModel: byAws(({ model, ...request }) => ({ invokeModel: { body: Buffer.from(JSON.stringify(request)) } })),
    "the Bedrock client's middleware": byBedrockClient(({ middleware }) => ({ middleware: [middleware] })),
    "the Bedrock client's fetch with an API key": byBedrockClient(({ fetch }) => ({
      fetch,
      apiKey: "made-up",
      awsAccessKey: undefined,
      awsSecretKey: undefined,
    })),
  };

  async function start(options: object) {
    const platforms = await startPlatforms({ newAccount: true });
    const user = { role: "user", content: [{ type: "text", text: "Grüße }" }] };
    const first = params({ system: "Monday", thinking: { type: "adaptive" }, messages: [user] });
    const content = platforms.sim.send(first).message?.content;
    const healthy = { ...first, messages: [user, { role: "assistant", content }, user] };
    return { platforms, healthy, stale: { ...healthy, system: "Tuesday" }, ...(await startMonitor(options)) };
  }

  describe.each(["drop_block", "stripped"])("with %s", (rescue) => {
    test.each(Object.entries(COUNTS))("is refused once through %s, and only that is reported", async (_, count) => {
      const options = { rescue: true, reportingBeta: rescue === "drop_block" };
      const { platforms, healthy, stale, monitor, events } = await start(options);
      for (const request of [healthy, stale, stale])
        expect(await count(monitor, platforms, request)).toBeGreaterThan(0);

      const [, counted, refused, ...mended] = platforms.sim.exchanges;
      expect([counted, refused, ...mended].map((each) => each?.status)).toEqual([200, 400, 200, 200]);
      expect(counted?.betas).toEqual([]);
      expect(JSON.stringify(mended[1]?.request).includes("drop_block")).toBe(rescue === "drop_block");
      const outline = { messages: outlineOf({ ...refused?.request }, undefined)?.messages };
      expect(await events()).toMatchObject([
        { status: 400, count_tokens: true, model: modelId, error: { kind: "prefix_binding" }, outline },
      ]);
    });
  });

  test("is reported but never changed once it is signed", async () => {
    const { platforms, stale, monitor, events } = await start({ rescue: true });
    const count = byBedrockClient(({ fetch }) => ({ fetch }));
    await expect(count(monitor, platforms, stale)).rejects.toThrow("bound to a different conversation");
    expect(await events()).toMatchObject([{ count_tokens: true, not_rescued: "signed" }]);
  });
});

test("the Bedrock client gets the beta although its body has a list of its own", async () => {
  const { sim, url } = await startPlatforms();
  const { monitor } = await startMonitor();
  const client = bedrockClient(url, { middleware: [monitor.middleware] });
  await client.messages.create(params({ model: BEDROCK_MODEL, anthropic_beta: [] }));
  expect(sim.last.betas).toEqual([REPORTING_BETA]);
});

test("the AWS plugin sends a header with capitals, such as Lambda's trace id, once", async () => {
  const { http2Url } = await startPlatforms();
  const { monitor } = await startMonitor();
  const client = awsClient(monitor, http2Url);
  const trace = (next) => (args) => {
    args.request.headers["X-Amzn-Trace-Id"] = "Root=1";
    return next(args);
  };
  let names: string[] = [];
  const note = (next) => (args) => {
    names = Object.keys(args.request.headers);
    return next(args);
  };
  client.middlewareStack.add(trace, { step: "build" });
  client.middlewareStack.add(note, { step: "deserialize" });
  await client.send(new aws.ConverseCommand(ask));
  expect(names.filter((name) => /trace-id/i.test(name))).toEqual(["X-Amzn-Trace-Id"]);
});

test("Converse reports each of the AWS SDK's retries, and throws its own error", async () => {
  const { sim, http2Url: url } = await startPlatforms();
  const { monitor, events } = await startMonitor();
  sim.script({ status: 429 }, { status: 400, errorMessage: "This block is bound to a different conversation" });
  await expect(awsClient(monitor, url).send(new aws.ConverseCommand(ask))).rejects.toBeInstanceOf(
    aws.ValidationException,
  );
  expect(sim.last.betas).toEqual([REPORTING_BETA]);
  expect(await events()).toMatchObject([
    { status: 429, id: sim.exchanges[0]?.response_headers["request-id"] },
    { status: 400, error: { kind: "prefix_binding" } },
  ]);
});

test("an exception inside a ConverseStream reaches the caller, and is classified", async () => {
  const failure = new Error("This block is bound to a different conversation");
  const { http2Url } = await startPlatforms();
  const { monitor, events } = await startMonitor();
  const client = awsClient(monitor, http2Url);
  const breakStream = (next) => async (args) => {
    const result = await next(args);
    await drain(result.output.stream);
    result.output.stream = { [Symbol.asyncIterator]: () => ({ next: () => Promise.reject(failure) }) };
    return result;
  };
  client.middlewareStack.add(breakStream, { step: "deserialize", priority: "high" });
  const { stream } = await client.send(new aws.ConverseStreamCommand(ask));
  await expect(drain(stream as any)).rejects.toBe(failure);
  expect(await events()).toMatchObject([{ status: 0, error: { kind: "prefix_binding" } }]);
});

test("a ConverseStream's redacted thinking and tool call read like a plain call's, and leaving it cuts it off", async () => {
  const { sim, http2Url: url } = await startPlatforms();
  const { monitor, events } = await startMonitor();
  const client = awsClient(monitor, url);
  const blocks = [
    { type: "redacted_thinking", data: "opaque" },
    { type: "tool_use", id: "toolu_1", name: "look_up", input: { city: "Łódź" } },
  ];
  sim.script({ blocks }, { blocks });
  await client.send(new aws.ConverseCommand(ask));
  await drain((await client.send(new aws.ConverseStreamCommand(ask))).stream as any);
  for await (const _ of (await client.send(new aws.ConverseStreamCommand(ask))).stream ?? []) break;
  const [plain, streamed, left] = await events();
  expect(plain.content).toEqual([{ type: "redacted_thinking" }, { type: "tool_use", name: "look_up" }]);
  expect([streamed.content, streamed.outline]).toEqual([plain.content, plain.outline]);
  expect(left).toMatchObject({ status: 200, cut_off: true });
});
