/** The hook as a plugin of the AWS SDK. It runs inside the retry loop and before signing. */

import { Buffer } from "node:buffer";
import { asNumber, asObject, asString, type JsonObject } from "../json";
import type { AwsPlugin } from "../types";
import type { Attempt } from "./attempt";
import type { WireRequest } from "./call";
import { spelledAs } from "./headers";
import type { Hook } from "./hook";

interface HttpRequest {
  method: string;
  protocol: string;
  hostname: string;
  port?: number;
  path: string;
  headers: Record<string, string>;
  body?: unknown;
}

type Handler = (args: { request: HttpRequest }) => Promise<{ output: JsonObject; response: unknown }>;

/** The AWS SDK has decoded the body already. This gives back the JSON that was on the wire. */
function wireJson(value: unknown): string {
  return JSON.stringify(value, function (this: JsonObject, key: string, field: unknown) {
    const raw = this[key];
    return raw instanceof Uint8Array ? Buffer.from(raw).toString("base64") : field;
  });
}

function bodyText(body: unknown): string | undefined {
  return body instanceof Uint8Array ? new TextDecoder().decode(body) : asString(body);
}

function tapEvents(events: AsyncIterable<unknown>, attempt: Attempt): AsyncIterable<unknown> {
  return {
    async *[Symbol.asyncIterator]() {
      try {
        for await (const event of events) {
          const [name = "", payload] = Object.entries(asObject(event))[0] ?? [];
          attempt.writeBedrockEvent(name, asObject(JSON.parse(wireJson(payload ?? {}))));
          yield event;
        }
      } catch (error) {
        // The SDK throws a stream's exception event, which is then the only word on why the attempt failed.
        attempt.writeBedrockEvent("streamException", { message: asString(asObject(error).message) });
        throw error;
      } finally {
        attempt.end();
      }
    },
  };
}

function noteResponse(response: unknown, attempt: Attempt): void {
  const { statusCode, headers } = asObject(response);
  attempt.status = asNumber(statusCode) ?? 0;
  attempt.headers = { ...asObject(headers) };
}

function tapOutput(output: JsonObject, attempt: Attempt): void {
  const field = ["stream", "body"].find((name) => Symbol.asyncIterator in Object(output[name]));
  if (field) {
    const events = tapEvents(output[field] as AsyncIterable<unknown>, attempt);
    attempt.endWhenAbandoned(events);
    output[field] = events;
    return;
  }
  try {
    attempt.write(Buffer.from(bodyText(output.body) ?? wireJson(output)));
    attempt.end();
  } catch (error) {
    attempt.fail(error);
  }
}

/** A copy, because the SDK's retries start again from the same request. */
function rewritten(request: HttpRequest, { headers, body }: WireRequest): HttpRequest {
  const changes = { body, headers: { ...request.headers, ...spelledAs(request.headers, headers) } };
  return Object.assign(Object.create(Object.getPrototypeOf(request)), request, changes);
}

function awsMiddleware(hook: Hook, next: Handler): Handler {
  return async (args) => {
    const { request } = args;
    const url = `${request.protocol}//${request.hostname}${request.port ? `:${request.port}` : ""}${request.path}`;
    const endpoint = hook.endpointOf(request.method, url);
    // HTTP/2's pseudo-headers are not valid in a `Headers`.
    const headers = Object.entries(request.headers).filter(([name]) => !name.startsWith(":"));
    const call = endpoint && (await hook.callOf(endpoint, url, headers, bodyText(request.body)));
    if (!call) return next(args);
    return hook.watch(call, undefined, async (sent, attempt) => {
      try {
        const isUnchanged = sent === call.toWire(call.request);
        const result = await next(isUnchanged ? args : { ...args, request: rewritten(request, sent) });
        noteResponse(result.response, attempt);
        tapOutput(result.output, attempt);
        return result;
      } catch (error) {
        const { $response, message } = asObject(error);
        noteResponse($response, attempt);
        if ($response) attempt.write(Buffer.from(JSON.stringify({ message: asString(message) })));
        throw error;
      }
    });
  };
}

export function awsPlugin(hook: Hook): AwsPlugin {
  const options = { name: "bindwatch", relation: "before", toMiddleware: "httpSigningMiddleware", override: true };
  const middleware = (next: Handler): Handler => awsMiddleware(hook, next);
  return { applyToStack: (stack) => stack.addRelativeTo(middleware as never, options as never) };
}
