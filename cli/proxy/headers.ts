import type { IncomingMessage } from "node:http";
import { claudeCodeLabels } from "@/logs/claude-code/labels";
import { LABEL_NAMES, TRIGGERS } from "@/sdk/event";
import { wireLabels } from "@/sdk/text";
import type { CallLabels, LabelValues } from "@/sdk/types";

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

/** A header comes before the proxy's flag, and that before what Claude Code says of itself. */
export function labelsOf(request: IncomingMessage, flags: LabelValues): CallLabels {
  // Node reads a header's bytes as Latin-1.
  const text = (name: string): string =>
    Buffer.from(request.headersDistinct[LABEL_PREFIX + name]?.[0] ?? "", "latin1").toString();
  return {
    ...claudeCodeLabels(request.headers),
    ...wireLabels(flags),
    ...wireLabels(Object.fromEntries(LABEL_NAMES.map((name) => [name, text(name)]))),
    user: text("user"),
    traceId: text("trace-id"),
    trigger: TRIGGERS.find((word) => word === text("trigger")),
  };
}
