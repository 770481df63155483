/** A cassette's interaction, as vcrpy, Ruby's VCR and go-vcr write it. */

import { brotliDecompressSync, unzipSync } from "node:zlib";
import { asObject, asString, isObject, type JsonObject } from "@/sdk/json";
import { MAX_RECORD_BYTES } from "../files/limits";
import { type Content, refused } from "../record";
import { isMessageUrl, NOT_A_MESSAGE_CALL, readCaptureLine } from "./capture";
import type { Format } from "./format";

const DECOMPRESSORS = new Map([
  ["gzip", unzipSync],
  ["deflate", unzipSync],
  ["br", brotliDecompressSync],
]);

function headersOf({ headers }: JsonObject): Record<string, string> {
  const entries = Object.entries(asObject(headers));
  return Object.fromEntries(entries.map(([name, values]) => [name.toLowerCase(), [values].flat().join(", ")]));
}

/** `parsed_body` is pydantic-ai's, and `content` that of older vcrpy with httpx. */
function savedBody({ parsed_body, body, content }: JsonObject): unknown {
  if (!isObject(body) || body instanceof Uint8Array) return parsed_body ?? body ?? content;
  return typeof body.base64_string === "string" ? Buffer.from(body.base64_string, "base64") : (body.string ?? body);
}

function responseBody(response: JsonObject, encoding = ""): unknown {
  const saved = savedBody(response);
  const decompress = DECOMPRESSORS.get(encoding);
  try {
    return decompress && saved instanceof Uint8Array ? decompress(saved, { maxOutputLength: MAX_RECORD_BYTES }) : saved;
  } catch {
    // Some recorders unpack the body, and keep the header.
    return saved;
  }
}

function read(interaction: JsonObject): Content {
  const [request, response] = [asObject(interaction.request), asObject(interaction.response)];
  const url = asString(request.uri ?? request.url) ?? "";
  if (asString(request.method)?.toUpperCase() !== "POST" || !isMessageUrl(url)) return NOT_A_MESSAGE_CALL;
  const status = asObject(response.status).code ?? response.status_code ?? response.code;
  if (status == null) return refused("the interaction has no `response.status`");
  const headers = headersOf(response);
  const sent = savedBody(request);
  return readCaptureLine({
    // Both are HTTP dates.
    time: Date.parse(asString(interaction.recorded_at) ?? headers.date ?? "") || undefined,
    url,
    request: sent instanceof Uint8Array ? Buffer.from(sent).toString() : sent || {},
    request_headers: headersOf(request),
    status,
    response: responseBody(response, headers["content-encoding"]),
    response_headers: headers,
  });
}

export const cassette: Format = {
  matches: ({ request, response }) =>
    "method" in asObject(request) && ("uri" in asObject(request) || "code" in asObject(response)),
  read,
};
