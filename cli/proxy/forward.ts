import type { IncomingMessage, RequestListener, ServerResponse } from "node:http";
import { pipeline } from "node:stream/promises";
import getRawBody from "raw-body";
import { ApiError } from "@/domain/errors";
import { rescues } from "@/sdk/hook/fetch";
import type { LabelValues, Monitor } from "@/sdk/index";
import { errorName } from "@/sdk/log";
import { countEndpoint, messageEndpoint } from "@/sdk/read/endpoint";
import { REPORTED_HEADER } from "@/sdk/read/relayed";
import { forwardedHeaders, labelsOf } from "./headers";

/** A message request is held in memory, to be read and perhaps sent again. The API itself takes half of this. */
const MAX_MESSAGE_MIB = 64;

/** Asks neither the upstream nor the Bindwatch server: restarting the proxy would mend neither. */
const HEALTH_PATH = "/bindwatch/health";

const RESCUE_HEADER = "x-bindwatch-rescue";

function targetOf(upstream: URL, path = ""): string {
  const base = upstream.href.replace(/\/+$/, "");
  const target = path.startsWith("/") ? new URL(base + path).href : "";
  if (target.startsWith(`${base}/`)) return target;
  throw new ApiError(400, "invalid_request_error", "it forwards only paths under its one upstream");
}

function wholeBody(request: IncomingMessage): Promise<Buffer> {
  const options = { limit: MAX_MESSAGE_MIB * 1024 * 1024, length: request.headers["content-length"] };
  return getRawBody(request, options).catch((error) => {
    if (error.status !== 413) throw error;
    throw new ApiError(413, "request_too_large", `the request is over ${MAX_MESSAGE_MIB} MiB`);
  });
}

async function initOf(request: IncomingMessage, target: string): Promise<RequestInit> {
  const { method } = request;
  const headers = forwardedHeaders(request);
  if (method === "POST" && (messageEndpoint(target) || countEndpoint(target))) {
    headers.set("accept-encoding", "identity");
    return { method, headers, body: (await wholeBody(request)) as BodyInit };
  }
  const hasBody = headers.has("content-length") || "transfer-encoding" in request.headers;
  return { method, headers, body: hasBody ? (request as unknown as BodyInit) : undefined };
}

async function relay(response: Response, outgoing: ServerResponse, isReported: boolean): Promise<void> {
  const rescue = rescues.get(response);
  const headers = [...response.headers, ...(rescue ? [[RESCUE_HEADER, rescue]] : [])];
  if (isReported) headers.push([REPORTED_HEADER, "1"]);
  outgoing.writeHead(response.status, response.statusText, headers.flat()).flushHeaders();
  await pipeline(response.body ?? [], outgoing);
}

/** The proxy's own answer is in the Claude API's error format, so that clients show its message. */
function fail(error: unknown, outgoing: ServerResponse): void {
  // A stream that broke upstream must break for the client too, and not seem to end.
  if (outgoing.headersSent) {
    outgoing.destroy();
    return;
  }
  const {
    status,
    code: type,
    message,
  } = error instanceof ApiError
    ? error
    : new ApiError(502, "api_error", `the upstream did not answer (${errorName(error)})`);
  outgoing.writeHead(status, { "content-type": "application/json" });
  outgoing.end(JSON.stringify({ type: "error", error: { type, message: `bindwatch proxy: ${message}` } }));
}

export function forwarder(upstream: URL, monitor: Monitor, labels: LabelValues): RequestListener {
  return async (request, outgoing) => {
    if (request.url?.split("?")[0] === HEALTH_PATH) {
      outgoing.writeHead(200, { "content-type": "application/json", "cache-control": "no-store" });
      outgoing.end(JSON.stringify({ status: "ok" }));
      return;
    }
    const clientLeft = new AbortController();
    outgoing.on("close", () => {
      if (!outgoing.writableFinished) clientLeft.abort();
    });
    try {
      const target = targetOf(upstream, request.url);
      const init = { ...(await initOf(request, target)), signal: clientLeft.signal };
      const response = await monitor.withLabels(labelsOf(request, labels), () => monitor.fetch(target, init));
      await relay(response, outgoing, request.method === "POST" && messageEndpoint(target) !== undefined);
    } catch (error) {
      request.resume();
      fail(error, outgoing);
    }
  };
}
