/** Bedrock's model invocation log, for InvokeModel and Converse. */

import { asArray, asObject, asString, isObject, type JsonObject, parseJson } from "@/sdk/json";
import { makerOf } from "@/sdk/read/chat/maker";
import { MessageFolder } from "@/sdk/read/message-folder";
import { wireLabels } from "@/sdk/text";
import type { ReadBody } from "../files/body-files";
import { type Content, OTHER_MAKER, skipped } from "../record";
import { NOT_A_MESSAGE_CALL, readCaptureLine } from "./capture";
import type { Format } from "./format";

const ROUTES = new Map([
  ["InvokeModel", "invoke"],
  ["InvokeModelWithResponseStream", "invoke-with-response-stream"],
  ["Converse", "converse"],
  ["ConverseStream", "converse-stream"],
]);

/** The log names an exception, and has neither its status nor its message. */
const STATUSES = new Map([
  ["ValidationException", 400],
  ["ServiceQuotaExceededException", 400],
  ["AccessDeniedException", 403],
  ["ResourceNotFoundException", 404],
  ["ModelTimeoutException", 408],
  ["ModelErrorException", 424],
  ["ModelStreamErrorException", 424],
  ["ThrottlingException", 429],
  ["ModelNotReadyException", 429],
  ["InternalServerException", 500],
  ["ServiceUnavailableException", 503],
]);

const CLAUDE_FIELDS = ["anthropic_version", "anthropic_beta", "thinking", "reasoning_config"];

function bodyOf(inline: unknown, reference: unknown, readBody: ReadBody): unknown {
  if (inline != null) return typeof inline === "string" ? parseJson(inline) : inline;
  return typeof reference === "string" ? readBody(reference) : undefined;
}

/** The log moves Converse's media to a new address for each call, which would look like an edit. */
function withoutMediaAddresses(holder: JsonObject): JsonObject {
  const content = asArray(holder.content).map((value) => {
    const [kind = "", fields] = Object.entries(asObject(value))[0] ?? [];
    if (kind === "toolResult") return { toolResult: withoutMediaAddresses(asObject(fields)) };
    const { source, ...rest } = asObject(fields);
    return isObject(source) && !source.bytes ? { [kind]: rest } : value;
  });
  return { ...holder, content };
}

/** A stream of InvokeModel is logged as the list of its events. */
function answerIn(body: unknown): JsonObject {
  if (!Array.isArray(body)) return { response: body };
  const folder = new MessageFolder();
  for (const event of body) folder.add(asObject(event));
  const { message, errorText = "", cutOff } = folder.result();
  return { response: message ?? errorText, cut_off: cutOff };
}

/** What is left of an answer when the log keeps no text. */
function countsOnly(input: JsonObject, output: JsonObject): JsonObject {
  const usage = {
    input_tokens: input.inputTokenCount,
    output_tokens: output.outputTokenCount,
    cache_read_input_tokens: input.cacheReadInputTokenCount,
    cache_creation_input_tokens: input.cacheWriteInputTokenCount,
  };
  return { response: { type: "message", usage } };
}

function read(record: JsonObject, readBody: ReadBody): Content {
  const [route, model] = [ROUTES.get(String(record.operation)), asString(record.modelId) ?? "unknown"];
  if (!route) return NOT_A_MESSAGE_CALL;
  const isConverse = route.startsWith("converse");
  if (makerOf(model) === "other" || (makerOf(model) === "unknown" && !model.startsWith("arn:"))) return OTHER_MAKER;

  const [input, output] = [asObject(record.input), asObject(record.output)];
  const request = asObject(bodyOf(input.inputBodyJson, input.inputBodyS3Path, readBody));
  const fields = isConverse ? asObject(request.additionalModelRequestFields) : request;
  if (makerOf(model) === "unknown" && !CLAUDE_FIELDS.some((name) => name in fields)) {
    return skipped("a call to an inference profile that shows no sign of being Claude's");
  }
  const body = bodyOf(output.outputBodyJson, output.outputBodyS3Path, readBody);
  const failed = typeof record.errorCode === "string" && !Array.isArray(body);
  const messages = isConverse && asArray(request.messages).map(asObject).map(withoutMediaAddresses);
  const content = readCaptureLine({
    ...wireLabels(asObject(record.requestMetadata)),
    time: record.timestamp,
    url: `https://bedrock-runtime.${asString(record.region) ?? "unknown"}.amazonaws.com/model/${encodeURIComponent(model.toWellFormed())}/${route}`,
    request: messages ? { ...request, messages } : request,
    request_headers: { "anthropic-beta": fields.anthropic_beta },
    response_headers: { "x-amzn-requestid": record.requestId },
    streamed: route.endsWith("stream"),
    ...(failed && { status: STATUSES.get(String(record.errorCode)) ?? 0, response: body ?? "" }),
    ...(!failed && (body === undefined ? countsOnly(input, output) : answerIn(body))),
  });
  if (content.kind !== "exchange") return content;
  return {
    ...content,
    isFromService: true,
    clientLabels: { ...wireLabels({ account: asString(record.accountId) }), ...content.clientLabels },
    recorded: request.messages && (failed || body !== undefined) ? "all" : "counts",
  };
}

export const bedrockLog: Format = { matches: ({ schemaType }) => schemaType === "ModelInvocationLog", read };
