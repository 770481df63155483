import type { CallEvent } from "../event";
import { asArray, asObject, isObject, type JsonObject } from "../json";
import type { Exchange } from "../read/exchange";
import { requireBuiltin } from "../runtime";

const READ_HEADERS = /^(?:request-id|x-amzn-requestid|anthropic-organization-id|anthropic-thinking-prefix-mismatch)$/i;
/** Redeemable tokens, in a request or its `resumption`. */
const TOKEN_FIELD = /(?:^|_)token$/;

/** A query or user name can hold a key. */
function bareUrl(url: string): string {
  const { origin, pathname } = new URL(url);
  return origin + pathname;
}

function withoutTokens(object: JsonObject): JsonObject {
  return Object.fromEntries(Object.entries(object).filter(([name]) => !TOKEN_FIELD.test(name)));
}

function requestWithoutCredentials(request: JsonObject): JsonObject {
  const { mcp_servers, resumption, additionalModelRequestFields: extra } = request;
  const servers = asArray(mcp_servers).map((server) => ({ type: asObject(server).type, name: asObject(server).name }));
  return {
    ...withoutTokens(request),
    resumption: isObject(resumption) ? withoutTokens(resumption) : undefined,
    mcp_servers: mcp_servers ? servers : undefined,
    additionalModelRequestFields: isObject(extra) ? requestWithoutCredentials(extra) : undefined,
  };
}

/**
 * Appends one line for `bindwatch check`, without request headers or any other credential.
 * The write is synchronous, so that a test runner that kills its workers loses no line.
 */
export function appendCapture(path: string, stamp: Partial<CallEvent>, exchange: Exchange): void {
  const { url, request, response, response_headers = {} } = exchange;
  const line = {
    ...stamp,
    ...exchange,
    url: url && bareUrl(url),
    request: requestWithoutCredentials(asObject(request)),
    response: isObject(response) ? { ...response, stop_details: undefined } : (response ?? ""),
    response_headers: Object.fromEntries(Object.entries(response_headers).filter(([name]) => READ_HEADERS.test(name))),
  };
  requireBuiltin("node:fs").appendFileSync(path, `${JSON.stringify(line)}\n`, { mode: 0o600 });
}
