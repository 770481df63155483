import http, { type IncomingMessage } from "node:http";
import https from "node:https";
import { pipeline, Readable } from "node:stream";
import { createUnzip } from "node:zlib";
import type { Fetch } from "@/sdk/index";
import { forwardedHeaders } from "./headers";

const BODILESS_STATUSES = [204, 205, 304];

function ignore(): void {}

function toResponse(incoming: IncomingMessage, wantsPlain: boolean): Response {
  const { statusCode: status = 502, statusMessage: statusText } = incoming;
  const headers = forwardedHeaders(incoming);
  if (BODILESS_STATUSES.includes(status)) {
    incoming.resume();
    return new Response(null, { status, statusText, headers });
  }
  let body: Readable = incoming;
  // Some gateways compress whatever they are asked for.
  if (wantsPlain && /^(?:gzip|deflate)$/i.test(headers.get("content-encoding") ?? "")) {
    body = pipeline(incoming, createUnzip(), ignore);
    headers.delete("content-encoding");
    headers.delete("content-length");
  }
  // `Response` pulls from an async iterable one chunk at a time, which keeps back-pressure.
  return new Response(body as unknown as BodyInit, { status, statusText, headers });
}

/**
 * A `fetch` that sends only what it is given. The global one would add headers, follow redirects, and give up on a
 * response after five minutes, which a long call can exceed.
 */
export const fetchUpstream: Fetch = (input, { method, headers, body, signal } = {}) =>
  new Promise((resolve, reject) => {
    const url = new URL(String(input));
    const sent = Object.fromEntries(new Headers(headers));
    const isStream = body instanceof Readable;
    if (isStream && !sent["content-length"]) sent["transfer-encoding"] = "chunked";
    const client = url.protocol === "https:" ? https : http;
    const request = client.request(url, { method, headers: sent, signal: signal ?? undefined });
    request.on("error", reject).on("response", (incoming) => {
      try {
        resolve(toResponse(incoming, sent["accept-encoding"] === "identity"));
      } catch (error) {
        request.destroy(error as Error);
      }
    });
    if (isStream) body.pipe(request);
    else request.end(body);
  });
