/** Bedrock and Vertex as fronts of the simulator. They share no code with the reader. */

import { createHash } from "node:crypto";
import { text } from "node:stream/consumers";
import { EventStreamCodec } from "@smithy/eventstream-codec";
import type { Simulator } from "@/simulator";

const codec = new EventStreamCodec(
  (bytes) => Buffer.from(bytes as Uint8Array).toString(),
  (string) => Buffer.from(string),
);
const base64 = (string: string) => Buffer.from(string).toString("base64");

export function awsFrame(name: string, payload: object) {
  const header = (value: string) => ({ type: "string" as const, value });
  const headers = {
    ":event-type": header(name),
    ":message-type": header("event"),
    ":content-type": header("application/json"),
  };
  return codec.encode({ headers, body: Buffer.from(JSON.stringify(payload)) });
}

function fromConverseBlock({ text, toolUse, toolResult, reasoningContent: reasoning }: any): any {
  if (toolUse) return { type: "tool_use", id: toolUse.toolUseId, name: toolUse.name, input: toolUse.input };
  if (toolResult) {
    return {
      type: "tool_result",
      tool_use_id: toolResult.toolUseId,
      content: toolResult.content.map(fromConverseBlock),
    };
  }
  if (reasoning?.redactedContent) return { type: "redacted_thinking", data: atob(reasoning.redactedContent) };
  if (!reasoning) return { type: "text", text };
  return { type: "thinking", thinking: reasoning.reasoningText.text, signature: reasoning.reasoningText.signature };
}

function fromConverse({ system, messages, toolConfig, additionalModelRequestFields }: any) {
  return {
    max_tokens: 1024,
    ...additionalModelRequestFields,
    system: system?.map(fromConverseBlock),
    tools: toolConfig?.tools.map(({ toolSpec }: any) => ({
      name: toolSpec.name,
      input_schema: toolSpec.inputSchema.json,
    })),
    messages: messages.map(({ role, content }: any) => ({ role, content: content.map(fromConverseBlock) })),
  };
}

export function toConverseBlock(block: any): any {
  if (block.type === "tool_use") return { toolUse: { toolUseId: block.id, name: block.name, input: block.input } };
  if (block.type === "redacted_thinking") return { reasoningContent: { redactedContent: base64(block.data) } };
  if (block.type === "text") return { text: block.text };
  return { reasoningContent: { reasoningText: { text: block.thinking, signature: block.signature } } };
}

function toConverse(message: any, paths: string[] = []) {
  const { input_transformations, usage } = message;
  return {
    output: { message: { role: "assistant", content: message.content.map(toConverseBlock) } },
    stopReason: message.stop_reason,
    usage: { inputTokens: usage.input_tokens, outputTokens: usage.output_tokens },
    additionalModelResponseFields: paths.includes("/input_transformations") ? { input_transformations } : undefined,
  };
}

function converseFrames({ output, usage, ...stop }: ReturnType<typeof toConverse>) {
  const blocks = output.message.content.flatMap(({ toolUse, ...block }: any, contentBlockIndex: number) => {
    const frame = (name: string, fields = {}) => awsFrame(`contentBlock${name}`, { contentBlockIndex, ...fields });
    const reasoning = block.reasoningContent?.reasoningText;
    let deltas = [block];
    if (toolUse) deltas = [{ toolUse: { input: JSON.stringify(toolUse.input) } }];
    if (reasoning)
      deltas = Object.entries(reasoning).map(([field, value]) => ({ reasoningContent: { [field]: value } }));
    const start = toolUse ? [frame("Start", { start: { toolUse: { ...toolUse, input: undefined } } })] : [];
    return [...start, ...deltas.map((delta) => frame("Delta", { delta })), frame("Stop")];
  });
  const end = [awsFrame("messageStop", stop), awsFrame("metadata", { usage })];
  return [awsFrame("messageStart", { role: "assistant" }), ...blocks, ...end];
}

const COUNTED_FIELDS = ["messages", "system", "toolConfig", "additionalModelRequestFields"];

function countTokens(sim: Simulator, { converse, invokeModel }: any, model?: string) {
  const extra = Object.keys(converse ?? {}).find((name) => !COUNTED_FIELDS.includes(name));
  if (extra) return { status: 400, answer: { message: `CountTokens has no field ${extra}` } };
  sim.configure({ platform: converse ? "bedrock_converse" : "bedrock_invoke" });
  const counted = converse ? fromConverse(converse) : JSON.parse(Buffer.from(invokeModel.body, "base64").toString());
  const { status, response } = sim.send({ ...counted, model }, [], "/v1/messages/count_tokens");
  return { status, answer: status === 200 ? { inputTokens: (response as any).input_tokens } : response };
}

export function platformFront(sim: Simulator) {
  return async (request: any, response: any): Promise<void> => {
    const raw = await text(request);
    const body = JSON.parse(raw);
    const path = decodeURIComponent(request.url ?? "");
    const [, model, action = ""] = /\/models?\/(?:(?:us\.)?anthropic\.)?([^/:]+)[/:]([\w-]+)/.exec(path) ?? [];
    const json = { "content-type": "application/json" };

    if (action.endsWith("awPredict")) {
      sim.configure({ platform: "vertex" });
      const exchange = sim.send({ ...body, model }, String(request.headers["anthropic-beta"] ?? "").split(","));
      response.writeHead(exchange.status, exchange.events ? { "content-type": "text/event-stream" } : json);
      return void response.end(exchange.events ? exchange.response : JSON.stringify(exchange.response));
    }

    // The signature covers this digest, so a body changed after signing is caught here.
    const signedDigest = request.headers["x-amz-content-sha256"];
    if (signedDigest && signedDigest !== createHash("sha256").update(raw).digest("hex")) {
      return void response.writeHead(403, json).end('{"message":"The signature does not match"}');
    }
    if (action === "count-tokens") {
      const { status, answer } = countTokens(sim, body.input, model);
      response.writeHead(status, { ...json, ...(status !== 200 && { "x-amzn-errortype": "ValidationException" }) });
      return void response.end(JSON.stringify(answer));
    }
    const isConverse = action.startsWith("converse");
    sim.configure({ platform: isConverse ? "bedrock_converse" : "bedrock_invoke" });
    const stream = action.endsWith("stream");
    const exchange = sim.send({ ...(isConverse ? fromConverse(body) : body), model, stream }, []);
    response.setHeader("x-amzn-requestid", exchange.response_headers["request-id"] ?? "");
    if (exchange.status !== 200) {
      const type = exchange.status === 429 ? "ThrottlingException" : "ValidationException";
      response.writeHead(exchange.status, { ...json, "x-amzn-errortype": type });
      return void response.end(JSON.stringify(exchange.response));
    }
    const converse = toConverse(exchange.message, body.additionalModelResponseFieldPaths);
    if (!stream)
      return void response.writeHead(200, json).end(JSON.stringify(isConverse ? converse : exchange.message));
    const chunks = exchange.events?.map((event) => awsFrame("chunk", { bytes: base64(JSON.stringify(event)) })) ?? [];
    response.writeHead(200, { "content-type": "application/vnd.amazon.eventstream" });
    response.end(Buffer.concat(isConverse ? converseFrames(converse) : chunks));
  };
}
