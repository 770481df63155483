import { Buffer } from "node:buffer";
import { asObject, asString, type JsonObject, parseJson } from "../json";
import { type Cut, cutOutMessages } from "../outline/known-messages";
import { makerOf } from "../read/chat/maker";
import type { Endpoint } from "../read/endpoint";
import { inSlices, type Steps } from "../wait";
import { type ParsedObject, parseObject, withFields } from "./json-text";

/** What a client is about to send. */
export interface WireRequest {
  url: string;
  headers: Headers;
  body: string;
}

export function withBody(request: WireRequest, body: string): WireRequest {
  const headers = new Headers(request.headers);
  if (headers.has("content-length")) headers.set("content-length", String(Buffer.byteLength(body)));
  return { ...request, headers, body };
}

/**
 * The ends of the keys that bear on the beta: `thread`, `anthropic_beta`, `resumption` and `fallback_credit_token`.
 * A search that starts on a quote, which JSON is full of, is slower. A false match only costs an early parse.
 */
const BETA_FIELD = /(?:thread|c_beta|mption|_token)"/;
const MODEL_FIELD = /"model"\s*:\s*"([^"]{0,200})"/g;
const CLAUDE_MODEL = /claude|anthropic/i;
const CLAUDE_FIELDS = ["anthropic_version", "anthropic_beta", "thinking"];
/** Up to this size, a body is read in a few milliseconds. */
const SMALL_BODY_CHARS = 1024 * 1024;

/** A request to create a message. It holds the body's text, which the caller cannot change afterwards. */
export class Call {
  /** Absent until `parse` is called, and for a body that is no JSON object. */
  parsed: ParsedObject | undefined;
  private knownCut: [Cut | undefined] | undefined;

  constructor(
    readonly endpoint: Endpoint,
    readonly request: WireRequest,
    /** Gives what the client is to send for `request`, or for a changed copy of it. */
    readonly toWire = (sent: WireRequest): WireRequest => sent,
  ) {}

  get isLarge(): boolean {
    return this.request.body.length > SMALL_BODY_CHARS;
  }

  get isBedrock(): boolean {
    return this.endpoint.dialect === "invoke" || this.endpoint.dialect === "converse";
  }

  get needsTranslation(): boolean {
    return this.endpoint.dialect === "chat" || this.endpoint.dialect === "converse";
  }

  /** The body without the bulk of its history, where that can be had in a moment. */
  get cut(): Cut | undefined {
    this.knownCut ??= [this.isLarge || this.needsTranslation ? undefined : cutOutMessages(this.request.body)];
    return this.knownCut[0];
  }

  /** The fields that go to the model, as far as the body has been parsed. */
  get fields(): JsonObject {
    const body = asObject(this.parsed?.value);
    return this.endpoint.dialect === "converse" ? asObject(body.additionalModelRequestFields) : body;
  }

  /** What `withFields` must change in the parsed body to set these of the model's fields. */
  changesToSet(fields: Record<string, string>): Record<string, string> {
    if (this.endpoint.dialect !== "converse") return fields;
    const name = "additionalModelRequestFields";
    const span = this.parsed?.value[name] ? this.parsed.spans.get(name) : undefined;
    return { [name]: withFields(span ? this.request.body.slice(...span) : "{}", fields) };
  }

  async parse(): Promise<void> {
    this.parsed ??= await inSlices(parseObject(this.request.body));
  }

  /** Parsing a long history takes a millisecond, so before sending it is done only for a request that needs it. */
  async parseForBeta(): Promise<void> {
    if (this.isBedrock || BETA_FIELD.test(this.cut?.restText ?? this.request.body)) await this.parse();
  }

  *json(): Steps<JsonObject> {
    if (!this.parsed && !this.isLarge) return asObject(parseJson(this.request.body));
    this.parsed ??= yield* parseObject(this.request.body);
    return asObject(this.parsed?.value);
  }

  async model(): Promise<string> {
    if (this.endpoint.model) return this.endpoint.model;
    await this.parse();
    return asString(this.fields.model) ?? "";
  }

  /** Other APIs have a `/messages` too, and Bedrock and gateways serve other makers' models on the same routes. */
  async mayBeForClaude(): Promise<boolean> {
    const { dialect, path, model = "" } = this.endpoint;
    if (dialect === "messages") return /\/v1\/messages\/?$/.test(path) || this.request.headers.has("anthropic-version");
    if (dialect === "chat") {
      // Behind a name of the gateway's own, only the response tells.
      const makers = [...this.request.body.matchAll(MODEL_FIELD)].map(([, name]) => makerOf(name));
      return makers.length === 0 || makers.some((maker) => maker !== "other");
    }
    if (dialect === "vertex" || CLAUDE_MODEL.test(model)) return true;
    // An application inference profile's ARN does not name its model.
    if (!model.startsWith("arn:")) return false;
    await this.parse();
    return CLAUDE_FIELDS.some((name) => name in this.fields);
  }
}
