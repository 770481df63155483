/** Bedrock's CountTokens holds a Converse or InvokeModel request in an envelope. The hook works on what is inside. */

import { Buffer } from "node:buffer";
import { asString, parseJson } from "../json";
import { type Endpoint, messageEndpoint } from "../read/endpoint";
import { Call, type WireRequest, withBody } from "./call";

const ACTION = /(?<=\/model\/[^?#]+\/)count-tokens(?=$|[?#])/;
const OPENING = /^\s*\{\s*"input"\s*:\s*\{\s*"(?:(converse)|invokeModel"\s*:\s*\{\s*"body)"\s*:/;

export function bedrockCountEndpoint(url: string, action = "invoke"): Endpoint | undefined {
  const endpoint = ACTION.test(url) ? messageEndpoint(url.replace(ACTION, action)) : undefined;
  return endpoint && { ...endpoint, countsTokens: true };
}

/** The call that is counted. Undefined for any other request, and for an envelope of another shape. */
export function countedCall(wire: WireRequest): Call | undefined {
  const [opening, isConverse] = OPENING.exec(wire.body) ?? [];
  const action = isConverse ? "converse" : "invoke";
  const endpoint = opening && bedrockCountEndpoint(wire.url, action);
  if (!endpoint) return undefined;
  let end = wire.body.length;
  for (let depth = isConverse ? 2 : 3; depth > 0; depth--) end = wire.body.lastIndexOf("}", end - 1);
  const inside = wire.body.slice(opening.length, end);
  const body = isConverse ? inside : Buffer.from(asString(parseJson(inside)) ?? "", "base64").toString();
  const request = { ...wire, url: wire.url.replace(ACTION, action), body };
  return new Call(endpoint, request, (sent) => {
    if (sent === request) return wire;
    const written = isConverse ? sent.body : `"${Buffer.from(sent.body).toString("base64")}"`;
    return withBody({ ...sent, url: wire.url }, opening + written + wire.body.slice(end));
  });
}
