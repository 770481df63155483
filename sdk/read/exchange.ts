/** The one reader. The hook, `proxy`, `import` and `check` all make their events here. */

import type { CallEvent } from "../event";
import { asArray, asObject, asString, type JsonObject, parseJson } from "../json";
import { outlineOf } from "../outline";
import { wireCallLabels, wireLabels, wireText } from "../text";
import type { CallLabels, PrivacyOptions } from "../types";
import { readBody } from "./body";
import { type Maker, makerOf } from "./chat/maker";
import { fromChatRequest, looksLikeChatRequest } from "./chat/request";
import { statusInError } from "./chat/response";
import { answeringModel } from "./content";
import { fromConverseRequest } from "./converse";
import { hostOf, messageEndpoint } from "./endpoint";
import { classifyError } from "./error";
import { headerFields } from "./headers";
import { messageFields, thinkingSetting } from "./message";
import type { ResponseBody } from "./message-folder";
import { triggerOf } from "./trigger";

export type { PrivacyOptions };

/** One attempt, as a line of a capture holds it. */
export interface Exchange {
  url?: string;
  /** The request's JSON, parsed or as text. Without its `messages` there is no outline. */
  request?: unknown;
  status?: number;
  /** The response's JSON, its text (JSON or an event stream), or its bytes (also AWS's binary stream). */
  response?: unknown;
  response_headers?: Record<string, unknown>;
  /** These two describe a `response` that was folded from a stream. */
  streamed?: boolean;
  cut_off?: boolean;
}

export interface ReadOptions extends PrivacyOptions {
  /** When the attempt began, in ISO 8601. */
  time: string;
  /** Called only for an attempt with neither a message id nor a request id. */
  makeId: () => string;
  labels?: CallLabels;
}

export function isSuccess(status: number): boolean {
  return status >= 200 && status < 300;
}

/** An exchange in the Messages format, whichever it was made in. */
export interface Translated {
  request: JsonObject;
  body: ResponseBody;
  isChat: boolean;
}

export function translate({ request, response, url = "" }: Exchange): Translated {
  const sent = asObject(typeof request === "string" ? parseJson(request) : request);
  const body = readBody(response);
  const endpoint = messageEndpoint(url);
  const isChat = endpoint ? endpoint.dialect === "chat" : (body.isChat ?? looksLikeChatRequest(sent));
  if (isChat) return { request: fromChatRequest(sent), body, isChat };
  const translated = endpoint?.dialect === "converse" ? fromConverseRequest(sent) : sent;
  return { request: { ...translated, model: endpoint?.model ?? sent.model }, body, isChat };
}

/** Whose model an exchange went to. Only Claude's are to be read. */
export function makerOfTranslated({ request, body, isChat }: Translated): Maker {
  return isChat ? makerOf(body.message?.model, request.model) : "claude";
}

/** The content that an outline takes as the answer. */
export function answerOf({ status = 200 }: Exchange, { body }: Translated): unknown[] | undefined {
  return isSuccess(status) && body.message ? asArray(body.message.content) : undefined;
}

export function readExchange(exchange: Exchange, options: ReadOptions): CallEvent {
  const translated = translate(exchange);
  const { outline, digestSecret: secret, toolNames } = options;
  return {
    ...eventWithoutOutline(exchange, translated, options),
    outline:
      outline === false
        ? undefined
        : outlineOf(translated.request, answerOf(exchange, translated), { secret, toolNames }),
  };
}

export function eventWithoutOutline(exchange: Exchange, translated: Translated, options: ReadOptions): CallEvent {
  const { request, body, isChat } = translated;
  const httpStatus = exchange.status ?? 200;
  const lateStatus = isChat ? statusInError(parseJson(body.errorText ?? "")) : undefined;
  const message = isSuccess(httpStatus) ? body.message : undefined;
  const { toolNames = true } = options;
  const headers = headerFields(exchange.response_headers);
  const requestedModel = wireText(request.model);
  const model = wireText(message && answeringModel(message)) ?? requestedModel ?? "unknown";
  const status = isSuccess(httpStatus) && !message ? (lateStatus ?? 0) : httpStatus;
  return {
    id: wireText(asString(message?.id)) ?? headers.request_id ?? options.makeId(),
    time: options.time,
    model,
    requested_model: requestedModel === model ? undefined : requestedModel,
    ...wireLabels({ account: headers.organization_id, route: hostOf(exchange.url ?? "") }),
    trigger: triggerOf(request),
    ...wireCallLabels(options.labels),
    status,
    error: message ? undefined : classifyError(body.errorText ?? JSON.stringify(body.message ?? ""), status),
    thinking: thinkingSetting(request.thinking),
    ...(message && messageFields(message, toolNames)),
    ...headers,
    streamed: body.streamed || exchange.streamed === true || request.stream === true || undefined,
    cut_off: (message && (body.cutOff || exchange.cut_off === true)) || undefined,
  };
}
