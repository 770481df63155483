import type { IncomingMessage } from "node:http";
import { LABEL_NAMES } from "@/sdk/event";
import type { LabelValues } from "@/sdk/index";

const LABEL_PREFIX = "x-bindwatch-";

/** These describe one connection, and end with it. */
const HOP_BY_HOP = [
  "connection",
  "expect",
  "host",
  "keep-alive",
  "proxy-authenticate",
  "proxy-authorization",
  "proxy-connection",
  "te",
  "trailer",
  "transfer-encoding",
  "upgrade",
];

/** The headers of a request or a response that go on to the next hop. */
export function forwardedHeaders(message: IncomingMessage): Headers {
  const named = (message.headers.connection ?? "").toLowerCase().split(/\s*,\s*/);
  const headers = new Headers();
  for (const [name, values = []] of Object.entries(message.headersDistinct)) {
    if (HOP_BY_HOP.includes(name) || named.includes(name) || name.startsWith(LABEL_PREFIX)) continue;
    for (const value of values) headers.append(name, value);
  }
  return headers;
}

export function labelsOf(request: IncomingMessage): LabelValues {
  // Node reads a header's bytes as Latin-1.
  const text = (name: string): string => Buffer.from(request.headersDistinct[name]?.[0] ?? "", "latin1").toString();
  return Object.fromEntries(LABEL_NAMES.map((name) => [name, text(LABEL_PREFIX + name)]));
}
