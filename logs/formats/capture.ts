import { parseTime, TIME_FORMATS } from "@/domain/time";
import { eventSchema } from "@/ingest/event-schema";
import { BETA_STATES, type BetaState, type CallEvent } from "@/sdk/event";
import { REPORTING_BETA } from "@/sdk/hook/beta";
import { asObject, isObject, type JsonObject, parseJson, withoutNulls } from "@/sdk/json";
import { countEndpoint, messageEndpoint } from "@/sdk/read/endpoint";
import { clientOf } from "@/sdk/read/framework";
import { wireCallLabels } from "@/sdk/text";
import type { CallLabels } from "@/sdk/types";
import { claudeCodeLabels } from "../claude-code/labels";
import { type Content, refused, skipped } from "../record";
import { eventFile } from "./event";
import type { Format } from "./format";

export const NOT_A_MESSAGE_CALL = skipped("not a call that creates a message");
const TEXT_COMPLETION = skipped("a legacy text completion, which has no thinking");
export const BAD_TIME = `the time must be ${TIME_FORMATS}`;

const hookFields = eventSchema.pick({ framework: true, rescue: true, rescue_stripped_blocks: true, not_rescued: true });

export function readTime(value: unknown): number | undefined {
  return typeof value === "string" || typeof value === "number" ? parseTime(value) : undefined;
}

/** A bare path, such as /v1/messages, is taken too. This address has no host, so the call gets no route. */
const absolute = (url: string): string => (URL.canParse(url) ? url : `file:///${url}`);

/** Also for a request to count tokens, which is an event if it is refused over its thinking. */
export function isMessageUrl(url: string): boolean {
  return messageEndpoint(absolute(url)) !== undefined || countEndpoint(absolute(url)) !== undefined;
}

/** Some loggers quote their numbers. */
function readStatus(value: unknown): number | undefined {
  const isScalar = typeof value === "number" || typeof value === "string";
  return isScalar && /^(?:0|[1-5]\d\d)$/.test(String(value)) ? Number(value) : undefined;
}

/** Knowing that the beta was sent is what tells a gateway that strips it from a client that never asked. */
function betaState(reporting_beta: unknown, headers: JsonObject, request: JsonObject): BetaState | undefined {
  const betas = [request.anthropic_beta ?? headers["anthropic-beta"]].flat(2);
  const wasSent = betas.some((beta) => typeof beta === "string" && beta.includes(REPORTING_BETA));
  return BETA_STATES.find((state) => state === reporting_beta) ?? (wasSent ? "sent" : undefined);
}

/** Without its body, a 200 or a binding 400 would be counted as a failure. */
function bodyProblem(status: number, response: unknown): string | undefined {
  if (status !== 200 && status !== 400) return undefined;
  if (response === undefined) return "the response's body was not saved";
  const isDamaged = typeof response === "string" && /^\s*\{/.test(response) && parseJson(response) === undefined;
  return status === 200 && isDamaged ? "the response's body is not valid JSON" : undefined;
}

export function readCaptureLine(line: JsonObject): Content {
  const { url, request: sent, response, status: written = 200, time: stamp, ...rest } = withoutNulls(line);
  if (url !== undefined && typeof url !== "string") return refused("`url` must be text");
  if (url && !isMessageUrl(url)) return NOT_A_MESSAGE_CALL;
  const request = typeof sent === "string" ? parseJson(sent) : sent;
  if (!isObject(request)) return refused("`request` must be the request's JSON body");
  if (!("messages" in request) && "prompt" in request) return TEXT_COMPLETION;
  if (!("messages" in request) && "inputText" in request) return NOT_A_MESSAGE_CALL;
  const status = readStatus(written);
  if (status === undefined) return refused("`status` must be an HTTP status as a number, or 0 when nothing came");
  const countsTokens = rest.count_tokens === true || (url !== undefined && countEndpoint(absolute(url)) !== undefined);
  if (countsTokens && status !== 400) return NOT_A_MESSAGE_CALL;
  const problem = bodyProblem(status, response);
  if (problem) return refused(problem);
  const time = readTime(stamp);
  if (stamp !== undefined && time === undefined) return refused(BAD_TIME);
  const exchange = {
    url: url && absolute(url),
    request,
    status,
    response,
    response_headers: asObject(rest.response_headers),
    streamed: rest.streamed === true,
    cut_off: rest.cut_off === true,
  };
  const headers = Object.fromEntries(
    Object.entries(asObject(rest.request_headers)).map(([name, value]) => [name.toLowerCase(), value]),
  );
  const { trace_id: traceId, ...labels } = wireCallLabels({ ...rest, traceId: rest.trace_id } as CallLabels);
  return {
    kind: "exchange",
    exchange,
    time,
    labels: { ...labels, traceId },
    clientLabels: claudeCodeLabels(headers, request),
    reportingBeta: betaState(rest.reporting_beta, headers, request),
    fromHook: {
      framework: clientOf(headers["user-agent"]),
      ...hookFields.parse(rest),
      ...(countsTokens && { count_tokens: true }),
    } as Partial<CallEvent>,
    isFromHook: rest.reporting_beta !== undefined,
  };
}

/** An event may have a field `request` of its sender's own, but then has no `response`. */
function matches(record: JsonObject): boolean {
  return record.request != null && ("response" in record || !eventFile.matches(record));
}

export const capture: Format = { matches, read: readCaptureLine };
