import { Buffer } from "node:buffer";
import { createParser } from "eventsource-parser";
import { asObject, asString, isObject, type JsonObject, parseJson } from "../json";
import { AwsFrames } from "./aws-frames";
import { BedrockEvents } from "./bedrock-events";
import { ChatFolder, firstChoice, fromChatResponse } from "./chat/response";
import { fromResponsesBody, ResponsesFolder } from "./chat/responses-route";
import { fromConverseResponse } from "./converse";
import { MessageFolder, type ResponseBody } from "./message-folder";

const SSE_START = /^\s*(?:event|data|id|retry)?:/;
const OPENING_BRACE = 0x7b;

/** Reads a whole response: its JSON, its text (JSON or an event stream), or its bytes (also AWS's event stream). */
export function readBody(response: unknown): ResponseBody {
  if (response instanceof Uint8Array) return readBytes(response);
  if (typeof response === "string")
    return SSE_START.test(response) ? readBytes(Buffer.from(response)) : readText(response);
  return readJson(response);
}

function readBytes(bytes: Uint8Array): ResponseBody {
  const folder = new BodyFolder();
  folder.write(bytes);
  return folder.result();
}

function readText(text: string): ResponseBody {
  const json = parseJson(text);
  return json === undefined ? { errorText: text } : readJson(json);
}

function readJson(json: unknown): ResponseBody {
  const body = asObject(json);
  if (isObject(asObject(body.output).message)) return { message: fromConverseResponse(body) };
  if (isObject(firstChoice(body).message)) return fromChatResponse(body);
  if (Array.isArray(body.output)) return fromResponsesBody(body);
  if (body.type === "message" || body.role === "assistant" || Array.isArray(body.content)) return { message: body };
  return { errorText: JSON.stringify(json) };
}

/**
 * Reads a response body piece by piece. A stream is folded as it comes, so only its message is held.
 * The first byte tells the format, because gateways get `content-type` wrong.
 */
export class BodyFolder {
  private readonly messages = new MessageFolder();
  private readonly bedrock = new BedrockEvents();
  private readonly decoder = new TextDecoder();
  private readonly frames = new AwsFrames((name, payload) => this.addBedrockEvent(name, payload));
  private readonly sse = createParser({
    onEvent: ({ data }) => this.addEvent(asObject(parseJson(data))),
  });
  private chat: ChatFolder | ResponsesFolder | undefined;
  private format: "unknown" | "text" | "sse" | "aws" = "unknown";
  private text = "";

  write(chunk: Uint8Array): void {
    if (this.format === "unknown" && this.text === "") {
      // An AWS frame opens with its length, whose highest byte is zero.
      if (chunk[0] === 0) this.format = "aws";
      else if (chunk[0] === OPENING_BRACE) this.format = "text";
    }
    if (this.format === "aws") this.frames.feed(chunk);
    else this.writeText(this.decoder.decode(chunk, { stream: true }));
  }

  /** For the AWS SDK, which hands over events that it has already decoded. */
  addBedrockEvent(name: string, payload: JsonObject): void {
    this.format = "aws";
    for (const event of this.bedrock.translate(name, payload)) this.messages.add(event);
  }

  result(): ResponseBody {
    if (this.format === "unknown" || this.format === "text") return readText(this.text);
    // A saved stream often lacks the blank line that ends its last event.
    if (this.format === "sse") this.sse.feed("\n\n");
    return (this.chat ?? this.messages).result();
  }

  private addEvent(event: JsonObject): void {
    if (!this.chat && isObject(firstChoice(event).delta)) this.chat = new ChatFolder();
    if (!this.chat && asString(event.type)?.startsWith("response.")) this.chat = new ResponsesFolder();
    (this.chat ?? this.messages).add(event);
  }

  private writeText(text: string): void {
    if (this.format === "sse") {
      this.sse.feed(text);
      return;
    }
    this.text += text;
    if (this.format === "text" || !this.text.includes(":")) return;
    this.format = SSE_START.test(this.text) ? "sse" : "text";
    if (this.format === "sse") this.sse.feed(this.text.trimStart());
  }
}
